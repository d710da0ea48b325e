package render_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"testing/fstest"

	"github.com/faiface/pixel"

	"github.com/trellis/trellis/builtin/render"
)

// A component would have the atlas as a prefab.Asset, and draw in OnDraw.
func ExampleImage_Region() {
	var page bytes.Buffer
	_ = png.Encode(&page, image.NewGray(image.Rect(0, 0, 16, 8)))
	atlas := new(render.Image)
	err := atlas.LoadAsset(fstest.MapFS{"items.png": {Data: page.Bytes()}, "items.json": {Data: []byte(`{
		"frames": {"coin_10": {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}, "coin_9": {"frame": {"x": 8, "y": 0, "w": 6, "h": 8}}},
		"meta": {"image": "items.png"}}`)}}, "items.json")

	picture(32, 32, func(c *render.Canvas) {
		coin := atlas.Region("coin_9")
		c.Sprite(atlas, coin.Frame, pixel.IM.Moved(pixel.V(16, 16).Sub(coin.Pivot)), render.White)
	})
	fmt.Println(atlas.Regions("coin_*"), atlas.Region("coin_9").Frame.Size(), err)
	// Output: [coin_9 coin_10] Vec(6, 8) <nil>
}
