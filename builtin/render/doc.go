// Package render draws sprites, shapes and text in as few draw calls as their order allows.
//
// A system draws by having the hook OnDraw(c *render.Canvas). Coordinates are Pixel's: y points up.
//
//   - To draw: [Canvas], with [Color] and [Blend].
//   - Lights and shaders: [Light], and [Material] with [Shader] and [Uniform].
//   - Pictures: [Image], and [Sheet] to cut one into frames.
//   - Text: [Font], [TextStyle], and [Text] to lay a string out once and measure it.
//   - To make frames without a world: [Renderer], [Viewport] and [View].
//   - To get a picture with no display: [Software].
package render
