// This is gfx.Vertex at work; package software does the same in Go. A material's source follows it, and so its names are prefixed.
in vec4 trellis_place; // x, y, u, v
in vec4 trellis_color, trellis_params, trellis_flash;
in vec4 trellis_mode; // kind, intensity, unlit, additive
out vec4 trellis_out;

uniform sampler2D trellis_picture, trellis_lights;
uniform vec4 trellis_whole; // the picture's size, and whether it is smooth
uniform vec4 trellis_page;  // the corner and the size of the part of it that is bound
uniform vec4 trellis_keep;  // the corners of the part that is drawn
uniform vec4 trellis_lit;   // the corner and the size of the lights' area, or zeros
uniform vec4 trellis_pass;  // time and scale

const int trellis_box = 1, trellis_glow = 2, trellis_sprite = 3, trellis_layer = 5, trellis_light = 6;
const float trellis_unit = 1.0 / 32.0;

int trellis_kind;
vec2 trellis_corner, trellis_side; // of the figure or the frame, in u and v
float TIME;
vec2 SIZE;

#ifdef trellis_shaded
// These are gfx.Slices. Cuts are the start and the end of the middle, the length and the period.
uniform vec4 trellis_texels_x, trellis_texels_y, trellis_cuts_x, trellis_cuts_y;

float trellis_slice(float at, vec4 texels, vec4 cuts) {
	vec2 from = texels.yz, to = cuts.xy;
	if (at < cuts.x) {
		from = texels.xy;
		to = vec2(0.0, cuts.x);
	} else if (at >= cuts.y && cuts.y < cuts.z) {
		from = texels.zw;
		to = cuts.yz;
	} else if (cuts.w > 0.0) {
		at = mod(at - cuts.x, cuts.w);
		to = vec2(0.0, cuts.w);
	}
	float middle = (from.x + from.y) / 2.0, reach = max(abs(from.y - from.x) / 2.0 - 0.5, 0.0);
	return clamp(mix(from.x, from.y, (at - to.x) / max(to.y - to.x, 1e-6)), middle - reach, middle + reach);
}

vec2 trellis_sliced(vec2 at) {
	if (trellis_cuts_x.z <= 0.0) return at;
	return vec2(trellis_slice(at.x, trellis_texels_x, trellis_cuts_x), trellis_slice(trellis_cuts_y.z - at.y, trellis_texels_y, trellis_cuts_y));
}
#else
vec2 trellis_sliced(vec2 at) { return at; }
#endif

vec4 trellis_texel(vec2 at) {
	vec2 edge = min(at, trellis_whole.xy - at);
	vec2 inside = trellis_whole.z > 0.0 ? clamp(edge + 0.5, 0.0, 1.0) : step(0.0, edge);
	return textureLod(trellis_picture, (at - trellis_page.xy) / trellis_page.zw, 0.0) * inside.x * inside.y;
}

vec4 trellis_paint(vec2 at) {
	vec4 paint = trellis_color;
	vec4 p = trellis_params * trellis_unit;
	if (trellis_kind >= trellis_sprite) {
		paint *= mix(vec4(1.0), trellis_texel(trellis_sliced(at)), trellis_mode.y / 255.0);
	} else if (trellis_kind == trellis_box) {
		vec2 q = abs(at) - p.xy + p.z;
		float outside = length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - p.z;
		paint *= clamp(0.5 - outside, 0.0, 1.0) - (p.w > 0.01 ? clamp(0.5 - outside - p.w, 0.0, 1.0) : 0.0);
	} else if (trellis_kind == trellis_glow) {
		paint *= max(1.0 - length(at) / p.x, 0.0);
	}
	return vec4(mix(paint.rgb, trellis_flash.rgb * paint.a, trellis_flash.a), paint.a);
}

vec4 trellis_source(vec2 uv) {
	vec2 at = trellis_corner + uv * trellis_side;
	if (trellis_kind == trellis_layer) return trellis_paint(clamp(at, vec2(0.5), trellis_side - 0.5));
	if (trellis_kind >= trellis_sprite && uv != clamp(uv, 0.0, 1.0)) return vec4(0.0);
	return trellis_paint(at);
}

// A user's shader works with colours that are not premultiplied. Light that was added to nothing has no alpha, and is kept by the least.
const float trellis_least = 1.0 / 65536.0;

vec4 source(vec2 uv) {
	vec4 paint = trellis_source(uv);
	paint.a = max(paint.a, trellis_least);
	return vec4(paint.rgb / paint.a, paint.a);
}

#ifdef trellis_shaded
vec4 shade(vec2 uv);
#endif

vec3 trellis_shine(vec2 at) {
	float far = length(at), share = 1.0;
	if (trellis_params.z > 0.5) {
		share = smoothstep(trellis_params.y, trellis_params.z, (at.x / max(far, 1e-6) + 1.0) * 32767.5);
	}
	if (trellis_mode.y > 0.5) return trellis_texel((at + 1.0) / 2.0 * trellis_whole.xy).rgb * share;
	return vec3(far < 1.0 ? share * pow(1.0 - far * far, trellis_params.x * trellis_unit) : 0.0);
}

void main() {
	trellis_kind = int(trellis_mode.x + 0.5);
	vec2 at = trellis_place.zw;
#ifdef trellis_lighting
	trellis_out = trellis_kind == trellis_light ? vec4(trellis_color.rgb * trellis_shine(at), 0.0) : trellis_color;
#else
	bool samples = trellis_kind >= trellis_sprite;
#ifdef trellis_shaded
	vec4 params = floor(trellis_params + 0.5);
	trellis_corner = samples ? params.xy : -params.xy * trellis_unit;
	trellis_side = max(samples ? params.zw - params.xy : -2.0 * trellis_corner, trellis_unit);
	if (trellis_cuts_x.z > 0.0) trellis_side = vec2(trellis_cuts_x.z, trellis_cuts_y.z);
	TIME = trellis_pass.x;
	SIZE = trellis_kind == trellis_sprite ? trellis_side : trellis_side / trellis_pass.y;
	vec4 paint = shade((at - trellis_corner) / trellis_side);
#ifndef trellis_effect
	paint.a = clamp(paint.a, 0.0, 1.0);
	paint.rgb *= paint.a;
#endif
#else
	vec4 paint = trellis_paint(at);
#endif
	if (trellis_lit.z > 0.0 && trellis_mode.z < 0.5) {
		vec3 light = textureLod(trellis_lights, (trellis_place.xy - trellis_lit.xy) / trellis_lit.zw, 0.0).rgb * (255.0 / 128.0);
		vec3 flash = min(paint.rgb, trellis_flash.rgb * trellis_flash.a * paint.a); // It shines by itself.
		paint.rgb = (paint.rgb - flash) * light + flash;
	}
	if (trellis_mode.w > 0.5) paint.a = 0.0;
	at = trellis_sliced(at);
	bool kept = all(greaterThanEqual(at, trellis_keep.xy)) && all(lessThan(at, trellis_keep.zw));
	trellis_out = samples && !kept ? vec4(0.0) : paint;
#endif
}
