uniform vec2 texel;

vec4 shade(vec2 uv) {
	vec4 sum = vec4(0.0);
	for (int i = -6; i <= 6; i++) {
		sum += trellis_source(uv + texel * float(i)) * float(7 - abs(i));
	}
	return sum / 49.0;
}
