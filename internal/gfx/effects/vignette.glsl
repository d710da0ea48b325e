uniform float amount = 0.6;
uniform float radius = 0.4;
uniform vec4 color = vec4(0.0, 0.0, 0.0, 1.0);

vec4 shade(vec2 uv) {
	float far = length(uv - 0.5) * 1.41421356;
	float share = clamp(amount * color.a * smoothstep(min(radius, 0.99), 1.0, far), 0.0, 1.0);
	vec4 own = trellis_source(uv);
	return mix(own, vec4(color.rgb, 1.0) * (trellis_kind == trellis_layer ? 1.0 : own.a), share);
}
