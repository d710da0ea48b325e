package app_test

import (
	"bytes"
	"fmt"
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

func TestAShortMapCannotGrowBeyondTheLimit(t *testing.T) {
	const grid = `<map width="1" height="1" tilewidth="1" tileheight="1">`
	var properties, members strings.Builder
	for i := range 100 {
		fmt.Fprintf(&properties, `<property name="p%d"/>`, i)
		fmt.Fprintf(&members, `{"name": "p%d", "value": 0}, `, i)
	}
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{
		"a.png":           {Data: picture.Bytes()},
		"a.tx":            {Data: []byte(`<template><object><polyline points="` + strings.Repeat("0,0 1,1 ", 500) + `"/></object></template>`)},
		"a.tiled-project": {Data: []byte(`{"propertyTypes": [{"type": "class", "name": "big", "members": [` + members.String() + `{"name": "q"}]}]}`)},
	}
	for name, text := range map[string]string{
		"layer.tmx":    grid + `<objectgroup><properties>` + properties.String() + `</properties>` + strings.Repeat("<object/>", 100) + `</objectgroup></map>`,
		"template.tmx": grid + `<objectgroup>` + strings.Repeat(`<object template="a.tx"/>`, 100) + `</objectgroup></map>`,
		"class.tmx":    grid + `<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="a.png"/>` + strings.Repeat(`<tile id="0" type="big"/>`, 100) + `</tileset></map>`,
		"values.tmj":   `{"type": "map", "layers": [` + strings.Repeat("0,", 10_000) + `0]}`,
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
		files["main.toml"] = &fstest.MapFile{Data: []byte("[[entity]]\npath = 'A'\nTransform = {}\nTilemap.map = '" + name + "'")}
		_, err := apptest.TryStart(t, app.Config{Files: files, Scene: "main.toml", Limits: ect.Limits{AssetSize: 1 << 20}})
		if err == nil || !strings.Contains(err.Error(), name+":1:") || !strings.Contains(err.Error(), "takes 2 MiB, and the limit is 1 MiB") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
