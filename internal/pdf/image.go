package pdf

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"io"
	"math"

	"golang.org/x/image/ccitt"

	"github.com/crossfoot/crossfoot/internal/limit"
	"github.com/crossfoot/crossfoot/internal/pdf/object"
)

// errNeedsRenderer is no fault of the file: a full renderer may well draw the image.
var errNeedsRenderer = errors.New("the image needs a renderer")

// Gray decodes an image as it is stored, first row first, with no padding. It takes
// JPEG, CCITT and plain samples. An error that is not a fault means that the image
// is of another kind or not quite in order, and has to be rendered.
func (d *Document) Gray(img Image) (*image.Gray, error) {
	v := img.stream
	if !v.IsStream() || img.Width < 1 || img.Height < 1 || !v.Key("SMask").IsNull() || !v.Key("Mask").IsNull() {
		return nil, errNeedsRenderer
	}
	if err := d.checkPixels(img.Width, img.Height); err != nil {
		return nil, err
	}
	data, codec, parameters, err := v.ImageData()
	if err != nil {
		return nil, err
	}
	space, bits := readColourSpace(v.Key("ColorSpace"), true), v.Key("BitsPerComponent").Int()
	if v.Key("ImageMask").Bool() {
		space, bits = &colourSpace{components: 1}, 1
	}
	decode := v.Key("Decode").Floats()
	switch codec {
	case "DCTDecode", "DCT":
		return d.fromJPEG(data, space, decode)
	case "CCITTFaxDecode", "CCF":
		if data, err = fromFax(data, parameters, img); err != nil {
			return nil, errNeedsRenderer
		}
	case "":
	default:
		return nil, errNeedsRenderer
	}
	return fromSamples(data, img, space, bits, decode)
}

func (d *Document) checkPixels(width, height int) error {
	if mega, most := float64(width)*float64(height)/1e6, d.file.Limits.Megapixels; mega > float64(most) {
		return limit.Exceeded(fmt.Sprintf("the page has %.0f megapixels", math.Ceil(mega)), most, "--max-megapixels")
	}
	return nil
}

func (d *Document) fromJPEG(data []byte, space *colourSpace, decode []float64) (*image.Gray, error) {
	config, err := jpeg.DecodeConfig(bytes.NewReader(data))
	if err != nil || space.components != 1 && !isPlainRGB(space, decode) {
		return nil, errNeedsRenderer
	}
	if err := d.checkPixels(config.Width, config.Height); err != nil {
		return nil, err
	}
	decoded, err := jpeg.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, errNeedsRenderer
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
	if space.components == 1 {
		if greys := greysOf(space, 8, decode); greys[0] != 0 || greys[255] != 255 || space.base != nil {
			for i, sample := range out.Pix {
				out.Pix[i] = greys[sample]
			}
		}
	}
	return out, nil
}

func isPlainRGB(space *colourSpace, decode []float64) bool {
	return space.components == 3 && !space.ink && !space.isLab && (len(decode) < 2 || decode[0] == 0 && decode[1] == 1)
}

// fromFax gives one bit a pixel. It leaves mixed coding to the renderer.
func fromFax(data []byte, parameters object.Value, img Image) ([]byte, error) {
	if parameters.Key("K").Int() > 0 || int(parameters.Key("Columns").FloatOr(1728)) != img.Width {
		return nil, errNeedsRenderer
	}
	options := &ccitt.Options{Align: parameters.Key("EncodedByteAlign").Bool(), Invert: parameters.Key("BlackIs1").Bool()}
	coding := ccitt.Group4
	if parameters.Key("K").Int() == 0 {
		coding = ccitt.Group3
	}
	out := make([]byte, (img.Width+7)/8*img.Height)
	_, err := io.ReadFull(ccitt.NewReader(bytes.NewReader(data), ccitt.MSB, coding, img.Width, img.Height, options), out)
	return out, err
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
