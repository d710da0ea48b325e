package main

import (
	"errors"
	"flag"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/faiface/pixel"
)

var (
	nights = flag.Int("nights", 0, "have the bots play so many whole nights, and log how each went")
	abbey  = flag.Bool("abbey", false, "play -nights in the abbey")
	shots  = flag.String("shots", "", "a folder for pictures of the menus, and of every 20th second of -nights")
)

// TestBalance is for tuning: go test -run Balance -v -nights 6.
func TestBalance(t *testing.T) {
	if *nights == 0 {
		t.Skip("it needs -nights")
	}
	for seed := range *nights {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			begin := func() *bot {
				if *abbey {
					return playAbbey(t, "--seed", fmt.Sprint(seed))
				}
				return play(t, config(), "--seed", fmt.Sprint(seed))
			}
			still := begin()
			still.until(301, standStill)
			if still.life() > 0 {
				t.Error("standing still won")
			}
			b, story, least, most := begin(), "", 100.0, 0
			for second := 20; !b.night().Over; second += 20 {
				b.until(float64(second), func() pixel.Vec {
					least, most = min(least, b.life()), max(most, b.night().Alive)
					return b.kite()
				})
				story += fmt.Sprintf(" %d/%.0f/%d", b.level(), b.life(), b.night().Alive)
				b.photograph(fmt.Sprintf("%d-%03d", seed, second))
			}
			_, boss := b.World().Find("@boss")
			t.Logf("standing lasts %.0f s, and kiting %.0f s: least life %.0f, most monsters %d, slain %d, boss alive %v\nlevel/life/monsters:%s",
				still.night().Seconds, b.night().Seconds, min(least, b.life()), most, b.night().Slain, boss, story)
		})
	}
}

// photograph writes the screen into the folder of -shots, if there is one.
func (b *bot) photograph(name string) {
	if *shots == "" {
		return
	}
	file, err := os.Create(filepath.Join(*shots, name+".png"))
	if err == nil {
		err = errors.Join(png.Encode(file, b.Picture()), file.Close())
	}
	if err != nil {
		b.tb.Fatal(err)
	}
}
