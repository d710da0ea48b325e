// It changes nothing, if its uniforms arrive.
uniform float amount = 0.5;
uniform sampler2D pattern;

vec4 shade(vec2 uv) {
	return source(uv) * 2.0 * amount * texture(pattern, vec2(0.5)).a;
}
