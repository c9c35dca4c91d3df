package routing_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/source/pdf/pdftest"
	"github.com/crossfoot/crossfoot/internal/source/routing"
	"github.com/crossfoot/crossfoot/internal/testkit/scantest"
	"github.com/crossfoot/crossfoot/page"
)

func greyImage(entries string, width int, pixels []byte) string {
	entries += fmt.Sprintf("/Subtype/Image/Width %d/Height %d/ColorSpace/DeviceGray/BitsPerComponent 8", width, len(pixels)/width)
	return pdftest.Stream(entries, string(pixels))
}

// toned is the table of fares with each pixel changed.
func toned(tone func(x int, grey uint8) uint8) *image.Gray {
	picture := scantest.Print(fares).Gray
	for i, grey := range picture.Pix {
		picture.Pix[i] = tone(i%picture.Stride, grey)
	}
	return picture
}

// masked shows one grey through a soft mask of the table.
func masked(grey byte, content string) pdftest.File {
	alpha := toned(func(_ int, grey uint8) uint8 { return 255 - grey })
	f := pictured(alpha, content)
	f.Objects[10], f.Objects[11] = greyImage("/SMask 11 0 R", 1, []byte{grey}), f.Objects[10]
	return f
}

func inStrips(rows int) pdftest.File {
	picture := scantest.Print(fares).Gray
	f := pdftest.File{Content: prose() + "0.2 0 0 0.2 0 0 cm", Objects: map[int]string{}}
	top := picture.Rect.Dy()
	for strip := range slices.Chunk(picture.Pix, rows*picture.Stride) {
		n, height := 10+len(f.Objects), len(strip)/picture.Stride
		top -= height
		f.Objects[n], f.Resources = greyImage("", picture.Stride, strip), f.Resources+fmt.Sprintf("/I%d %d 0 R", n, n)
		f.Content += fmt.Sprintf(" q %d 0 0 %d 0 %d cm /I%d Do Q", picture.Stride, height, top, n)
	}
	f.Resources = "/XObject<<" + f.Resources + ">>"
	return f
}

func TestATablesPictureIsNoticedHoweverItIsStored(t *testing.T) {
	within := prose() + wholePage
	keyed := pictured(scantest.Print(fares).Gray, within)
	dark := toned(func(_ int, grey uint8) uint8 { return grey >> 7 })
	keyed.Objects[10] = greyImage("/Mask[1 1]", dark.Stride, dark.Pix)
	throughMask := pictured(toned(func(_ int, grey uint8) uint8 { return 255 - grey }), prose()+"/S gs 0 0 300 150 re f")
	throughMask.Resources = "/ExtGState<</S<</SMask<</S/Luminosity/G 11 0 R>>>>>>"
	throughMask.Objects[11] = pdftest.Stream("/Subtype/Form/BBox[0 0 300 150]/Resources<</XObject<</I 10 0 R>>>>", wholePage)
	stub := scantest.Print(fares).Cell(0, 0).Max.X
	for name, f := range map[string]pdftest.File{
		"pale": pictured(toned(func(_ int, grey uint8) uint8 { return 190 + grey/4 }), within),
		"shaded, with a dark stub": pictured(toned(func(x int, grey uint8) uint8 {
			if x < stub {
				return 255 - grey/4*3
			}
			return grey / 3 * 2
		}), within),
		"white through a mask": masked(255, within),
		"with a colour key":    keyed,
		"as a soft mask":       throughMask,
		"in strips":            inStrips(25),
		"in thin strips":       inStrips(5),
	} {
		p, err := readWith(t, routing.NewPure(), f, pipeline.OCRNever)
		if err != nil || !slices.Contains(p.Doubts, page.UnreadPicture) {
			t.Errorf("%s: got the doubts %v, %v", name, p.Doubts, err)
		}
	}
}

func TestAPhotographIsDismissed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	f := pictured(toned(func(int, uint8) uint8 { return uint8(random.IntN(256)) }), prose()+wholePage)
	if p, err := readWith(t, routing.NewPure(), f, pipeline.OCRAuto); err != nil || len(p.Doubts) > 0 {
		t.Errorf("got the doubts %v, %v", p.Doubts, err)
	}
}

func TestAScanIsDrawnAsFinelyAsItsMask(t *testing.T) {
	f := masked(0, wholePage)
	f.Page = "/MediaBox[0 0 300 150]"
	word(t, mustRead(t, f, pipeline.OCRAuto), "5,928.25")
}

func TestAPolygonWithoutAnAppearanceHidesAScansFigure(t *testing.T) {
	f := scanPage("")
	box := word(t, mustRead(t, f, pipeline.OCRAuto), "5,928.25").Box.Grow(3, 3)
	f.Page += fmt.Sprintf("/Annots[<</Subtype/Polygon/IC[1]/Rect[0 0 300 150]/Vertices[%[1]g %[2]g %[3]g %[2]g %[3]g %[4]g %[1]g %[4]g]>>]", box.X0, 150-box.Top, box.X1, 150-box.Bottom)
	p := mustRead(t, f, pipeline.OCRAuto)
	if word(t, p, "1,358.00"); slices.ContainsFunc(p.Words, func(w page.Word) bool { return w.Text == "5,928.25" }) {
		t.Errorf("the covered figure is among %+v", p.Words)
	}
}

func TestBlackTypeOnABlackImageIsHidden(t *testing.T) {
	p := mustRead(t, pictured(image.NewGray(image.Rect(0, 0, 2, 2)), prose()+"q 60 0 0 16 135 155 cm /I Do Q"+pdftest.Text(140, 160, "1,358.25")), pipeline.OCRAuto)
	if slices.ContainsFunc(p.Words, func(w page.Word) bool { return w.Text == "1,358.25" }) {
		t.Errorf("the covered figure is among %+v", p.Words)
	}
}
