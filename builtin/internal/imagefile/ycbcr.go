package imagefile

import "image"

// colorRange is how a format stores the brightness and the colour of ITU-R BT.601.
type colorRange struct{ black, luma, chroma float32 }

var (
	fullRange  = colorRange{0, 1, 1}                      // JPEG's, which package image takes for granted
	videoRange = colorRange{16, 255.0 / 219, 255.0 / 224} // lossy WebP's: black is 16, and white 235
)

// fromYCbCr converts a YCbCr picture to RGB as viewers do, and returns any other as it is. Where colour is stored at half the
// resolution, it blends the nearest samples, so that edges show no steps.
func fromYCbCr(picture image.Image, r colorRange) image.Image {
	var src image.NYCbCrA
	switch p := picture.(type) {
	case *image.YCbCr:
		src.YCbCr = *p
	case *image.NYCbCrA:
		src = *p
	default:
		return picture
	}
	halfWidth := src.SubsampleRatio == image.YCbCrSubsampleRatio420 || src.SubsampleRatio == image.YCbCrSubsampleRatio422
	halfHeight := src.SubsampleRatio == image.YCbCrSubsampleRatio420 || src.SubsampleRatio == image.YCbCrSubsampleRatio440
	if !halfWidth && !halfHeight { // only a JPEG
		return picture
	}
	out := image.NewNRGBA(src.Rect)
	width, height := src.Rect.Dx(), src.Rect.Dy()
	for y := range height {
		y0, y1 := nearestSamples(y, height, halfHeight)
		near, far := y0*src.CStride, y1*src.CStride
		for x := range width {
			x0, x1 := nearestSamples(x, width, halfWidth)
			blend := func(c []uint8) float32 {
				return r.chroma * (float32(9*int(c[near+x0])+3*int(c[near+x1])+3*int(c[far+x0])+int(c[far+x1]))/16 - 128)
			}
			luma, cb, cr := r.luma*(float32(src.Y[y*src.YStride+x])-r.black), blend(src.Cb), blend(src.Cr)
			p := out.Pix[y*out.Stride+4*x:]
			p[0], p[1], p[2], p[3] = toByte(luma+1.402*cr), toByte(luma-0.3441*cb-0.7141*cr), toByte(luma+1.772*cb), 255
			if src.A != nil {
				p[3] = src.A[y*src.AStride+x]
			}
		}
	}
	return out
}

// nearestSamples returns the two samples of colour that are nearest to a pixel, along a side of some length.
func nearestSamples(pixel, length int, halved bool) (nearest, second int) {
	if !halved {
		return pixel, pixel
	}
	return pixel / 2, min(max(pixel/2-1+pixel%2*2, 0), (length-1)/2)
}

func toByte(x float32) uint8 { return uint8(min(max(x+0.5, 0), 255)) }
