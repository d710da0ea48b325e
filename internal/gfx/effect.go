package gfx

import (
	"embed"
	"sync"
)

// Effect is one of Trellis's own shaders. Each is a file in the folder effects, and has a twin in Go in package software, which
// reads its uniforms by their order.
type Effect uint8

// The effects. Bloom adds to a layer what Bright and then Blur have made of it.
const (
	Outline Effect = iota + 1
	Dissolve
	Vignette
	Bloom
	Bright
	Blur
)

var effectNames = [...]string{Outline: "outline", Dissolve: "dissolve", Vignette: "vignette", Bloom: "bloom", Bright: "bright", Blur: "blur"}

//go:embed effects
var effectFiles embed.FS

var effectShaders = sync.OnceValue(func() (shaders [len(effectNames)]*Shader) {
	for e := Outline; e <= Blur; e++ {
		source, _ := effectFiles.ReadFile("effects/" + e.String() + ".glsl")
		shader, err := ParseShader(e.String(), string(source))
		if err != nil {
			panic(err)
		}
		shader.Effect, shaders[e] = e, shader
	}
	return shaders
})

// String returns the effect's name.
func (e Effect) String() string { return effectNames[e] }

// Shader returns the effect's shader, which is always the same one.
func (e Effect) Shader() *Shader { return effectShaders()[e] }
