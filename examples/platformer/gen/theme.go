package main

import "github.com/trellis/trellis/examples/internal/paint"

// theme is the colours of one level.
type theme struct {
	name                       string
	night                      bool
	earth, grass, leaves, bark paint.Ramp
	water, sky, clouds         paint.Ramp
	far, middle, near          paint.RGB // the three ranges of hills
	cave                       paint.RGB
}

func meadow() theme {
	return theme{
		name:   "meadow",
		earth:  paint.Ramp{0x33202f, 0x472a36, 0x633a3c, 0x8a5442, 0xb3764c, 0xd49c62},
		grass:  paint.Ramp{0x2a6b48, 0x4ea345, 0x8ed04e, 0xd2ee74},
		leaves: paint.Ramp{0x1f5148, 0x2a7050, 0x3f9450, 0x6cb851, 0xa9d95e},
		bark:   paint.Ramp{0x472a36, 0x6b4038, 0x94603f},
		water:  paint.Ramp{0x2a5a9a, 0x3479b8, 0x4ba3d4, 0xd8f6f4},
		sky:    paint.Ramp{0x4f9be0, 0x60ade8, 0x78c0ec, 0x96d2ee, 0xb8e2ea, 0xdbecdc, 0xf8eec8, 0xffe2b0},
		clouds: paint.Ramp{0xbcd6ee, 0xe2eef6, 0xfffdf4},
		far:    0x8fb0dc, middle: 0x6fb0ae, near: 0x458f84, cave: 0x4c5068,
	}
}

func peak() theme {
	return theme{
		name: "peak", night: true,
		earth:  paint.Ramp{0x17142b, 0x211e3b, 0x302f54, 0x464a75, 0x636c98, 0x8793b8},
		grass:  paint.Ramp{0x1d4f62, 0x2a8484, 0x4cbca0, 0xa4ecc4},
		leaves: paint.Ramp{0x3a2458, 0x5c3072, 0x8a448c, 0xc066a4, 0xf09cc0},
		bark:   paint.Ramp{0x211e3b, 0x3a3050, 0x584868},
		water:  paint.Ramp{0x1a2050, 0x24357a, 0x3a5aa8, 0xa8d0ff},
		sky:    paint.Ramp{0x12102e, 0x1a1740, 0x252052, 0x342a66, 0x4a3578, 0x684286, 0x8e528e, 0xb96890},
		clouds: paint.Ramp{0x453876, 0x5a4888, 0x7c64a4},
		far:    0x504488, middle: 0x39366e, near: 0x272850, cave: 0x47326a,
	}
}
