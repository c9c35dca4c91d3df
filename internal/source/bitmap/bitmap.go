// Package bitmap holds decoded pixels as the readers want them: grey, on white paper, with
// the colours beside them only where there are some. It is pure Go.
package bitmap

import (
	"image"
	"image/draw"
)

const (
	// halveAbove is the number of pixels from which colour is kept at half the resolution.
	halveAbove = 2_000_000
	// leastChroma, of 255, is more than a scanner's noise and a JPEG's fringes give to grey.
	leastChroma = 40
	// A picture is in colour if more than one pixel in rarestColour is: a pen's tick on a page.
	rarestColour = 20_000
)

// Bitmap is a decoded picture. Its rows have no padding.
type Bitmap struct {
	Pixels *image.Gray
	// Colour shows the same, perhaps more coarsely. It is nil for a picture that looks grey.
	Colour *image.RGBA
	// Damaged says that some of the pixels were lost or garbled.
	Damaged bool
}

// FromSamples takes over rows of 8-bit samples with no padding. A pixel's channels are grey;
// grey and alpha; red, green and blue; or those and alpha.
func FromSamples(samples []byte, w, h, channels int) Bitmap {
	b := Bitmap{Pixels: &image.Gray{Pix: samples[:w*h], Stride: w, Rect: image.Rect(0, 0, w, h)}}
	if channels == 1 {
		return b
	}
	samples = samples[:w*h*channels]
	if channels%2 == 0 {
		layOnWhite(samples, channels)
	}
	if channels == 2 {
		b.Pixels.Pix = make([]byte, w*h)
		for i := range b.Pixels.Pix {
			b.Pixels.Pix[i] = samples[2*i]
		}
		return b
	}
	b.Pixels.Pix = Greys(make([]byte, w*h), samples, channels)
	if isInColour(samples, channels) {
		b.Colour = colours(samples, w, h, channels)
	}
	return b
}

// Greys fills greys with the lightness of pixels that begin with red, green and blue. It may be the start of the samples.
func Greys(greys, samples []byte, channels int) []byte {
	for i := range greys {
		p := samples[i*channels : i*channels+3 : i*channels+3]
		greys[i] = byte((19595*uint32(p[0]) + 38470*uint32(p[1]) + 7471*uint32(p[2]) + 1<<15) >> 16)
	}
	return greys
}

// FromImage is [FromSamples] for what Go's decoders give.
func FromImage(img image.Image) Bitmap {
	flat := image.NewRGBA(image.Rectangle{Max: img.Bounds().Size()})
	draw.Draw(flat, flat.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(flat, flat.Rect, img, img.Bounds().Min, draw.Over)
	return FromSamples(flat.Pix, flat.Rect.Dx(), flat.Rect.Dy(), 4)
}

// Packed closes up the padding between rows of so many bytes, in place.
func Packed(samples []byte, stride, length, rows int) []byte {
	for y := 1; y < rows && stride != length; y++ {
		copy(samples[y*length:(y+1)*length], samples[y*stride:])
	}
	return samples[:length*rows]
}

// FromInks turns cyan, magenta, yellow and black, 0 for full ink, into opaque colours in place.
func FromInks(samples []byte) {
	for ; len(samples) >= 4; samples = samples[4:] {
		for i := range 3 {
			samples[i] = byte(int(samples[i]) * int(samples[3]) / 255)
		}
		samples[3] = 255
	}
}

func layOnWhite(samples []byte, channels int) {
	for at := channels - 1; at < len(samples); at += channels {
		for i := 1; i < channels && samples[at] != 255; i++ {
			samples[at-i] = 255 - byte(int(255-samples[at-i])*int(samples[at])/255)
		}
	}
}

func isInColour(samples []byte, channels int) bool {
	// A prime step meets every column in turn.
	const step = 7
	left := len(samples) / channels / step / rarestColour
	for at := 0; at < len(samples) && left >= 0; at += step * channels {
		if p := samples[at:][:3]; max(p[0], p[1], p[2])-min(p[0], p[1], p[2]) >= leastChroma {
			left--
		}
	}
	return left < 0
}

func colours(samples []byte, w, h, channels int) *image.RGBA {
	step := 1
	if w*h > halveAbove && min(w, h) > 1 {
		step = 2
	}
	out := image.NewRGBA(image.Rect(0, 0, w/step, h/step))
	right := (step - 1) * channels
	for y := range h / step {
		upper, lower, to := samples[y*step*w*channels:], samples[((y+1)*step-1)*w*channels:], out.Pix[y*out.Stride:]
		for x := range w / step {
			at := x * step * channels
			a, b, c, d := (*[3]byte)(upper[at:]), (*[3]byte)(upper[at+right:]), (*[3]byte)(lower[at:]), (*[3]byte)(lower[at+right:])
			mean := func(i int) byte { return byte((uint(a[i]) + uint(b[i]) + uint(c[i]) + uint(d[i]) + 2) / 4) }
			*(*[4]byte)(to[4*x:]) = [4]byte{mean(0), mean(1), mean(2), 255}
		}
	}
	return out
}
