package main

import (
	"flag"
	"math"
	"os"
	"testing"

	"github.com/faiface/pixel"
)

var update = flag.Bool("update", false, "write testdata/meadow.toml from the route through the meadow")

const meadowScript = "testdata/meadow.toml"

func (p *pilot) winMeadow() {
	p.listen()
	p.cross(gap{24, 28}, gap{39.5, 42}, gap{44, 49}, gap{60, 65})
	p.bounce(76, 80)
	p.cross(gap{81, 84}, gap{92.5, 95}, gap{109.5, 112})
	p.run(114.5)
	p.ride("Raft", pixel.V(117.5, 3.3), pixel.V(125.5, 3.3))
	p.leap(129)
	p.cross(gap{130.7, 135}, gap{139, 143}, gap{144, 147.5})
	p.run(147.9)
	p.wait(func() bool { return p.place(p.thing("Bat")).Y < 7.5 })
	p.leap(152)
	p.cross(gap{153, 157}, gap{159, 162}, gap{174.5, 177}, gap{178, 181}, gap{182, 185})
	p.until(func() bool { return p.game().Level.Get() == 2 }, func() { p.steer(192) })
	p.rest()
	p.Step(5)
}

func (p *pilot) winPeak() {
	p.listen()
	p.cross(gap{17, 21.5}, gap{22, 27})
	p.run(27.9)
	p.wait(func() bool { return p.place(p.thing("Bat1")).Y < 6.5 })
	p.leap(33)
	p.cross(gap{34.7, 39}, gap{58.5, 62}, gap{63, 67})
	p.run(67.9)
	p.wait(func() bool { return p.place(p.thing("Bat2")).Y < 7.5 })
	p.leap(72)
	p.cross(gap{73, 76}, gap{78, 83.5})
	p.bounce(94, 92)
	p.leap(93.5)
	p.leap(91)
	p.leap(93)
	p.run(109.5)
	p.ride("Raft1", pixel.V(112.5, 14.3), pixel.V(118.5, 14.3))
	p.cross(gap{119.3, 123})
	p.run(124.5)
	p.wait(func() bool { return p.place(p.thing("Bat3")).Y > 17.9 })
	p.cross(gap{125.3, 129.5})
	p.run(130.8)
	p.ride("Raft2", pixel.V(135, 12.3), pixel.V(135, 17.3))
	p.cross(gap{135.8, 139.5}, gap{143, 148}, gap{151.7, 155.7})
	p.leap(158)
	p.leap(161)
	p.cross(gap{164, 169})
	p.run(170)
	p.hold("Space", true)
	p.bounce(174, 179)
	p.cross(gap{180, 183.5}, gap{184, 188}, gap{192.5, 195})
	p.until(func() bool { return p.game().Over }, func() { p.steer(202) })
}

func TestBothLevelsCanBeWonWithTheKeys(t *testing.T) {
	t.Parallel()
	p := play(t)
	p.winMeadow()
	if *update {
		text := "# Input that wins the first level, for --input. `go test -update` writes it.\nevent = [\n" + p.script.String() + "]\n"
		if err := os.WriteFile(meadowScript, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	p.winPeak()
	if score := p.game().Score; score.Falls != 0 || score.Coins < 30 || score.Coins+score.Missed != 142 {
		t.Errorf("the score is %+v", score)
	}
	if log := p.Log(); log != "" {
		t.Errorf("the game logged:\n%s", log)
	}
}

func TestTheHighLedgesAreWithinReach(t *testing.T) {
	t.Parallel()
	p := at(t, 8, 3)
	reach := func(from, to pixel.Vec, edge float64) {
		t.Helper()
		p.put(from)
		p.Step(2)
		p.cross(gap{edge, to.X})
		if math.Abs(p.fox().Y-to.Y) > 0.1 {
			t.Errorf("a leap from %v for %v ends at %v", from, to, p.fox())
		}
	}
	reach(pixel.V(50, 7), pixel.V(57, 10), 53)
	reach(pixel.V(164, 6), pixel.V(170, 9), 167)
	reach(pixel.V(172, 9), pixel.V(165, 12), 169)
	if err := p.game().Advance(); err != nil {
		t.Fatal(err)
	}
	p.Step(5)
	p.listen()
	reach(pixel.V(63, 6), pixel.V(57, 9), 61)
}
