package host

func dataFeature(*Program) Feature { return Feature{Attach: attachProject} }
