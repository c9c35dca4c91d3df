package pdf

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/source/pdf/pdftest"
)

func TestOnlyWhatCanBeSeenIsAWord(t *testing.T) {
	figure := text(20, 200, "1234")
	const box, picture = " 10 190 100 30 re ", " q 100 0 0 30 10 190 cm /%s Do Q "
	const squares = " BT /Z 10 Tf 20 200 Td (nnn) Tj ET "
	var strips strings.Builder
	for y := 190; y < 220; y++ {
		fmt.Fprintf(&strips, "0.%d g 10 %d 100 1 re f ", y, y)
	}
	for name, c := range map[string]struct{ content, seen, hidden string }{
		"invisible mode":                    {"3 Tr" + figure, "", "1234"},
		"transparent":                       {"/Clear gs" + figure, "", "1234"},
		"white on paper":                    {"1 g" + figure, "", "1234"},
		"white in CMYK":                     {"0 0 0 0 k" + figure, "", "1234"},
		"white on a dark fill":              {"0.2 g" + box + "f 1 g" + figure, "1234", ""},
		"white on a round shape":            {"10 190 m 60 260 60 260 110 190 c f 1 g" + figure, "1234", ""},
		"white on a thick line":             {"20 w 10 203 m 110 203 l S 1 g" + figure, "1234", ""},
		"white on strips":                   {strips.String() + "1 g" + figure, "1234", ""},
		"white on a shading":                {"q" + box + "W n /S sh Q 1 g" + figure, "1234", ""},
		"white on a picture":                {fmt.Sprintf(picture, "Photo") + "1 g" + figure, "1234", ""},
		"white on a spot colour":            {"/Spot cs 1 scn" + box + "f 1 g" + figure, "1234", ""},
		"in a full spot colour":             {"/Spot cs 1 scn" + figure, "1234", ""},
		"black on black":                    {box + "f" + figure, "", "1234"},
		"under a white box":                 {figure + "1 g" + box + "f 0 g" + text(20, 200, "5678"), "5678", "1234"},
		"over a white box":                  {"1 g" + box + "f 0 g" + figure, "1234", ""},
		"under a highlight":                 {figure + "/Multiply gs 1 1 0 rg" + box + "f", "1234", ""},
		"under a tint":                      {figure + "/Half gs" + box + "f", "1234", ""},
		"under a pattern":                   {figure + "/Pattern cs /P scn" + box + "f", "1234", ""},
		"inside a frame":                    {figure + box + "11 191 98 28 re f*", "1234", ""},
		"under a picture":                   {figure + fmt.Sprintf(picture, "Photo"), "", "1234"},
		"under a stencil":                   {figure + fmt.Sprintf(picture, "Stencil"), "1234", ""},
		"partly covered":                    {figure + "1 g 31 190 50 30 re f", "12{clipped}", "34"},
		"under a broad white line":          {figure + "1 G 16 w 10 203 m 110 203 l S", "", "1234"},
		"under a dashed line":               {figure + "[9 9] 0 d 16 w 10 203 m 110 203 l S", "1234", ""},
		"under a slanted marker":            {figure + "14 w 1 J 22 201 m 41 205 l S", "", "1234"},
		"under an oval":                     {figure + "10 203 m 10 220 60 220 60 203 c 60 186 10 186 10 203 c f", "", "1234"},
		"beside a triangle":                 {figure + "0 150 m 100 150 l 100 250 l f", "1234", ""},
		"under two patches":                 {figure + "1 g 10 190 100 13 re f 10 203 100 13 re f", "", "1234"},
		"under a black highlighter":         {figure + "/Multiply gs" + box + "f", "", "1234"},
		"under a shaped clip's fill":        {figure + "0 150 m 200 150 l 0 300 l W n" + box + "f", "", "1234"},
		"under the colourant None":          {figure + "/None cs 1 scn" + box + "f", "1234", ""},
		"in the colourant None":             {"/None cs 1 scn" + figure, "", "1234"},
		"under a solid stencil":             {figure + fmt.Sprintf(picture, "Solid"), "", "1234"},
		"under thin strokes":                {figure + "1 G 2 w 10 201 m 60 201 l S 10 203 m 60 203 l S 10 205 m 60 205 l S", "", "1234"},
		"black on black strips":             {"10 200 50 3 re f 10 203 50 3 re f" + figure, "", "1234"},
		"under a scribble":                  {figure + "3 w 10 200 m 60 201 l 10 202 l 60 203 l 10 204 l 60 205 l 10 206 l S", "", "1234"},
		"under a gradient":                  {figure + "q" + box + "W n /Wide sh Q", "", "1234"},
		"beyond a gradient's end":           {figure + "q 0 0 300 300 re W n /Wide sh Q", "1234", ""},
		"under solid tiles":                 {figure + "/Pattern cs /Tiles scn" + box + "f", "", "1234"},
		"a spot colour on itself":           {"/Blue cs 1 scn" + box + "f" + figure, "", "1234"},
		"white on a white tint":             {"q /Half gs 1 g" + box + "f Q 1 g" + figure, "", "1234"},
		"white and multiplied":              {"/Multiply gs 1 g" + figure, "", "1234"},
		"a clip that nothing fills":         {"7 Tr" + figure, "", "1234"},
		"a clip for a picture":              {"7 Tr" + figure + fmt.Sprintf(picture, "Photo"), "1234", ""},
		"overprinted by a figure":           {figure + text(22, 200.8, "9876"), "1234{disputed}|9876{disputed}", ""},
		"struck again in white":             {figure + "1 g" + figure + "0 g" + text(20, 100, "5"), "5", "1234{disputed}|1234{disputed}"},
		"struck again in its ground":        {"0.8 g" + box + "f 0 g" + figure + "0.8 g" + figure, "", "1234{disputed}|1234{disputed}"},
		"struck first in white":             {"1 g" + figure + "0 g" + figure, "1234", "1234"},
		"struck again invisibly":            {figure + "3 Tr" + figure, "1234", "1234"},
		"struck again in a tint":            {figure + "/Half gs 1 g" + figure, "1234", "1234"},
		"outlined and filled in white":      {"1 Tr" + figure + "0 Tr 1 g" + figure, "1234", "1234"},
		"under black squares":               {figure + squares, "■■■", "1234"},
		"on black squares":                  {squares + text(22, 200, "1"), "■■■", "1"},
		"under white squares":               {figure + "1 g" + squares, "", "1234{disputed}|■■■{disputed}"},
		"under tinted squares":              {figure + "/Half gs" + squares, "1234{disputed}|■■■{disputed}", ""},
		"squares under a box":               {squares + "1 g" + box + "f", "", "■■■"},
		"in a clear group":                  {"/Clear gs /Group Do", "", "1234"},
		"in a half-clear group":             {"/Half gs /Group Do", "1234", ""},
		"in a hole of the clip":             {"0 0 300 300 re" + box + "W* n" + figure, "", ""},
		"where a layer is not on":           {"/OC /Unless BDC" + figure + "EMC", "1234", ""},
		"clipped away":                      {"0 0 10 10 re W n" + figure, "", ""},
		"clipped at its end":                {"0 0 31 300 re W n" + figure, "12{clipped}", ""},
		"its sign clipped":                  {"23 0 100 300 re W n" + text(20, 200, "-12"), "12{clipped}", ""},
		"clipped at its thousands":          {"0 0 32 300 re W n" + text(20, 200, "12 345"), "12{clipped}", ""},
		"clipped between words":             {"0 0 38 300 re W n" + text(20, 200, "Net sales"), "Net", ""},
		"shown in two strips":               {"q 0 201.5 300 9 re W n" + text(20, 200, "7.6") + "Q 0 190 300 11.5 re W n" + text(20, 200, "7.6"), "7.6", ""},
		"its point only in the lower strip": {"q 0 201.5 300 9 re W n BT /F 10 Tf 20 200 Td [(7)-278(6)] TJ ET Q 0 190 300 11.5 re W n" + text(20, 200, "7.6"), "7.6", ""},
		"shown in two tiles":                {"q 0 0 31 300 re W n" + figure + "Q 31 0 99 300 re W n" + figure, "1234", ""},
		"in a cell too low for it":          {"0 204 300 20 re W n" + figure + text(60, 200, "Net"), "1234{clipped}", ""},
		"white in a cell too low":           {"0 204 300 20 re W n 1 g" + figure, "", "1234{clipped}"},
		"cut by the foot of the page":       {"0 204 300 96 re W n" + figure, "", ""},
		"after the clip has ended":          {"q 0 0 10 10 re W n Q" + figure, "1234", ""},
		"off the page":                      {text(320, 200, "1234"), "", ""},
		"padded by a white bracket":         {"BT /F 10 Tf 20 200 Td (12) Tj 1 g (\\)) Tj ET", "12", ")"},
		"in a layer that is off":            {"/OC /Off BDC" + figure + "EMC" + text(20, 100, "5"), "5", ""},
		"under a layer that is off":         {figure + "/OC /Off BDC 1 g" + box + "f EMC", "1234", ""},
	} {
		t.Run(name, func(t *testing.T) {
			content := read(t, pdftest.File{
				Content: c.content, Fonts: "/Z<</Subtype/Type1/BaseFont/ZapfDingbats>>", Catalog: "/OCProperties<</OCGs[12 0 R]/D<</OFF[12 0 R]>>>>",
				Resources: "/ExtGState<</Clear<</ca 0>>/Half<</ca 0.5>>/Multiply<</BM/Multiply>>>>/XObject<</Photo 10 0 R/Stencil 11 0 R/Solid 13 0 R/Group 14 0 R>>" +
					"/Properties<</Off 12 0 R/Unless<</OCGs 12 0 R/VE[/Not 12 0 R]>>>>/ColorSpace<</None[/Separation/None/DeviceGray null]/Spot[/Separation/Blue/DeviceCMYK null]" +
					"/Blue[/Separation/Blue/DeviceRGB<</FunctionType 2/N 1/C0[1 1 1]/C1[0 0 1]>>]>>/Shading<</Wide<</ShadingType 2/Coords[10 0 110 0]>>>>/Pattern<</Tiles 15 0 R>>",
				Objects: map[int]string{
					10: stream("/Subtype/Image/Width 1/Height 1/ColorSpace/DeviceGray/BitsPerComponent 8", "a"),
					11: stream("/Subtype/Image/Width 1/Height 1/ImageMask true", "\xff"),
					13: stream("/Subtype/Image/Width 1/Height 1/ImageMask true", "\x00"),
					14: stream("/Subtype/Form/Group<</S/Transparency>>/Resources<</ExtGState<</Full<</ca 1>>>>>>", "/Full gs"+figure),
					15: stream("/PatternType 1/BBox[0 0 4 4]/XStep 4/YStep 4", "0 g 0 0 4 4 re f 1 g 0 0 2 2 re f"),
					12: "<</Type/OCG/Name(Draft)>>",
				},
			})
			if seen, hidden := spelt(content.Page.Words), spelt(content.Hidden); seen != c.seen || hidden != c.hidden {
				t.Errorf("got %q seen and %q hidden, want %q and %q", seen, hidden, c.seen, c.hidden)
			}
		})
	}
}

func TestPaintBecomesRulesFillsAndDrawings(t *testing.T) {
	across := [][4]float64{{10, 99.5, 110, 100.5}}
	for name, c := range map[string]struct {
		content         string
		rules           [][4]float64
		fills, drawings int
	}{
		"a line":                {"10 200 m 110 200 l S", across, 0, 0},
		"a scaled line":         {"10 0 0 10 0 0 cm 0.1 w 1 20 m 11 20 l S", across, 0, 0},
		"a thin rectangle":      {"10 199.5 100 1 re f", across, 0, 0},
		"a mitred edge":         {"10 199.5 m 110 199.5 l 109 200.5 l 11 200.5 l f", across, 0, 0},
		"a stretched pixel":     {"100 0 0 1 10 199.5 cm BI /W 1 /H 1 /IM true ID \x00 EI", across, 0, 0},
		"dots":                  {"10 200 1 1 re f 12 200 1 1 re f 14 200 1 1 re f", [][4]float64{{10, 99, 15, 100}}, 0, 0},
		"a clipped line":        {"10 0 100 300 re W n 0 200 m 300 200 l S", across, 0, 0},
		"a white line":          {"1 G 10 200 m 110 200 l S", nil, 0, 0},
		"a white line on grey":  {"0.8 g 0 150 200 100 re f 1 G 10 200 m 110 200 l S", across, 1, 0},
		"a covered line":        {"10 200 m 110 200 l S 1 g 0 150 200 100 re f", nil, 1, 0},
		"a line between fills":  {"10 200 m 110 200 l S 1 g 0 150 200 50 re f", across, 1, 0},
		"a slanted line":        {"10 10 m 100 100 l S", nil, 0, 1},
		"a pie slice":           {"50 50 m 100 50 l 100 80 80 100 50 100 c f", nil, 0, 1},
		"a frame by difference": {"10 200 50 20 re 11 201 48 18 re f*", [][4]float64{{10, 80, 60, 81}, {10, 81, 11, 99}, {59, 81, 60, 99}, {10, 99, 60, 100}}, 0, 0},
	} {
		t.Run(name, func(t *testing.T) {
			p := read(t, pdftest.File{Content: c.content}).Page
			var rules [][4]float64
			for _, r := range p.Rules {
				rules = append(rules, edges(r.Box))
			}
			if !slices.Equal(rules, c.rules) || len(p.Fills) != c.fills || len(p.Drawings) != c.drawings {
				t.Errorf("got rules %v, fills %v, drawings %v", rules, p.Fills, p.Drawings)
			}
		})
	}
}

func TestBlankPage(t *testing.T) {
	for content, want := range map[string]bool{"": true, "1 g 0 0 300 300 re f": true, text(9, 9, " "): true, text(9, 9, "1"): false} {
		if got := read(t, pdftest.File{Content: content}).Page.Blank; got != want {
			t.Errorf("%q: got blank %v", content, got)
		}
	}
}
