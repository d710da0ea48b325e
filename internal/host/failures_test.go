package host

import (
	"testing"

	"github.com/trellis/trellis/internal/engine"
)

func TestTheSummaryOfFailures(t *testing.T) {
	system, service := &engine.Failure{Path: "/Bat", Component: "Chase"}, &engine.Failure{Component: "*main.Weather"}
	for want, err := range map[string]error{
		"1 system failed: Chase on /Bat":                             summarize(system, 1, 0),
		"2 systems failed; the first was Chase on /Bat":              summarize(system, 2, 0),
		"1 service failed: *main.Weather":                            summarize(service, 0, 1),
		"2 services failed; the first was *main.Weather":             summarize(service, 0, 2),
		"2 systems and services failed; the first was Chase on /Bat": summarize(system, 1, 1),
		"3 systems and services failed; the first was *main.Weather": summarize(service, 2, 1),
	} {
		if err.Error() != want {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
