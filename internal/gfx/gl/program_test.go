package gl

import (
	"fmt"
	"strings"
	"testing"

	"github.com/trellis/trellis/internal/gfx"
)

// driver refuses a source with the word BROKEN, and in WebGL2's GLSL also one with the word LOOSE.
type driver struct {
	API
	hasWeb bool
}

func (driver) ShaderHeader() string                     { return "#version 330 core\n" }
func (driver) Bind(Object, uint32)                      {}
func (driver) Delete(Object, uint32)                    {}
func (driver) LinkProgram(_, _ uint32) (uint32, string) { return 1, "" }
func (driver) UniformLocation(uint32, string) int32     { return -1 }

func (d driver) CompileShader(_ uint32, source string) (uint32, string) {
	if strings.Contains(source, "BROKEN") || strings.HasPrefix(source, WebHeader) && (!d.hasWeb || strings.Contains(source, "LOOSE")) {
		return 0, "0:3(1): error: refused"
	}
	return 1, ""
}

func TestAShaderThatABrowserWouldRefuseRunsWithAWarning(t *testing.T) {
	for _, c := range []struct {
		source   string
		hasWeb   bool
		warnings int
	}{{"LOOSE", true, 1}, {"good", true, 0}, {"LOOSE", false, 0}} {
		ps, call, log := newPrograms(driver{hasWeb: c.hasWeb}), &gfx.Call{Shader: &gfx.Shader{Name: "a.glsl", Source: c.source}}, ""
		for range 2 {
			f := &gfx.Frame{Report: func(_ *gfx.Shader, err error) { log += err.Error() + "\n" }}
			if p := ps.use(f, call, 1); p.shader != call.Shader || f.Faults != nil {
				t.Errorf("%+v: the shader does not run", c)
			}
		}
		const warning = "warning: this shader runs here, but not in a browser, where a float is 4.0 and never 4: a.glsl:3: refused\n"
		if log != strings.Repeat(warning, c.warnings) {
			t.Errorf("%+v: the log is %q", c, log)
		}
	}
}

func TestAFaultLastsWhileItsShaderIsDrawn(t *testing.T) {
	ps, broken := newPrograms(driver{}), &gfx.Shader{Name: "a.glsl", Source: "BROKEN"}
	for i, shader := range []*gfx.Shader{broken, broken, {Name: "a.glsl"}} {
		f, want := new(gfx.Frame), "[]"
		if shader == broken {
			want = "[a.glsl:3: refused]"
		}
		for range 2 {
			ps.use(f, &gfx.Call{Shader: shader}, 1)
		}
		if got := fmt.Sprint(f.Faults); got != want {
			t.Errorf("picture %d has the faults %s, want %s", i, got, want)
		}
	}
}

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
