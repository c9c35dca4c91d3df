package pdf

import (
	"fmt"
	"testing"

	"github.com/crossfoot/crossfoot/internal/source/pdf/pdftest"
)

const overTheFigure = "/Rect[15 195 75 211]"

func annotated(content, note, form, look string) pdftest.File {
	return pdftest.File{Content: content, Page: "/Annots[10 0 R]", Catalog: "/AcroForm<<" + form + ">>", Objects: map[int]string{
		10: "<<" + note + overTheFigure + ">>",
		11: stream("/Subtype/Form/BBox[0 0 60 16]/Resources<</Font<</F 5 0 R>>>>", look),
		12: "<</Parent<</FT/Tx>>/V(7.25)>>",
	}}
}

func TestAnnotationsHideWhatTheyCover(t *testing.T) {
	const drawn, blackout = "/AP<</N 11 0 R>>", "0 0 60 16 re f"
	for note, want := range map[string]string{
		"/Subtype/Redact" + drawn:                                   "",
		"/Subtype/Redact/IC[0 0 0]":                                 "1234",
		"/Subtype/Square" + drawn:                                   "",
		"/Subtype/Square/F 2" + drawn:                               "1234",
		"/Subtype/Square/IC[1 1 1]":                                 "",
		"/Subtype/Square/IC[1 1 0]/CA 0.4":                          "1234",
		"/Subtype/Square/C[1 0 0]":                                  "1234",
		"/Subtype/Circle/IC[0]":                                     "",
		"/Subtype/Polygon/IC[0]/Vertices[0 190 200 190 0 240]":      "",
		"/Subtype/Ink/C[0]/BS<</W 12>>/InkList[[15 203 60 204]]":    "",
		"/Subtype/Line/C[1]/BS<</W 12>>/L[15 203 60 203]":           "",
		"/Subtype/Highlight/C[1 1 0]":                               "1234",
		"/Subtype/Highlight/C[0 0 0]":                               "",
		"/Subtype/StrikeOut/C[1 0 0]":                               "1234{struck}",
		"/Subtype/FreeText/C[1 1 1]/Contents(975)":                  "975",
		"/Subtype/FreeText/C[1]/RC(<body><p>9<b>75</b></p></body>)": "975",
		"/Subtype/Widget/FT/Tx/MK<</BG[1]>>/V(975)":                 "975",
	} {
		p := read(t, annotated(text(20, 200, "1234"), note, "", blackout)).Page
		if got := spelt(p.Words); got != want || len(p.Rules)+len(p.Fills)+len(p.Drawings) > 0 {
			t.Errorf("%s: got %q, want %q, on %+v", note, got, want, p)
		}
	}
}

func TestAFieldShowsItsAppearanceOrItsValue(t *testing.T) {
	const anew, field = "/NeedAppearances true", "/Subtype/Widget/AP<</N 11 0 R>>"
	for name, c := range map[string]struct{ entries, form, shown, want string }{
		"an empty appearance":  {"/FT/Tx/V(7.25)", "", "", "7.25"},
		"a stale appearance":   {"/FT/Tx/V(7.25)", anew, "0.00", "7.25"},
		"one that is kept":     {"/FT/Tx/V(7.25)", "", "0.00", "0.00{disputed}"},
		"a formatted value":    {"/FT/Tx/V(1200.5)/AA<</F<<>>>>", anew, "1,200.50", "1,200.50"},
		"formatted but stale":  {"/FT/Tx/V(1300.5)/AA<</F<<>>>>", anew, "1,200.50", "1300.5"},
		"an inherited type":    {"/Parent 12 0 R", anew, "", "7.25"},
		"a comb":               {"/FT/Tx/V(407)/Ff 16777216", "", "4  0  7", "407"},
		"a choice":             {"/FT/Ch/Ff 131072/V(2)/Opt[[(1)(Net)][(2)(Gross)]]", anew, "", "Gross"},
		"two lines":            {`/FT/Tx/V(12\r34)/Ff 4096`, anew, "", "12|34"},
		"a ticked box":         {"/FT/Btn/AS/Yes", "", "4", "☑"},
		"another of its group": {"/FT/Btn/AS/Off/V/Yes", "", "", "☐"},
	} {
		if got := spelt(read(t, annotated("", field+c.entries, c.form, text(2, 4, c.shown))).Page.Words); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestLinesThatBelongToTheText(t *testing.T) {
	small := func(x, y float64, text string) string {
		return fmt.Sprintf(" BT /F 7 Tf %g %g Td (%s) Tj ET ", x, y, text)
	}
	labels := text(20, 200, "Paid") + text(20, 180, "Sent")
	const boxes = " 80 199 9 9 re S 80 179 9 9 re S "
	for name, c := range map[string]struct {
		content, want string
		rules         int
	}{
		"struck out":            {text(20, 200, "12 34") + "20 202.6 11 0.6 re f", "12{struck}|34", 0},
		"on graph paper":        {"q 0.8 G 10 203 m 50 203 l S Q" + text(20, 200, "1234"), "1234", 1},
		"struck out in grey":    {text(20, 200, "1234") + "0.8 G 10 203 m 50 203 l S", "1234{struck}", 0},
		"slashed":               {text(20, 200, "1234") + "19 199 m 43 208 l S", "1234{struck}", 0},
		"underlined":            {text(20, 200, "12") + "20 198.5 11 0.6 re f", "12", 1},
		"a rule behind a patch": {"0 203 m 200 203 l S 1 g 15 195 30 16 re f 0 g" + text(20, 200, "12"), "12", 1},
		"a fraction":            {text(20, 200, "9") + small(26.5, 204.5, "3") + small(26.5, 196.5, "4") + "26.5 202.6 4 0.6 re f", "9|3/4", 0},
		"a sum":                 {text(20, 200, "3") + text(20, 188, "4") + "20 197.5 6 0.6 re f", "3|4", 1},
		"drawn boxes":           {labels + boxes + "82 203 m 84 201 l 88 207 l S", "Paid|Sent|☑|☐", 0},
		"a crossed box":         {labels + boxes + "80 179 m 89 188 l 89 179 m 80 188 l S", "Paid|Sent|☐|☑", 0},
		"an X typed in a box":   {labels + boxes + text(81, 200, "X"), "Paid|Sent|☑|☐", 0},
		"the key to a chart":    {labels + "0.5 g 80 199 9 9 re B 80 179 9 9 re B", "Paid|Sent", 8},
		"cells of a grid":       {labels + "80 199 9 9 re S 89 199 9 9 re S", "Paid|Sent", 8},
	} {
		if p := read(t, pdftest.File{Content: c.content}).Page; spelt(p.Words) != c.want || len(p.Rules) != c.rules {
			t.Errorf("%s: got %q and %d rules", name, spelt(p.Words), len(p.Rules))
		}
	}
}

func TestAPatternThatHoldsAPageIsRead(t *testing.T) {
	c := read(t, pdftest.File{Content: "/Pattern cs /P scn 0 0 300 300 re f", Resources: "/Pattern<</P 10 0 R>>", Objects: map[int]string{
		10: stream("/PatternType 1/BBox[0 0 300 300]/XStep 300/YStep 300/Matrix[1 0 0 1 300 0]/Resources<</Font<</F 5 0 R>>>>", text(20, 200, "12")),
	}})
	if words := c.Page.Words; spelt(words) != "12" || words[0].Box.X0 != 20 {
		t.Errorf("got %+v", words)
	}
}
