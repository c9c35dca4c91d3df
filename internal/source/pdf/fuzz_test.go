package pdf

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/internal/source/pdf/pdftest"
)

// checkSound holds that a file gives a fault, or a page that can be stored and has only proper words.
func checkSound(t *testing.T, data []byte) {
	doc, err := Open(data, nil, limit.Limits{StreamMB: 1, Words: 2000, Megapixels: 1}, func() {})
	var c *Content
	if err == nil {
		c, err = doc.Page(1)
	}
	if err != nil {
		if fault.KindOf(err) == "" {
			t.Fatalf("unclear error: %v", err)
		}
		return
	}
	if _, err := json.Marshal(c.Page); err != nil {
		t.Fatal(err)
	}
	for _, w := range c.Page.Words {
		if w.Text == "" || strings.Contains(w.Text, " ") || !utf8.ValidString(w.Text) || !meets(w.Box) {
			t.Fatalf("improper word %+v", w)
		}
	}
	for _, img := range c.Images {
		if b, err := doc.Decode(img, pureJPEG); err == nil && len(b.Pixels.Pix) != b.Pixels.Rect.Dx()*b.Pixels.Rect.Dy() {
			t.Fatalf("%d pixels for %v", len(b.Pixels.Pix), b.Pixels.Rect)
		}
	}
}

const everyOperator = `q 2 0 0 2 0 0 cm /P<</MCID 0/ActualText(x y)>>BDC BT /F 9 Tf 1 Tc 2 Tw 90 Tz 3 Ts 9 TL 0 1 -1 0 50 50 Tm [(a\264)300(e b)] TJ (c) ' ET EMC
0 0 99 99 re 5 5 9 9 re W* f* 1 0 0 RG 1 1 m 9 1 l 9 9 5 5 1 9 c b /X Do BI /W 1/H 1 ID a EI Q /I Do`

func everyObject(content string) pdftest.File {
	return pdftest.File{Content: content, Resources: "/XObject<</X 10 0 R/I 11 0 R>>", Objects: map[int]string{
		10: stream("/Subtype/Form/BBox[0 0 99 99]", total),
		11: stream("/Subtype/Image/Width 2/Height 1/BitsPerComponent 4/ColorSpace[/Indexed/DeviceRGB 1<ffffff000000>]", "\x01"),
	}}
}

func FuzzContent(f *testing.F) {
	f.Add(total)
	f.Add(everyOperator)
	f.Add(strings.Repeat("99999999999999 0 0 99999999999999 0 0 cm ", 30) + everyOperator)
	f.Fuzz(func(t *testing.T, content string) { checkSound(t, everyObject(content).Bytes()) })
}

func FuzzFile(f *testing.F) {
	file := everyObject("q 99 0 0 99 0 0 cm /I Do Q /X Do")
	f.Add(file.Bytes())
	file.Packed = true
	f.Add(file.Bytes())
	f.Fuzz(checkSound)
}

func FuzzCMap(f *testing.F) {
	f.Add("1 begincodespacerange <00> <7f> <8000> <ffff> endcodespacerange 1 begincidrange <00> <7f> 1 endcidrange /WMode 1 def", []byte("a\x80b"))
	f.Add("/UniJIS-UTF16-H usecmap 1 beginbfchar <01> /one endbfchar 2 beginbfrange <02> <09> <d835dc00> <0a> <0b> [<0031> (x)] endbfrange", []byte{0, 2, 0, 10})
	f.Fuzz(func(t *testing.T, cmap string, shown []byte) {
		checkSound(t, pdftest.File{
			Content: fmt.Sprintf("BT /X 9 Tf 9 99 Td <%x> Tj ET", shown),
			Fonts:   "/X<</Subtype/Type0/Encoding 10 0 R/ToUnicode 10 0 R/DescendantFonts[<</W[1[500]2 9 600]>>]>>",
			Objects: map[int]string{10: stream("", cmap)},
		}.Bytes())
	})
}

// BenchmarkPage reads a ruled table of 50 rows and 8 columns.
func BenchmarkPage(b *testing.B) {
	var content strings.Builder
	for cell := range 400 {
		x, y := cell%8*36, cell/8*6
		fmt.Fprintf(&content, "%d %d 36 6 re S BT /F 5 Tf %d %d Td (%d.50) Tj ET\n", x, y, x+2, y+1, 37*cell)
	}
	data := pdftest.File{Content: content.String()}.Bytes()
	b.ReportAllocs()
	for b.Loop() {
		if _, err := firstPage(data, limit.Limits{}); err != nil {
			b.Fatal(err)
		}
	}
}
