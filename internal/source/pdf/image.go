package pdf

import (
	"bytes"
	"cmp"
	"errors"
	"image"
	"image/jpeg"
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/source/bitmap"
	"github.com/crossfoot/crossfoot/internal/source/fax"
	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/internal/source/luma"
	"github.com/crossfoot/crossfoot/internal/source/pdf/object"
)

// errNeedsRenderer is no fault of the file: a full renderer may well draw the image.
var errNeedsRenderer = errors.New("the image needs a renderer")

// JPEGDecoder is brought by the caller, since the quick one is native code.
type JPEGDecoder func(data []byte, limits limit.Limits) (bitmap.Bitmap, error)

// Decode gives an image as it is stored, first row first. It takes JPEG, CCITT and plain
// samples, and leaves out the colours of a masked one. An error that is not a fault means that the image has to be rendered.
func (d *Document) Decode(img Image, decodeJPEG JPEGDecoder) (bitmap.Bitmap, error) {
	b, err := d.unmasked(img, decodeJPEG)
	if err != nil || !img.IsMasked() {
		return b, err
	}
	return d.throughMask(img, b)
}

// IsDamaged decodes an image and its masks to see whether they are whole. It cannot tell of
// those that need a renderer. Its error is the refusal of a limit.
func (d *Document) IsDamaged(img Image, decodeJPEG JPEGDecoder) (bool, error) {
	for _, part := range []Image{img, imageOf(img.stream.Key("SMask")), imageOf(img.stream.Key("Mask"))} {
		b, err := d.unmasked(part, decodeJPEG)
		if fault.KindOf(err) == fault.OverLimit {
			return false, err
		}
		if b.Damaged || fault.KindOf(err) == fault.Damaged || part.stream.IsLost() {
			return true, nil
		}
	}
	return false, nil
}

func invert(samples []byte) {
	for i := range samples {
		samples[i] ^= 255
	}
}

func imageOf(v object.Value) Image {
	return Image{Width: v.Key("Width").Int(), Height: v.Key("Height").Int(), stream: v}
}

// IsMasked is true of an image that lets some of its ground show.
func (img Image) IsMasked() bool {
	return !img.stream.Key("SMask").Or(img.stream.Key("Mask")).IsNull()
}

// DPI is the resolution of the image as it is placed, or that of its mask if that is finer.
func (img Image) DPI() float64 {
	m, mask := img.Matrix, imageOf(img.stream.Key("SMask").Or(img.stream.Key("Mask")))
	return 72 * max(float64(max(img.Width, mask.Width))/math.Hypot(m[0], m[1]), float64(max(img.Height, mask.Height))/math.Hypot(m[2], m[3]))
}

// MayBeInColour is false of an image that is stored in greys.
func (img Image) MayBeInColour() bool {
	space := readColourSpace(img.stream.Key("ColorSpace"), true)
	filter, _ := img.Coding()
	return space.components > 1 || space.base != nil && space.base.components > 1 || filter == "JPXDecode" && space.components == 0
}

// unmasked, given no decoder for JPEG, stays in pure Go and leaves out colour.
func (d *Document) unmasked(img Image, decodeJPEG JPEGDecoder) (b bitmap.Bitmap, err error) {
	v := img.stream
	if !v.IsStream() || img.Width < 1 || img.Height < 1 {
		return b, errNeedsRenderer
	}
	if err := d.file.Limits.CheckPixels(img.Width, img.Height); err != nil {
		return b, err
	}
	space, bits := readColourSpace(v.Key("ColorSpace"), true), v.Key("BitsPerComponent").Int()
	if v.Key("ImageMask").Bool() {
		space, bits = &colourSpace{components: 1}, 1
	}
	// A predictor adds a byte to each row.
	data, codec, parameters, err := v.ImageData(((img.Width*min(bits, 16)*space.components+7)/8 + 1) * img.Height)
	if err != nil {
		return b, err
	}
	decode, isJPEG := v.Key("Decode").Floats(), codec == "DCTDecode" || codec == "DCT"
	inColour := decodeJPEG != nil
	if !inColour {
		decodeJPEG = pureJPEG
	}
	inverted := len(decode) >= 2 && decode[0] > decode[1]
	switch {
	case space.components > 1 && (space.ink || space.isLab):
	case isJPEG && space.components == 4:
		return inkedJPEG(data, d.file.Limits, inverted, inColour)
	case isJPEG && (space.components == 1 || space.components == 3 && !inverted):
		if b, err = decodeJPEG(data, d.file.Limits); err == nil && space.components == 1 {
			recolour(b.Pixels.Pix, greysOf(space, 8, decode))
		}
		return b, err
	case (codec == "CCITTFaxDecode" || codec == "CCF") && space.components == 1:
		b.Pixels = image.NewGray(image.Rect(0, 0, img.Width, img.Height))
		b.Damaged = fax.Decode(b.Pixels, data, faxCoding(parameters, greysOf(space, 1, decode)))
		return b, nil
	case codec != "" || !slices.Contains([]int{1, 2, 4, 8, 16}, bits):
	case len(data) < (img.Width*bits*space.components+7)/8*img.Height:
		return b, object.Damage("an image is cut short")
	case space.components == 1 && bits <= 8:
		return fromLevels(data, img, space, bits, decode, inColour), nil
	case bits >= 8 && slices.Contains([]int{1, 3, 4}, space.components):
		return fromChannels(data, img, space.components, bits/8, inverted, inColour), nil
	}
	return b, errNeedsRenderer
}

func decodeInGo(data []byte, limits limit.Limits) (image.Image, error) {
	config, err := jpeg.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, errNeedsRenderer
	}
	if err := limits.CheckPixels(config.Width, config.Height); err != nil {
		return nil, err
	}
	decoded, err := jpeg.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, errNeedsRenderer
	}
	return decoded, nil
}

// pureJPEG is the JPEGDecoder for pages of text, which run no native code. It leaves out colour.
func pureJPEG(data []byte, limits limit.Limits) (bitmap.Bitmap, error) {
	if img, ok := luma.Decode(data, limits.OrDefault().Megapixels*1e6); ok {
		return fromPlane(img.Pix, img.Stride, img.Rect), nil
	}
	decoded, err := decodeInGo(data, limits)
	if err != nil {
		return bitmap.Bitmap{}, err
	}
	switch img := decoded.(type) {
	case *image.YCbCr:
		return fromPlane(img.Y, img.YStride, img.Rect), nil
	case *image.Gray:
		return fromPlane(img.Pix, img.Stride, img.Rect), nil
	}
	return bitmap.FromImage(decoded), nil
}

func fromPlane(greys []byte, stride int, r image.Rectangle) bitmap.Bitmap {
	return bitmap.FromSamples(bitmap.Packed(greys, stride, r.Dx(), r.Dy()), r.Dx(), r.Dy(), 1)
}

// inkedJPEG decodes CMYK. Go takes a JPEG's inks to be stored inverted, which in a PDF is for /Decode to say.
func inkedJPEG(data []byte, limits limit.Limits, inverted, inColour bool) (bitmap.Bitmap, error) {
	decoded, err := decodeInGo(data, limits)
	img, ok := decoded.(*image.CMYK)
	if !ok {
		return bitmap.Bitmap{}, cmp.Or(err, errNeedsRenderer)
	}
	w, h := img.Rect.Dx(), img.Rect.Dy()
	return fromChannels(bitmap.Packed(img.Pix, img.Stride, 4*w, h), Image{Width: w, Height: h}, 4, 1, !inverted, inColour), nil
}

// fromChannels takes over grey, RGB or CMYK with so many bytes to a sample.
func fromChannels(data []byte, img Image, channels, size int, inverted, inColour bool) bitmap.Bitmap {
	samples := data[:img.Width*img.Height*channels]
	for i := 0; size > 1 && i < len(samples); i++ {
		samples[i] = data[i*size]
	}
	if inverted != (channels == 4) {
		invert(samples)
	}
	if channels == 4 {
		bitmap.FromInks(samples)
	}
	if channels > 1 && !inColour {
		samples, channels = bitmap.Greys(samples[:img.Width*img.Height], samples, channels), 1
	}
	return bitmap.FromSamples(samples, img.Width, img.Height, channels)
}

func recolour(samples []byte, levels [256]byte) {
	if levels != sameLevels() {
		for i, sample := range samples {
			samples[i] = levels[sample]
		}
	}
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

// paletteOf gives the colour of each sample of an image with one component.
func paletteOf(space *colourSpace, bits int, decode []float64) []colour {
	palette := make([]colour, 1<<bits)
	top := float64(len(palette) - 1)
	low, high := 0.0, 1.0
	if space.base != nil {
		high = top
	}
	if len(decode) >= 2 {
		low, high = decode[0], decode[1]
	}
	for sample := range palette {
		palette[sample] = space.colour([]float32{float32(low + float64(sample)*(high-low)/top)})
	}
	return palette
}

func greysOf(space *colourSpace, bits int, decode []float64) (greys [256]byte) {
	for sample, c := range paletteOf(space, bits, decode) {
		greys[sample] = byte(math.Round(255 * c.grey()))
	}
	return greys
}

// fromLevels takes an image with one component.
func fromLevels(data []byte, img Image, space *colourSpace, bits int, decode []float64, inColour bool) bitmap.Bitmap {
	palette := paletteOf(space, bits, decode)
	if bits == 1 || !inColour || !slices.ContainsFunc(palette, func(c colour) bool { return c.r != c.g || c.g != c.b }) {
		return bitmap.FromSamples(unpack(data, img, bits, greysOf(space, bits, decode)), img.Width, img.Height, 1)
	}
	var colours [256][3]byte
	for i, c := range palette {
		colours[i] = [3]byte{byte(255*c.r + 0.5), byte(255*c.g + 0.5), byte(255*c.b + 0.5)}
	}
	samples := make([]byte, 3*img.Width*img.Height)
	for i, index := range unpack(data, img, bits, sameLevels()) {
		*(*[3]byte)(samples[3*i:]) = colours[index]
	}
	return bitmap.FromSamples(samples, img.Width, img.Height, 3)
}

func sameLevels() (levels [256]byte) {
	for i := range levels {
		levels[i] = byte(i)
	}
	return levels
}

// unpack gives a byte for each sample, which it looks up in levels. Samples that are bytes already are changed in place.
func unpack(data []byte, img Image, bits int, levels [256]byte) []byte {
	if bits == 8 {
		data = data[:img.Width*img.Height]
		recolour(data, levels)
		return data
	}
	// spread holds the pixels that each byte stands for.
	var spread [256][8]byte
	out, stride, perByte := make([]byte, img.Width*img.Height), (img.Width*bits+7)/8, 8/bits
	for b := range spread {
		for k := range perByte {
			spread[b][k] = levels[b>>(8-bits*(k+1))&(1<<bits-1)]
		}
	}
	for y := range img.Height {
		to := out[y*img.Width : (y+1)*img.Width]
		for x, b := range data[y*stride : (y+1)*stride] {
			if rest := to[x*perByte:]; len(rest) >= 8 {
				*(*[8]byte)(rest) = spread[b]
			} else {
				copy(rest, spread[b][:])
			}
		}
	}
	return out
}
