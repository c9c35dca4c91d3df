package routing_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/source/pdf/pdftest"
	"github.com/crossfoot/crossfoot/internal/source/routing"
	"github.com/crossfoot/crossfoot/internal/testkit/scantest"
	"github.com/crossfoot/crossfoot/page"
)

const fares = `
Route        | Riders | Fares
Harbour line | 1,204  | 3,612.50
Castle loop  | 873    | 2,182.75
Airport bus  | 456    | 5,928.25
Night ferry  | 97     | 1,358.00`

// pictured is a page that can draw the picture as /I.
func pictured(picture *image.Gray, content string) pdftest.File {
	entries := fmt.Sprintf("/Subtype/Image/Width %d/Height %d/ColorSpace/DeviceGray/BitsPerComponent 8/Filter/FlateDecode", picture.Rect.Dx(), picture.Rect.Dy())
	return pdftest.File{
		Content: content, Resources: "/XObject<</I 10 0 R>>",
		Objects: map[int]string{10: pdftest.Stream(entries, pdftest.Deflate(string(picture.Pix)))},
	}
}

// prose is more text than a stamp has, at the top of the page.
func prose() (content string) {
	for line := range 4 {
		content += pdftest.Text(20, float64(285-12*line), "so we go on and on to the end of it")
	}
	return content
}

func readWith(t *testing.T, r *routing.Reader, f pdftest.File, mode pipeline.OCRMode) (page.Page, error) {
	t.Helper()
	file := pipeline.File{Path: filepath.Join(t.TempDir(), "page.pdf")}
	if err := os.WriteFile(file.Path, f.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	defer r.Release(file)
	return r.Read(t.Context(), file, 1, pipeline.ReadOptions{OCR: mode})
}

func mustRead(t *testing.T, f pdftest.File, mode pipeline.OCRMode) page.Page {
	t.Helper()
	p, err := readWith(t, routing.New(), f, mode)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func word(t *testing.T, p page.Page, text string) page.Word {
	t.Helper()
	i := slices.IndexFunc(p.Words, func(w page.Word) bool { return w.Text == text })
	if i < 0 {
		t.Fatalf("no %q among %+v", text, p.Words)
	}
	return p.Words[i]
}

const wholePage = "q 300 0 0 150 0 0 cm /I Do Q"

func scanPage(content string) pdftest.File {
	f := pictured(scantest.Print(fares).Gray, wholePage+content)
	f.Page = "/MediaBox[0 0 300 150]"
	return f
}

func TestScanWithALineOfRealTextIsAScan(t *testing.T) {
	p := mustRead(t, scanPage(pdftest.Text(40, 8, "Received 4711")), pipeline.OCRAuto)
	if p.Source != page.SourceOCR || !word(t, p, "5,928.25").Scanned || word(t, p, "4711").Scanned {
		t.Errorf("source %s, words %+v", p.Source, p.Words)
	}
}

func TestHiddenLayerIsNotBelieved(t *testing.T) {
	p := mustRead(t, scanPage(" 3 Tr"+pdftest.Text(222, 55, "5,028.25")), pipeline.OCRAuto)
	if word(t, p, "5,928.25"); slices.ContainsFunc(p.Words, func(w page.Word) bool { return w.Text == "5,028.25" }) {
		t.Errorf("the layer's figure is among %+v", p.Words)
	}
}

func TestScanWithoutOCRIsNoEmptyPage(t *testing.T) {
	if _, err := readWith(t, routing.New(), scanPage(""), pipeline.OCRNever); err == nil || !strings.Contains(err.Error(), "--ocr") {
		t.Errorf("got %v", err)
	}
}

func TestPictureOfATableOnAPageOfText(t *testing.T) {
	paper := scantest.Print(fares)
	for name, tc := range map[string]struct {
		degrees float64
		place   string
		// x and y lie in the figure 5,928.25, from the top left of the page.
		x, y float64
	}{
		"straight":    {0, "260 0 0 130 20 40", 230, 208},
		"skewed":      {2, "260 0 0 130 20 40", 230, 211},
		"on its side": {90, "110 0 0 220 20 10", 64, 248},
	} {
		t.Run(name, func(t *testing.T) {
			p := mustRead(t, pictured(scantest.Turn(paper.Gray, tc.degrees), prose()+"q "+tc.place+" cm /I Do Q"), pipeline.OCRAuto)
			if box := p.Shown(word(t, p, "5,928.25").Box); !box.Contains(tc.x, tc.y) || word(t, p, "end").Scanned {
				t.Errorf("the figure lies at %v", box)
			}
		})
	}
}

func TestACroppedOrMaskedPictureOfATableIsReadInItsPlace(t *testing.T) {
	const place = "260 0 0 130 20 40 cm /I Do Q"
	pixels := scantest.Print(fares).Gray
	want := mustRead(t, pictured(pixels, prose()+"q "+place), pipeline.OCRAuto)
	box := word(t, want, "5,928.25").Box
	for name, f := range map[string]pdftest.File{
		"cropped":           pictured(pixels, prose()+"q 30 45 300 120 re W n "+place),
		"masked":            masked(0, prose()+"q "+place),
		"on a light ground": masked(0, "q 0.9 g 0 30 300 150 re f Q "+prose()+"q "+place),
		"on a dark ground":  masked(255, "q 0.1 g 0 30 300 150 re f Q "+prose()+"q "+place),
	} {
		p := mustRead(t, f, pipeline.OCRAuto)
		if got := p.Shown(word(t, p, "5,928.25").Box); got.Intersect(box).Area() < 0.8*box.Area() {
			t.Errorf("%s: the figure lies at %v, not at %v", name, got, box)
		}
	}
}

func TestHatchingAndASignInProseCostNoNativeCode(t *testing.T) {
	chart := scantest.Print("900 | |\n800 | |\n700 | |\n600 | |\n500 | |\n400 | |\n | Spring | Summer")
	bars := chart.Cell(0, 1).Union(chart.Cell(5, 2))
	for y := bars.Min.Y; y < bars.Max.Y; y += 30 {
		for x := bars.Min.X; x < bars.Max.X; x += 30 {
			chart.Fill(image.Rect(x, y+8, x+20, y+12), 0)
			chart.Fill(image.Rect(x+8, y, x+12, y+20), 0)
		}
	}
	f := pictured(chart.Gray, prose()+wholePage+" BT /X 10 Tf 20 200 Td (a dose of some \\001g a day was given to each) Tj ET")
	f.Fonts = "/X<</Subtype/Type1/BaseFont/Arial/Encoding<</Differences[1/g77]>>>>"
	if _, err := readWith(t, routing.NewPure(), f, pipeline.OCRAuto); err != nil {
		t.Error(err)
	}
}

func TestABrokenImageIsFlaggedHoweverItIsDrawn(t *testing.T) {
	paper := scantest.Print(fares)
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, paper.Gray, nil); err != nil {
		t.Fatal(err)
	}
	entries := fmt.Sprintf("/Subtype/Image/Width %d/Height %d/ColorSpace/DeviceGray/BitsPerComponent 8/Filter/DCTDecode", paper.Rect.Dx(), paper.Rect.Dy())
	for name, f := range map[string]pdftest.File{
		"alone": scanPage(""), "under a stamp": scanPage(pdftest.Text(40, 8, "Received")), "within text": pictured(paper.Gray, prose()+wholePage),
	} {
		f.Objects[10] = pdftest.Stream(entries, photo.String()[:photo.Len()*3/4])
		if p := mustRead(t, f, pipeline.OCRAuto); !slices.Contains(p.Doubts, page.DamagedPage) {
			t.Errorf("%s: the doubts are %v", name, p.Doubts)
		}
	}
}

func TestARepairedPageIsInDoubt(t *testing.T) {
	f := pdftest.File{Content: "BT /X 10 Tf 20 200 Td (Total) Tj ET", Fonts: "/X 10 0 R", Objects: map[int]string{
		10: "<</Subtype/Type1/BaseFont/Arial/FirstChar 84/Widths[611$556]>>",
	}}
	if p := mustRead(t, f, pipeline.OCRAuto); !slices.Contains(p.Doubts, page.DamagedPage) {
		t.Errorf("got %+v", p)
	}
}

func TestChartCostsNoNativeCode(t *testing.T) {
	chart := scantest.Print("900 | |\n800 | |\n700 | |\n600 | |\n500 | |\n400 | |\n | Spring | Summer")
	chart.Fill(chart.Cell(2, 1).Union(chart.Cell(5, 1)).Inset(20), 90)
	if _, err := readWith(t, routing.NewPure(), pictured(chart.Gray, prose()+wholePage), pipeline.OCRAuto); err != nil {
		t.Error(err)
	}
	_, err := readWith(t, routing.NewPure(), pictured(scantest.Print(fares).Gray, prose()+wholePage), pipeline.OCRAuto)
	if !errors.Is(err, pipeline.ErrNeedsNative) {
		t.Errorf("a table's picture gave %v", err)
	}
}

// lying shows 1,358.25 in a font whose map has the given entries.
func lying(entries ...string) pdftest.File {
	cmap := fmt.Sprintf("1 begincodespacerange <00> <ff> endcodespacerange %d beginbfchar %s endbfchar", len(entries), strings.Join(entries, " "))
	return pdftest.File{
		Content: prose() + pdftest.Text(40, 180, "Fares") + pdftest.Text(140, 180, "4,097.60") + " BT /L 10 Tf 140 160 Td (1,358.25) Tj ET",
		Fonts:   "/L 10 0 R",
		Objects: map[int]string{10: "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/ToUnicode 11 0 R>>", 11: pdftest.Stream("", cmap)},
	}
}

func TestUnmappedFontIsReadFromThePicture(t *testing.T) {
	p := mustRead(t, lying("<33> <0001>", "<35> <0002>"), pipeline.OCRAuto)
	if !word(t, p, "1,358.25").Scanned || word(t, p, "4,097.60").Scanned {
		t.Errorf("words %+v", p.Words)
	}
}

func TestCheckFlagsAFigureThatThePictureDenies(t *testing.T) {
	p := mustRead(t, lying("<2c> <002d>"), pipeline.OCRCheck)
	if w := word(t, p, "1-358.25"); !slices.Contains(w.Doubts, page.LayerDisagrees) || !slices.Equal(w.Readings, []string{"1,358.25"}) {
		t.Errorf("the false figure is %+v", w)
	}
	if w := word(t, p, "4,097.60"); len(w.Doubts) > 0 {
		t.Errorf("the true figure is %+v", w)
	}
}

func TestFigurePastedOverTheLayerIsRead(t *testing.T) {
	paper := scantest.Print("Sum | 9,875.40")
	patch := image.NewGray(image.Rect(0, 0, 220, 70))
	draw.Draw(patch, patch.Rect, paper.Gray, paper.Cell(0, 1).Min.Add(image.Pt(80, 0)), draw.Src)
	p := mustRead(t, pictured(patch, prose()+pdftest.Text(140, 160, "1,358.25")+"q 52.8 0 0 16.8 133 155 cm /I Do Q"), pipeline.OCRAuto)
	if w := word(t, p, "9,875.40"); !slices.Contains(w.Doubts, page.LayerDisagrees) {
		t.Errorf("the pasted figure is %+v", w)
	}
}

func TestAFileThatChangesWhileItIsReadIsAnError(t *testing.T) {
	r, path := routing.NewPure(), filepath.Join(t.TempDir(), "page.pdf")
	save := func(figure string) {
		if err := os.WriteFile(path, pdftest.File{Content: pdftest.Text(20, 20, figure)}.Bytes(), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	save("12")
	src, err := pipeline.Open(t.Context(), r, pipeline.File{Path: path})
	if err != nil {
		t.Fatal(err)
	}
	save("345")
	if pages, err := pipeline.Read(t.Context(), r, src, []int{1}, pipeline.Options{}, 1, nil); err == nil || !strings.Contains(err.Error(), "changed") {
		t.Errorf("got %+v, %v", pages, err)
	}
}

func TestAlwaysIgnoresTheLayer(t *testing.T) {
	if p := mustRead(t, lying(), pipeline.OCRAlways); p.Source != page.SourceOCR || !word(t, p, "4,097.60").Scanned {
		t.Errorf("source %s, words %+v", p.Source, p.Words)
	}
}
