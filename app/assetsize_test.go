package app_test

import (
	"bytes"
	"image"
	"image/png"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/trellis/trellis/app"
	"github.com/trellis/trellis/app/apptest"
	"github.com/trellis/trellis/ect"
	"github.com/trellis/trellis/internal/testkit/wavtest"
)

func TestAnAssetIsRefusedBeyondTheLimitBeforeItIsDecoded(t *testing.T) {
	const side = 1500 // 8.6 MiB as pixels or as cells
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, side, side))); err != nil {
		t.Fatal(err)
	}
	const grid = `<map width="1500" height="1500" tilewidth="1" tileheight="1"`
	files := fstest.MapFS{
		"a.png":      {Data: picture.Bytes()},
		"a.wav":      {Data: wavtest.Mono(8000, make([]float64, 2*side*side)...)},
		"images.tmx": {Data: []byte(grid + `><imagelayer><image source="a.png"/></imagelayer></map>`)},
		"cells.tmx": {Data: []byte(grid + ` infinite="1"><layer><data encoding="csv"><chunk x="0" y="0" width="1" height="1">0</chunk>
			<chunk x="1499" y="1499" width="1" height="1">0</chunk></data></layer></map>`)},
	}
	for _, key := range []string{"Sprite.image = 'a.png'", "Sound.clip = 'a.wav'", "Tilemap.map = 'images.tmx'", "Tilemap.map = 'cells.tmx'"} {
		files["main.toml"] = &fstest.MapFile{Data: []byte("[[entity]]\npath = 'A'\nTransform = {}\n" + key)}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := apptest.TryStart(t, app.Config{Files: files, Scene: "main.toml", Limits: ect.Limits{AssetSize: 8 << 20}})
		runtime.ReadMemStats(&after)
		if err == nil || !strings.Contains(err.Error(), "takes 9 MiB, and the limit is 8 MiB; make it smaller, or raise Config.Limits.AssetSize") {
			t.Errorf("%s: got %v", key, err)
		}
		if used := (after.TotalAlloc - before.TotalAlloc) >> 20; used >= 8 {
			t.Errorf("%s: refusing it took %d MiB", key, used)
		}
		if _, err := apptest.TryStart(t, app.Config{Files: files, Scene: "main.toml", Limits: ect.Limits{AssetSize: 9 << 20}}); err != nil {
			t.Errorf("%s: within a higher limit: %v", key, err)
		}
	}
}
