uniform float amount = 0.5;
uniform float grain = 4.0;
uniform float edge = 0.1;
uniform vec4 color = vec4(1.0, 0.6, 0.2, 1.0);

float corner(vec2 cell) {
	uint h = uint(int(cell.x) + 4096) * 2654435761u ^ uint(int(cell.y) + 4096) * 2246822519u;
	h = (h ^ h >> 15u) * 3266489917u;
	return (float(h >> 16u) + 0.5) / 65536.0;
}

vec4 shade(vec2 uv) {
	vec2 at = (floor(uv * SIZE) + 0.5) / max(grain, 1.0);
	vec2 cell = floor(at), part = at - cell;
	float noise = mix(
		mix(corner(cell), corner(cell + vec2(1.0, 0.0)), part.x),
		mix(corner(cell + vec2(0.0, 1.0)), corner(cell + 1.0), part.x), part.y);
	float left = noise + edge - amount * (1.0 + edge);
	vec4 own = trellis_source(uv);
	if (left <= 0.0) return vec4(0.0);
	if (left < edge) own.rgb = mix(own.rgb, color.rgb * own.a, color.a);
	return own;
}
