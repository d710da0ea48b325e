uniform float width = 1.0;
uniform vec4 color = vec4(1.0);

vec4 shade(vec2 uv) {
	float near = 0.0;
	for (int y = -1; y <= 1; y++) {
		for (int x = -1; x <= 1; x++) {
			vec2 way = vec2(x, y) * (x * y == 0 ? 1.0 : 0.70710678);
			near = max(near, trellis_source(uv + way * width / SIZE).a);
		}
	}
	vec4 own = trellis_source(uv);
	return own + vec4(color.rgb, 1.0) * color.a * (near - own.a);
}
