uniform float amount;
uniform vec2 way;
uniform vec4 tint;
uniform sampler2D noise;

vec4 shade(vec2 uv) {
	return source(uv + way * amount * texture(noise, uv).r) * tint;
}
