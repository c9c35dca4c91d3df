package pdf

import (
	"bytes"
	"errors"
	"image"
	"image/draw"
	"image/jpeg"
	"math"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/source/fax"
	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/internal/source/pdf/object"
)

// errNeedsRenderer is no fault of the file: a full renderer may well draw the image.
var errNeedsRenderer = errors.New("the image needs a renderer")

// JPEGDecoder gives the lightness of a JPEG, with no padding. The caller brings it, since
// the quick one is native code.
type JPEGDecoder func(data []byte, limits limit.Limits) (pixels *image.Gray, damaged bool, err error)

// Gray decodes an image as it is stored, first row first, with no padding. It takes
// JPEG, CCITT and plain samples. An error that is not a fault means that the image
// is of another kind, and has to be rendered.
func (d *Document) Gray(img Image, decodeJPEG JPEGDecoder) (pixels *image.Gray, damaged bool, err error) {
	if !img.stream.Key("SMask").IsNull() || !img.stream.Key("Mask").IsNull() {
		return nil, false, errNeedsRenderer
	}
	return d.unmasked(img, decodeJPEG)
}

// IsDamaged decodes an image and its masks to see whether they are whole. It cannot tell of
// those that need a renderer. Its error is the refusal of a limit.
func (d *Document) IsDamaged(img Image, decodeJPEG JPEGDecoder) (bool, error) {
	for _, part := range []Image{img, imageOf(img.stream.Key("SMask")), imageOf(img.stream.Key("Mask"))} {
		_, damaged, err := d.unmasked(part, decodeJPEG)
		if fault.KindOf(err) == fault.OverLimit {
			return false, err
		}
		if damaged || fault.KindOf(err) == fault.Damaged || part.stream.IsLost() {
			return true, nil
		}
	}
	return false, nil
}

// Glimpse is Gray in pure Go, for a look at a picture on a page of text. It takes
// masked images too, and lays one with a soft mask of its own size on white.
func (d *Document) Glimpse(img Image) (*image.Gray, error) {
	pixels, _, err := d.unmasked(img, pureJPEG)
	if err != nil {
		return nil, err
	}
	if alpha, _, err := d.unmasked(imageOf(img.stream.Key("SMask")), pureJPEG); err == nil && alpha.Rect == pixels.Rect {
		for i, a := range alpha.Pix {
			pixels.Pix[i] = 255 - byte(int(255-pixels.Pix[i])*int(a)/255)
		}
	}
	return pixels, nil
}

func imageOf(v object.Value) Image {
	return Image{Width: v.Key("Width").Int(), Height: v.Key("Height").Int(), stream: v}
}

func (d *Document) unmasked(img Image, decodeJPEG JPEGDecoder) (pixels *image.Gray, damaged bool, err error) {
	v := img.stream
	if !v.IsStream() || img.Width < 1 || img.Height < 1 {
		return nil, false, errNeedsRenderer
	}
	if err := d.file.Limits.CheckPixels(img.Width, img.Height); err != nil {
		return nil, false, err
	}
	data, codec, parameters, err := v.ImageData()
	if err != nil {
		return nil, false, err
	}
	space, bits := readColourSpace(v.Key("ColorSpace"), true), v.Key("BitsPerComponent").Int()
	if v.Key("ImageMask").Bool() {
		space, bits = &colourSpace{components: 1}, 1
	}
	decode := v.Key("Decode").Floats()
	switch {
	case (codec == "DCTDecode" || codec == "DCT") && (space.components == 1 || isPlainRGB(space, decode)):
		if pixels, damaged, err = decodeJPEG(data, d.file.Limits); err == nil && space.components == 1 {
			recolour(pixels, greysOf(space, 8, decode))
		}
	case (codec == "CCITTFaxDecode" || codec == "CCF") && space.components == 1:
		pixels = image.NewGray(image.Rect(0, 0, img.Width, img.Height))
		damaged = fax.Decode(pixels, data, faxCoding(parameters, greysOf(space, 1, decode)))
	case codec == "":
		pixels, err = fromSamples(data, img, space, bits, decode)
	default:
		err = errNeedsRenderer
	}
	return pixels, damaged, err
}

// pureJPEG is the JPEGDecoder for pages of text, which run no native code.
func pureJPEG(data []byte, limits limit.Limits) (*image.Gray, bool, error) {
	config, err := jpeg.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, false, errNeedsRenderer
	}
	if err := limits.CheckPixels(config.Width, config.Height); err != nil {
		return nil, false, err
	}
	decoded, err := jpeg.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, false, errNeedsRenderer
	}
	out := image.NewGray(image.Rect(0, 0, config.Width, config.Height))
	if colours, ok := decoded.(*image.YCbCr); ok {
		decoded = &image.Gray{Pix: colours.Y, Stride: colours.YStride, Rect: colours.Rect}
	}
	if grey, ok := decoded.(*image.Gray); ok {
		for y := range config.Height {
			copy(out.Pix[y*out.Stride:(y+1)*out.Stride], grey.Pix[y*grey.Stride:])
		}
	} else {
		draw.Draw(out, out.Rect, decoded, image.Point{}, draw.Src)
	}
	return out, false, nil
}

func recolour(pixels *image.Gray, greys [256]byte) {
	for sample, grey := range greys {
		if int(grey) != sample {
			for i, sample := range pixels.Pix {
				pixels.Pix[i] = greys[sample]
			}
			return
		}
	}
}

func isPlainRGB(space *colourSpace, decode []float64) bool {
	return space.components == 3 && !space.ink && !space.isLab && (len(decode) < 2 || decode[0] == 0 && decode[1] == 1)
}

func faxCoding(parameters object.Value, greys [256]byte) fax.Coding {
	coding := fax.Coding{
		K: parameters.Key("K").Int(), Columns: max(int(parameters.Key("Columns").FloatOr(1728)), 1),
		Aligned: parameters.Key("EncodedByteAlign").Bool(), White: greys[1], Black: greys[0],
	}
	if parameters.Key("BlackIs1").Bool() {
		coding.White, coding.Black = coding.Black, coding.White
	}
	return coding
}

// greysOf gives the grey of each sample of an image with one component.
func greysOf(space *colourSpace, bits int, decode []float64) (greys [256]byte) {
	top := float64(int(1)<<bits - 1)
	low, high := 0.0, 1.0
	if space.base != nil {
		high = top
	}
	if len(decode) >= 2 {
		low, high = decode[0], decode[1]
	}
	for sample := range 1 << bits {
		greys[sample] = byte(math.Round(255 * space.colour([]float32{float32(low + float64(sample)*(high-low)/top)}).grey()))
	}
	return greys
}

func fromSamples(data []byte, img Image, space *colourSpace, bits int, decode []float64) (*image.Gray, error) {
	rgb := bits == 8 && isPlainRGB(space, decode)
	if !rgb && (space.components != 1 || bits != 1 && bits != 2 && bits != 4 && bits != 8) {
		return nil, errNeedsRenderer
	}
	stride := (img.Width*bits*space.components + 7) / 8
	if len(data) < stride*img.Height {
		return nil, object.Damage("an image is cut short")
	}
	out := image.NewGray(image.Rect(0, 0, img.Width, img.Height))
	// spread holds the pixels that each byte stands for.
	var spread [256][8]byte
	greys, perByte := greysOf(space, bits, decode), 8/bits
	for b := range spread {
		for k := range perByte {
			spread[b][k] = greys[b>>(8-bits*(k+1))&(1<<bits-1)]
		}
	}
	for y := range img.Height {
		from, to := data[y*stride:(y+1)*stride], out.Pix[y*img.Width:(y+1)*img.Width]
		switch {
		case rgb:
			for x := range to {
				to[x] = byte((77*int(from[3*x]) + 150*int(from[3*x+1]) + 29*int(from[3*x+2])) >> 8)
			}
		case bits == 8:
			for x, b := range from {
				to[x] = greys[b]
			}
		default:
			for x, b := range from {
				if rest := to[x*perByte:]; len(rest) >= 8 {
					*(*[8]byte)(rest) = spread[b]
				} else {
					copy(rest, spread[b][:])
				}
			}
		}
	}
	return out, nil
}
