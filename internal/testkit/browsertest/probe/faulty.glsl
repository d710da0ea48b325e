vec4 shade(vec2 uv) {
	float whole = 1; // OpenGL takes this, and WebGL2 does not.
	return source(uv) * whole;
}
