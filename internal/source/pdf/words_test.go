package pdf

import (
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/internal/source/pdf/pdftest"
	"github.com/crossfoot/crossfoot/page"
)

var text, stream = pdftest.Text, pdftest.Stream

func firstPage(data []byte, limits limit.Limits) (*Content, error) {
	doc, err := Open(data, nil, limits, func() {})
	if err != nil {
		return nil, err
	}
	return doc.Page(1)
}

func read(t *testing.T, f pdftest.File) *Content {
	t.Helper()
	c, err := firstPage(f.Bytes(), limit.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// spelt writes words with "|" between them, and marks what is special about each.
func spelt(words []page.Word) string {
	var all []string
	for _, w := range words {
		s := w.Text
		for i, is := range []bool{w.Bold, w.Raised, w.Lowered, slices.Contains(w.Doubts, page.Clipped), slices.Contains(w.Doubts, page.UnmappedFont),
			slices.Contains(w.Doubts, page.StruckOut), slices.Contains(w.Doubts, page.LayerDisagrees)} {
			if is {
				s += []string{"{bold}", "{raised}", "{lowered}", "{clipped}", "{unmapped}", "{struck}", "{disputed}"}[i]
			}
		}
		all = append(all, s)
	}
	return strings.Join(all, "|")
}

func TestGlyphsJoinIntoWords(t *testing.T) {
	for name, c := range map[string]struct{ show, want string }{
		"typed spaces":                            {"(Net  sales 1,200) Tj", "Net|sales|1,200"},
		"kerning":                                 {"[(T)80(ot)-40(al)] TJ", "Total"},
		"a thin space made by moving":             {"[(12)-167(345)] TJ", "12|345"},
		"a space that is kerned away":             {"[(1 )278(2)] TJ", "12"},
		"columns made by character spacing":       {"30 Tc (1234) Tj", "1|2|3|4"},
		"digits a space apart":                    {"[(1)-333(2)-333(3)-333(4)] TJ", "1|2|3|4"},
		"a letter-spaced heading":                 {"2.5 Tc (STATEMENT OF ACCOUNT) Tj", "STATEMENT|OF|ACCOUNT"},
		"one glyph at a time":                     {"(4) Tj 5.56 0 Td (0) Tj 5.56 0 Td (7) Tj", "407"},
		"glyphs shown backwards":                  {"11.12 0 Td (7) Tj -5.56 0 Td (0) Tj -5.56 0 Td (4) Tj", "407"},
		"a label that runs under a figure":        {"(carriage) Tj 25 0 Td (80.20) Tj", "carriage|80.20"},
		"a figure in parts that fit badly":        {"(20) Tj 12.1 0 Td (02) Tj", "2002"},
		"a figure close to one of another colour": {"(1963) Tj 0.5 g 23.2 0 Td (71) Tj", "1963|71"},
		"one digit picked out in colour":          {"(196) Tj 0.5 g (3) Tj", "1963"},
		"a figure that runs into the next":        {"(1963) Tj 20 0 Td (71) Tj", "1963|71"},
		"lines by leading":                        {`12 TL (a) Tj (b) ' 0 0 (c) " T* (d) Tj`, "a|b|c|d"},
		"a footnote mark":                         {"(151) Tj /F 6 Tf 4 Ts (5) Tj", "151|5{raised}"},
		"a raised mark of full size":              {"(151) Tj 4 Ts (5) Tj", "151|5"},
		"a subscript":                             {"(CO) Tj /F 6 Tf -2 Ts (2) Tj", "CO|2{lowered}"},
		"small capitals":                          {"(T) Tj /F 8 Tf (OTAL) Tj", "TOTAL"},
		"an accent set over its letter":           {`[(caf)-110(\264)443(e)] TJ`, "café"},
		"a bold font":                             {"/B 10 Tf (Total) Tj", "Total{bold}"},
		"bold by outlining":                       {"2 Tr (Total) Tj", "Total{bold}"},
		"bold by striking twice":                  {"(1,100) Tj 0.3 0 Td (1,100) Tj", "1,100{bold}"},
		"bold by striking each glyph twice":       {"[(1)526(1)30(1)526(1)30(0)526(0)] TJ", "110{bold}"},
		"the same text in the same place":         {"(1,100) Tj 0 0 Td (1,100) Tj", "1,100"},
		"escapes":                                 {`(\(1\0562\)) Tj`, "(1.2)"},
		"stated text against plain digits":        {"/Span<</ActualText(99)>>BDC (12) Tj EMC", "12"},
		"stated text for an unknown font":         {"/Span<</ActualText(Net 99)>>BDC /None 10 Tf (abcdef) Tj EMC", "Net|99"},
		"an unknown font":                         {"/None 10 Tf (ab) Tj", "\ufffd\ufffd{unmapped}"},
	} {
		t.Run(name, func(t *testing.T) {
			content := read(t, pdftest.File{Content: "BT /F 10 Tf 20 200 Td " + c.show + " ET"})
			if got := spelt(content.Page.Words); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestSpacedIsOneTypedSpace(t *testing.T) {
	var got []bool
	for _, w := range read(t, pdftest.File{Content: text(20, 200, "1 234  5 ") + text(200, 200, "6")}).Page.Words {
		got = append(got, w.Spaced)
	}
	if want := []bool{true, false, false, false}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWordsLieWhereAViewerShowsThem(t *testing.T) {
	const level = "BT /M 10 Tf 20 200 Td (ab) Tj ET"
	form := map[int]string{10: stream("/Subtype/Form/BBox[0 0 300 300]/Matrix[1 0 0 1 5 0]", level)}
	for name, c := range map[string]struct {
		file pdftest.File
		box  [4]float64
		turn int
	}{
		"plain":         {pdftest.File{Content: level}, [4]float64{20, 92, 32, 102}, 0},
		"cropped":       {pdftest.File{Content: level, Page: "/CropBox[10 250 200 0]"}, [4]float64{10, 42, 22, 52}, 0},
		"larger units":  {pdftest.File{Content: level, Page: "/UserUnit 2"}, [4]float64{40, 184, 64, 204}, 0},
		"page turned":   {pdftest.File{Content: level, Page: "/Rotate 90"}, [4]float64{198, 20, 208, 32}, 270},
		"turned back":   {pdftest.File{Content: level, Page: "/Rotate -90"}, [4]float64{92, 268, 102, 280}, 90},
		"text turned":   {pdftest.File{Content: "BT /M 10 Tf 0 1 -1 0 20 200 Tm (ab) Tj ET"}, [4]float64{12, 88, 22, 100}, 90},
		"both turned":   {pdftest.File{Content: "BT /M 10 Tf 0 1 -1 0 20 200 Tm (ab) Tj ET", Page: "/Rotate 90"}, [4]float64{200, 12, 212, 22}, 0},
		"condensed":     {pdftest.File{Content: "50 Tz " + level}, [4]float64{20, 92, 26, 102}, 0},
		"slanted":       {pdftest.File{Content: "BT /M 1 Tf 10 0 3 10 20 200 Tm (ab) Tj ET"}, [4]float64{20, 92, 32, 102}, 0},
		"negative size": {pdftest.File{Content: "BT /M -10 Tf -1 0 0 -1 20 200 Tm (ab) Tj ET"}, [4]float64{20, 92, 32, 102}, 0},
		"in a form":     {pdftest.File{Content: "1 0 0 1 0 10 cm /X Do", Resources: "/XObject<</X 10 0 R>>", Objects: form}, [4]float64{25, 82, 37, 92}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			words := read(t, c.file).Page.Words
			if len(words) != 1 || words[0].Text != "ab" || edges(words[0].Box) != c.box || words[0].Turn != c.turn {
				t.Errorf("got %+v, want ab at %v turned %d", words, c.box, c.turn)
			}
		})
	}
}

func edges(b page.Box) [4]float64 { return [4]float64{b.X0, b.Top, b.X1, b.Bottom} }

func TestFormFieldsAreRead(t *testing.T) {
	c := read(t, pdftest.File{Page: "/Annots[10 0 R 11 0 R 12 0 R 13 0 R]", Objects: map[int]string{
		10: "<</Subtype/Widget/Rect[100 100 160 115]/AP<</N 20 0 R>>>>",
		11: "<</Subtype/Widget/Rect[100 50 160 65]/AP<</N 20 0 R>>/F 2>>",
		12: "<</Subtype/Widget/FT/Tx/Rect[100 20 160 35]/V(7.25)/Q 2>>",
		13: "<</Subtype/Widget/FT/Tx/Rect[10 20 60 35]/V(secret)/Ff 8192>>",
		20: stream("/Subtype/Form/BBox[0 0 60 15]/Resources<</Font<</F 5 0 R>>>>", text(2, 4, "41.50")),
	}})
	if words := c.Page.Words; spelt(words) != "41.50|7.25" || words[0].Box.X0 != 102 || words[1].Box.X1 != 158 {
		t.Errorf("got %+v", words)
	}
}

func TestReadingOrder(t *testing.T) {
	for shown, want := range map[string]string{"םולש": "שלום", "12.5ךס": "סך12.5", "١٢٣": "١٢٣", "naïve": "naïve"} {
		if got := readingOrder(shown); got != want {
			t.Errorf("%s: got %s, want %s", shown, got, want)
		}
	}
}
