package gfx

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/scanner"
)

// MaxImages is how many images a shader may have as uniforms. WebGL2 promises 16, of which a device takes two.
const MaxImages = 14

// Shader is GLSL that defines `vec4 shade(vec2 uv)`. It does not change once it is made.
type Shader struct {
	// Name is its file, as errors name it. When a shader does not compile, the last good one of its name is used.
	Name string
	// Source has the lines of the file, without the defaults of its uniforms, which WebGL2 does not allow.
	Source   string
	Uniforms []Uniform
	// Effect is set for one of Trellis's own, which every device can run.
	Effect Effect
}

// Uniform is an input of a shader.
type Uniform struct {
	Name    string
	Type    Type
	Default [4]float32
}

// Value is what a call gives a [Uniform]. A texture is sampled smoothly, and repeats unless it is drawn.
type Value struct {
	Numbers [4]float32
	Texture *Texture
}

// Type is that of a [Uniform].
type Type uint8

// The types. The first four count their numbers.
const (
	Float Type = iota + 1
	Vec2
	Vec3
	Vec4
	Int
	Bool
	Image
)

var typeNames = [...]string{Float: "float", Vec2: "vec2", Vec3: "vec3", Vec4: "vec4", Int: "int", Bool: "bool", Image: "sampler2D"}

// String returns the type's name in GLSL.
func (t Type) String() string { return typeNames[t] }

// ParseShader finds the uniforms of a source, and the faults that can be seen without compiling it. An error starts with the name
// and a line.
func ParseShader(name, source string) (*Shader, error) {
	p := shaderParser{shader: &Shader{Name: name}, text: []byte(source)}
	p.tokens.Init(strings.NewReader(source))
	p.tokens.Mode = scanner.ScanIdents | scanner.ScanFloats | scanner.ScanComments | scanner.SkipComments
	p.tokens.Error = func(*scanner.Scanner, string) {} // What is wrong with a token is the compiler's to say.
	if err := p.parse(); err != nil {
		return nil, fmt.Errorf("%s:%d: %w", name, max(p.line, 1), err)
	}
	p.shader.Source = string(p.text)
	return p.shader, nil
}

type shaderParser struct {
	shader *Shader
	text   []byte
	tokens scanner.Scanner
	token  string // "" at the end
	line   int
}

func (p *shaderParser) next() string {
	p.tokens.Scan()
	p.token, p.line = p.tokens.TokenText(), p.tokens.Line
	return p.token
}

func (p *shaderParser) parse() error {
	const advice = "a shader defines vec4 shade(vec2 uv), which returns a colour such as source(uv)"
	shades := false
	for last := ""; p.next() != ""; last = p.token {
		switch {
		case last == "#" && p.token == "version":
			return errors.New("leave out #version: Trellis adds the one that the machine needs")
		case last == "void" && p.token == "main":
			return fmt.Errorf("there is a main function, but %s", advice)
		case last == "vec4" && p.token == "shade":
			shades = true
		case p.token == "uniform":
			if err := p.declaration(); err != nil {
				return err
			}
		}
	}
	if !shades {
		p.line = 1
		return fmt.Errorf("there is no function shade; %s", advice)
	}
	return nil
}

// declaration reads what follows the word uniform, up to its semicolon.
func (p *shaderParser) declaration() error {
	if slices.Contains([]string{"lowp", "mediump", "highp"}, p.next()) {
		p.next()
	}
	kind := slices.Index(typeNames[:], p.token)
	if kind <= 0 {
		return fmt.Errorf("a uniform cannot be %q; use one of %s", p.token, strings.Join(typeNames[1:], ", "))
	}
	for p.token != ";" {
		u := Uniform{Name: p.next(), Type: Type(kind)}
		if p.next() == "=" {
			if err := p.defaultOf(&u); err != nil {
				return err
			}
		}
		if p.token != "," && p.token != ";" {
			return fmt.Errorf("expected ; after the uniform %s, but found %q; a uniform cannot be an array", u.Name, p.token)
		}
		p.shader.Uniforms = append(p.shader.Uniforms, u)
	}
	images := 0
	for _, u := range p.shader.Uniforms {
		if u.Type == Image {
			images++
		}
	}
	if images > MaxImages {
		return fmt.Errorf("a shader can have at most %d images", MaxImages)
	}
	return nil
}

// defaultOf reads from an equals sign to the token after the value, and blanks that text.
func (p *shaderParser) defaultOf(u *Uniform) error {
	start, want := p.tokens.Offset, 1
	wrong := fmt.Errorf("the default of %s must be written in plain numbers, as in 0.5 or vec2(1.0, -1.0)", u.Name)
	vector := Vec2 <= u.Type && u.Type <= Vec4
	if u.Type == Image || vector && (p.next() != u.Type.String() || p.next() != "(") {
		return wrong
	} else if vector {
		want = int(u.Type)
	}
	var numbers []float32
	for more := true; more; more = p.next() == "," && vector {
		x, ok := p.number()
		if !ok {
			return wrong
		}
		numbers = append(numbers, x)
	}
	if len(numbers) == 1 {
		numbers = slices.Repeat(numbers, want)
	}
	if len(numbers) != want || vector && p.token != ")" {
		return wrong
	} else if vector {
		p.next()
	}
	copy(u.Default[:], numbers)
	for i := start; i < p.tokens.Offset; i++ {
		if p.text[i] != '\n' {
			p.text[i] = ' '
		}
	}
	return nil
}

func (p *shaderParser) number() (float32, bool) {
	text := p.next()
	switch text {
	case "true":
		return 1, true
	case "false":
		return 0, true
	case "-":
		text += p.next()
	}
	x, err := strconv.ParseFloat(text, 32)
	return float32(x), err == nil
}
