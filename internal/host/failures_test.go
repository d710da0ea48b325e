package host

import (
	"testing"

	"github.com/trellis/trellis/internal/engine"
)

func TestTheSummaryOfFailures(t *testing.T) {
	system, service := &engine.Failure{Path: "/Bat", Component: "Chase"}, &engine.Failure{Component: "*main.Weather"}
	for want, failures := range map[string][]*engine.Failure{
		"1 system failed: Chase on /Bat":                             {system},
		"2 systems failed; the first was Chase on /Bat":              {system, system},
		"1 service failed: *main.Weather":                            {service},
		"2 services failed; the first was *main.Weather":             {service, service},
		"2 systems and services failed; the first was Chase on /Bat": {system, service},
		"3 systems and services failed; the first was *main.Weather": {service, system, system},
	} {
		if err := summarize(failures); err == nil || err.Error() != want {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
