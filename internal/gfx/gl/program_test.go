package gl

import (
	"testing"

	"github.com/trellis/trellis/internal/gfx"
)

func TestEachDriversLogNamesTheUsersLine(t *testing.T) {
	for log, want := range map[string]string{
		"0:3(2): warning: unused\n0:12(5): error: `x' undeclared\n": "wave.glsl:12: `x' undeclared",
		"ERROR: 0:12: 'x' : undeclared identifier\n\x00":            "wave.glsl:12: 'x' : undeclared identifier",
		`0(12) : error C1008: undefined variable "x"`:               `wave.glsl:12: error C1008: undefined variable "x"`,
		"out of memory": "wave.glsl: out of memory",
	} {
		if got := compileError(&gfx.Shader{Name: "wave.glsl"}, log).Error(); got != want {
			t.Errorf("%q gives %q, want %q", log, got, want)
		}
	}
}
