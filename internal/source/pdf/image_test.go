package pdf

import (
	"bytes"
	"image"
	"image/jpeg"
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/internal/source/pdf/object"
	"github.com/crossfoot/crossfoot/internal/source/pdf/pdftest"
	"github.com/crossfoot/crossfoot/page"
)

func decodeImage(t *testing.T, entries, data string) (*image.Gray, error) {
	t.Helper()
	file := pdftest.File{
		Content: "300 0 0 300 0 0 cm /I Do", Resources: "/XObject<</I 10 0 R>>",
		Objects: map[int]string{10: stream("/Subtype/Image"+entries, data)},
	}.Bytes()
	opened := slices.Clone(file)
	doc, err := Open(opened, nil, limit.Limits{}, func() {})
	if err != nil {
		t.Fatal(err)
	}
	c, err := doc.Page(1)
	if err != nil || len(c.Images) != 1 || c.Images[0].Matrix != [6]float64{300, 0, 0, -300, 0, 300} {
		t.Fatalf("got %+v, %v", c, err)
	}
	b, err := doc.Decode(c.Images[0], pureJPEG)
	if !bytes.Equal(opened, file) {
		t.Error("decoding has written to the file")
	}
	if b.Damaged {
		err = object.Damage("rows are lost")
	}
	return b.Pixels, err
}

const twoByTwo, grey = "/Width 2/Height 2", "/ColorSpace/DeviceGray/BitsPerComponent "

func TestGray(t *testing.T) {
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 2, 2)), nil); err != nil {
		t.Fatal(err)
	}
	const checks, fax = "\x00\xff\xff\x00", "1/Filter/CCITTFaxDecode/DecodeParms<</K -1/Columns 2"
	for name, c := range map[string]struct{ entries, data, want string }{
		"grey":                 {grey + "8", checks, checks},
		"one bit":              {grey + "1", "\x40\x80", checks},
		"inverted":             {grey + "1/Decode[1 0]", "\x80\x40", checks},
		"inverted grey":        {grey + "8/Decode[1 0]", "\xff\x00\x00\xff", checks},
		"stencil":              {"/ImageMask true", "\x40\x80", checks},
		"palette":              {"/ColorSpace[/Indexed/DeviceRGB 1<ffffff000000>]/BitsPerComponent 4", "\x10\x01", checks},
		"colour":               {"/ColorSpace/DeviceRGB/BitsPerComponent 8", "\x00\x00\x00\xff\xff\xff\xff\xff\xff\x00\x00\x00", checks},
		"inks":                 {"/ColorSpace/DeviceCMYK/BitsPerComponent 8", "\x00\x00\x00\xff" + strings.Repeat("\x00", 8) + "\xff\xff\xff\x00", checks},
		"16 bits":              {grey + "16", "\x00\x10\xff\x00\xff\xff\x00\x00", checks},
		"differences of bits":  {grey + "1/Filter/FlateDecode/DecodeParms<</Predictor 2/Columns 2/BitsPerComponent 1>>", pdftest.Deflate("\x40\xc0"), checks},
		"differences of words": {grey + "16/Filter/FlateDecode/DecodeParms<</Predictor 2/Columns 2/BitsPerComponent 16>>", pdftest.Deflate("\x00\xff\xfe\x01\xff\xff\x00\x01"), checks},
		"predicted":            {grey + "8/Filter/FlateDecode/DecodeParms<</Predictor 15/Columns 2>>", pdftest.Deflate("\x01\x00\xff\x02\xff\x01"), checks},
		"JPEG":                 {grey + "8/Filter/DCTDecode/Decode[1 0]", photo.String(), "\xff\xff\xff\xff"},
		// Two rows like the white one above the first, then the end of the block.
		"fax":          {grey + fax + ">>", "\xc0\x04\x00\x40", "\xff\xff\xff\xff"},
		"fax inverted": {grey + fax + "/BlackIs1 true>>", "\xc0\x04\x00\x40", "\x00\x00\x00\x00"},
	} {
		t.Run(name, func(t *testing.T) {
			if got, err := decodeImage(t, twoByTwo+c.entries, c.data); err != nil || string(got.Pix) != c.want {
				t.Errorf("got %v, %v", got, err)
			}
		})
	}
}

func TestGrayRefuses(t *testing.T) {
	for entries, want := range map[string]fault.Kind{
		twoByTwo + grey + "1/Filter/JBIG2Decode":    "",
		twoByTwo + grey + "8/Filter/DCTDecode":      "",
		twoByTwo + grey + "8":                       fault.Damaged,
		twoByTwo + grey + "1/Filter/CCITTFaxDecode": fault.Damaged,
		"/Width 100000/Height 100000" + grey + "1":  fault.OverLimit,
	} {
		if _, err := decodeImage(t, entries, "ab"); err == nil || fault.KindOf(err) != want {
			t.Errorf("%s: got %v", entries, err)
		}
	}
}

func TestGlimpseLaysASoftMaskOnWhite(t *testing.T) {
	doc, err := Open(pdftest.File{Content: "300 0 0 300 0 0 cm /I Do", Resources: "/XObject<</I 10 0 R>>", Objects: map[int]string{
		10: stream("/Subtype/Image/SMask 11 0 R/Width 1/Height 2"+grey+"8", "\x00\x40"),
		11: stream("/Subtype/Image"+twoByTwo+grey+"8", "\x00\xff\x00\xff"),
	}}.Bytes(), nil, limit.Limits{}, func() {})
	if err != nil {
		t.Fatal(err)
	}
	c, err := doc.Page(1)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := doc.Glimpse(c.Images[0]); err != nil || string(got.Pix) != "\xff\x00\xff\x40" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestRulesInABackgroundImage(t *testing.T) {
	// A pixel a point: a cross of two rules, and a block that is none.
	pixels := bytes.Repeat([]byte{250}, 300*300)
	for i := 50; i < 250; i++ {
		pixels[100*300+i], pixels[101*300+i], pixels[i*300+120] = 0, 0, 90
		copy(pixels[i*300+260:], make([]byte, 30))
	}
	for words, want := range map[int][]page.Rule{
		2:  nil,
		20: {{Box: page.Box{X0: 50, Top: 100, X1: 250, Bottom: 102}}, {Box: page.Box{X0: 120, Top: 50, X1: 121, Bottom: 250}}},
	} {
		p := read(t, pdftest.File{
			Content: "q 300 0 0 300 0 0 cm /I Do Q" + text(20, 220, strings.Repeat("1 ", words)), Resources: "/XObject<</I 10 0 R>>",
			Objects: map[int]string{10: stream("/Subtype/Image/Width 300/Height 300"+grey+"8", string(pixels))},
		}).Page
		if !slices.Equal(p.Rules, want) {
			t.Errorf("with %d words: got %v", words, p.Rules)
		}
	}
}
