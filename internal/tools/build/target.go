package build

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/trellis/trellis/internal/names"
	"github.com/trellis/trellis/internal/net/online"
	"github.com/trellis/trellis/internal/tools/survey"
)

// Target is where a build runs.
type Target string

// The targets.
const (
	Web     Target = "web"
	Linux   Target = "linux"
	Windows Target = "windows"
	MacOS   Target = "macos"
	Server  Target = "server"
)

// Targets returns every target.
func Targets() []Target { return []Target{Web, Linux, Windows, MacOS, Server} }

// Check returns the fault in the options, worded for the command line.
func (o Options) Check() error {
	if err := oneOf("--target", o.Target, Targets()); err != nil {
		return err
	}
	for _, part := range o.Keep {
		if err := oneOf("--keep", part, survey.Parts()); err != nil {
			return err
		}
	}
	server, err := url.Parse(online.SplitURLs(o.Join)[0])
	switch {
	case o.Output == "":
		return errors.New("--output is empty; give the folder to write to")
	case o.Target != Web && len(o.Keep) > 0:
		return errors.New("--keep is for --target web; the other targets keep everything")
	case o.Target != Web && o.Join != "":
		return errors.New("--join is for --target web; a desktop game takes it when it is run")
	case o.Join != "" && (err != nil || server.Host == "" || server.Scheme != "ws" && server.Scheme != "wss"):
		return fmt.Errorf("--join is %q; give a server's URL, such as wss://play.example.com", o.Join)
	case o.Arch != "" && o.Target == Web:
		return errors.New("--arch is not for --target web, which runs on every CPU")
	case o.Arch != "":
		return oneOf("--arch", o.Arch, []string{"amd64", "arm64"})
	}
	return nil
}

func oneOf[T ~string](flag string, given T, known []T) error {
	if slices.Contains(known, given) {
		return nil
	}
	var words []string
	for _, k := range known {
		words = append(words, string(k))
	}
	if given == "" {
		return fmt.Errorf("%s needs one of %s", flag, strings.Join(words, ", "))
	}
	if near, ok := names.Suggest(string(given), words); ok {
		return fmt.Errorf("%s is %q; did you mean %q?", flag, given, near)
	}
	return fmt.Errorf("%s is %q; use one of %s", flag, given, strings.Join(words, ", "))
}
