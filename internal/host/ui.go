package host

import "github.com/trellis/trellis/ui"

func uiFeature(*Program) Feature { return Feature{Definitions: ui.Definitions()} }
