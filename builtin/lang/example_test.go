package lang_test

import (
	"fmt"
	"testing/fstest"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/builtin/lang"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/exampletest"
)

// An Austrian player gets German, and English for what that lacks.
func Example() {
	t := exampletest.New() // A test has its own.
	defer t.Close()

	g := apptest.Start(t, app.Config{Files: fstest.MapFS{
		"lang/en.toml": {Data: []byte(`
quit = "Quit"
coins = { one = "One coin", other = "{{.Count}} coins" }`)},
		"lang/de.toml": {Data: []byte(`coins = { one = "Eine Münze", other = "{{.Count}} Münzen" }`)},
	}}, "--language", "de-AT")
	translator, _ := ect.Service[*lang.Translator](g.World())
	fmt.Println(translator.Text("coins", lang.Args{"Count": "1"}))
	fmt.Println(translator.Text("coins", lang.Args{"Count": "3"}))
	fmt.Println(translator.Text("quit", nil))
	// Output:
	// Eine Münze
	// 3 Münzen
	// Quit
}
