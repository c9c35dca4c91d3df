package pdf

import (
	"image"
	"slices"
	"sync"

	"github.com/crossfoot/crossfoot/internal/source/bitmap"
	"github.com/crossfoot/crossfoot/internal/source/pdf/object"
)

// Glimpse is [Document.Decode] in pure Go, for a look at a picture on a page of text. The pixels must not be changed.
func (d *Document) Glimpse(img Image) (*image.Gray, error) {
	if img.glimpsed != nil {
		return img.glimpsed, nil
	}
	b, err := d.Decode(img, nil)
	return b.Pixels, err
}

// throughMask lays an image's greys on a ground that its print shows against, at the finer of the two resolutions.
func (d *Document) throughMask(img Image, b bitmap.Bitmap) (bitmap.Bitmap, error) {
	mask, err := d.alphaOf(img)
	if err != nil {
		return bitmap.Bitmap{}, err
	}
	greys, alpha := b.Pixels, mask.Pixels
	if len(alpha.Pix) > len(greys.Pix) {
		greys = stretched(greys, alpha.Rect)
	}
	alpha = stretched(alpha, greys.Rect)
	if isLightPrint(greys.Pix, alpha.Pix) {
		invert(greys.Pix)
	}
	layOnWhite(greys.Pix, alpha.Pix)
	return bitmap.Bitmap{Pixels: greys, Damaged: b.Damaged || mask.Damaged}, nil
}

func layOnWhite(greys, alpha []byte) {
	// Most of a mask is wholly opaque or wholly clear.
	full := [8]byte{255, 255, 255, 255, 255, 255, 255, 255}
	for i := 0; i < len(alpha); i += 8 {
		switch part := alpha[i:min(i+8, len(alpha))]; {
		case len(part) == 8 && [8]byte(part) == full:
		case len(part) == 8 && [8]byte(part) == [8]byte{}:
			*(*[8]byte)(greys[i:]) = full
		default:
			for k, a := range part {
				greys[i+k] = ^byte(uint32(^greys[i+k]) * uint32(a) / 255)
			}
		}
	}
}

// isLightPrint is true of a picture that is mostly clear and otherwise light, as one made for a dark slide is.
func isLightPrint(greys, alpha []byte) bool {
	// A prime step meets every column in turn.
	const step = 31
	painted, light := 0, 0
	for i := 0; i < len(alpha); i += step {
		if alpha[i] > 127 {
			painted, light = painted+1, light+int(greys[i]>>7)
		}
	}
	return 4*step*painted < len(alpha) && 2*light > painted
}

// alphaOf says how opaque each part of a masked image or a stencil is.
func (d *Document) alphaOf(img Image) (bitmap.Bitmap, error) {
	if soft := img.stream.Key("SMask"); soft.IsStream() {
		return d.unmasked(imageOf(soft), nil)
	}
	if key := img.stream.Key("Mask"); key.IsArray() {
		alpha, err := d.keyedOut(img, key.Floats())
		return bitmap.Bitmap{Pixels: alpha}, err
	}
	if !img.stream.Key("ImageMask").Bool() {
		img = imageOf(img.stream.Key("Mask"))
	}
	b, err := d.unmasked(img, nil)
	if err == nil {
		invert(b.Pixels.Pix)
	}
	return b, err
}

// keyedOut takes the lowest and the highest sample of each component that leave a pixel clear.
func (d *Document) keyedOut(img Image, key []float64) (*image.Gray, error) {
	samples, codec, _, err := img.stream.ImageData(0)
	bits, components := img.stream.Key("BitsPerComponent").Int(), len(key)/2
	plain := err == nil && codec == "" && slices.Contains([]int{1, 2, 4, 8}, bits) && min(img.Width, img.Height, components) > 0
	if !plain || d.file.Limits.CheckPixels(img.Width, img.Height) != nil || components > 4 || len(samples) < (img.Width*components*bits+7)/8*img.Height {
		return nil, errNeedsRenderer
	}
	samples = unpack(samples, Image{Width: img.Width * components, Height: img.Height}, bits, sameLevels())
	alpha := image.NewGray(image.Rect(0, 0, img.Width, img.Height))
	for c := range components {
		low, high := int(key[2*c]), int(key[2*c+1])
		for i := range alpha.Pix {
			if sample := int(samples[i*components+c]); sample < low || sample > high {
				alpha.Pix[i] = 255
			}
		}
	}
	return alpha, nil
}

func stretched(src *image.Gray, to image.Rectangle) *image.Gray {
	if src.Rect == to {
		return src
	}
	out := image.NewGray(to)
	for y := range to.Dy() {
		from, row := src.Pix[y*src.Rect.Dy()/to.Dy()*src.Stride:], out.Pix[y*out.Stride:][:out.Stride]
		for x := range row {
			row[x] = from[x*src.Stride/len(row)]
		}
	}
	return out
}

// evenGrey gives the lightness of an image that has one throughout.
func (d *Document) evenGrey(img Image) (float64, bool) {
	const noise = 4
	pixels, err := d.Glimpse(img)
	if err != nil {
		return 0, false
	}
	return float64(pixels.Pix[0]) / 255, slices.Max(pixels.Pix)-slices.Min(pixels.Pix) <= noise
}

// alphaAt looks into an image's mask, which is decoded only if text lies under it.
func (in *interpreter) alphaAt(img Image) func(point) cover {
	doc, inverse := in.doc, in.ctm.inverse()
	mask := sync.OnceValue(func() *image.Gray { return doc.mask(img) })
	return func(p point) cover {
		alpha, at := mask(), inverse.point(p.x, p.y)
		switch {
		case alpha == nil:
			return unknown
		case alpha.GrayAt(int(at.x*float64(alpha.Rect.Dx())), int((1-at.y)*float64(alpha.Rect.Dy()))).Y < 250:
			return sheer
		}
		return opaque
	}
}

// mask keeps the last that it decoded, since a watermark is on every page. It is nil for one that needs a renderer.
func (d *Document) mask(img Image) *image.Gray {
	if last := d.lastMask.Load(); last != nil && last.of.Is(img.stream) {
		return last.alpha
	}
	alpha, _ := d.alphaOf(img)
	d.lastMask.Store(&decodedMask{img.stream, alpha.Pixels})
	return alpha.Pixels
}

type decodedMask struct {
	of    object.Value
	alpha *image.Gray
}
