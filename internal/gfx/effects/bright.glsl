uniform vec2 texel;
uniform float threshold;

vec4 shade(vec2 uv) {
	vec3 sum = vec3(0.0);
	for (int y = 0; y < 3; y++) {
		for (int x = 0; x < 3; x++) {
			vec3 tap = trellis_source(uv + texel * (vec2(x, y) - 1.0) / 3.0).rgb;
			sum += tap * clamp((max(tap.r, max(tap.g, tap.b)) - threshold) / max(1.0 - threshold, 0.01), 0.0, 1.0);
		}
	}
	return vec4(sum / 9.0, 0.0);
}
