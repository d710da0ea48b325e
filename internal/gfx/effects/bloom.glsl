uniform float amount = 1.0;
uniform float threshold = 0.6;
uniform float radius = 24.0;
uniform sampler2D glow;

vec4 shade(vec2 uv) {
	return trellis_source(uv) + vec4(textureLod(glow, uv, 0.0).rgb * amount, 0.0);
}
