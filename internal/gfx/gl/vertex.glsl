layout(location = 0) in vec4 place;
layout(location = 1) in vec4 color;
layout(location = 2) in vec4 params;
layout(location = 3) in vec4 flash;
layout(location = 4) in vec4 mode;

uniform vec4 trellis_area; // the corner of the pass's area, and its size

out vec4 trellis_place, trellis_color, trellis_params, trellis_flash, trellis_mode;

void main() {
	gl_Position = vec4((place.xy - trellis_area.xy) / trellis_area.zw * 2.0 - 1.0, 0.0, 1.0);
	trellis_place = place;
	trellis_color = color;
	trellis_params = params;
	trellis_flash = flash;
	trellis_mode = mode;
}
