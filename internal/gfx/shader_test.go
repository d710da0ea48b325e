package gfx

import (
	"slices"
	"strings"
	"testing"
)

const shadeFunction = "\nvec4 shade(vec2 uv) { return source(uv); }\n"

func TestUniformsAndTheirDefaults(t *testing.T) {
	source := `// uniform float commented;
uniform highp float a = -1.5e1, b;
uniform vec3 c = vec3(0.5);
uniform vec2 d = vec2(1,
	-2.);
uniform bool e = true; uniform sampler2D f;` + shadeFunction
	shader, err := ParseShader("it.glsl", source)
	if err != nil {
		t.Fatal(err)
	}
	want := []Uniform{
		{"a", Float, [4]float32{-15}}, {"b", Float, [4]float32{}}, {"c", Vec3, [4]float32{0.5, 0.5, 0.5}},
		{"d", Vec2, [4]float32{1, -2}}, {"e", Bool, [4]float32{1}}, {"f", Image, [4]float32{}},
	}
	if !slices.Equal(shader.Uniforms, want) {
		t.Errorf("got %v, want %v", shader.Uniforms, want)
	}
	if strings.Contains(shader.Source, "=") || strings.Count(shader.Source, "\n") != strings.Count(source, "\n") {
		t.Errorf("the source should keep its lines and lose its defaults:\n%s", shader.Source)
	}
}

func TestShaderFaultsNameTheirLine(t *testing.T) {
	for source, want := range map[string]string{
		"":                                         "it.glsl:1: there is no function shade",
		"\n#version 330" + shadeFunction:           "it.glsl:2: leave out #version",
		"\n\nvoid main() {}":                       "it.glsl:3: there is a main function",
		"uniform mat4 m;" + shadeFunction:          `it.glsl:1: a uniform cannot be "mat4"`,
		"uniform float a[3];" + shadeFunction:      "a uniform cannot be an array",
		"uniform float a = 2 * 3;":                 "expected ; after the uniform a",
		"uniform vec2 a = vec2(1.0, 2.0, 3.0);":    "the default of a must be written in plain numbers",
		shadeFunction + "uniform float":            "it.glsl:3: expected ;",
		strings.Repeat("uniform sampler2D a;", 15): "at most 14 images",
	} {
		if _, err := ParseShader("it.glsl", source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", source, err, want)
		}
	}
}
