package pdf

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/internal/source/pdf/pdftest"
	"github.com/crossfoot/crossfoot/page"
)

var kilns = []string{"Kiln", "Spring", "Autumn", "Gas", "-214", "380", "Wood", "127", "-659", "Coal", "903", "441"}

// gridOf spells a ruled table of three columns, with rows 16 points high.
func gridOf(font string, cells []string) string {
	var content strings.Builder
	for i, cell := range cells {
		fmt.Fprintf(&content, "%d %d 70 16 re S BT /%s 10 Tf %d %d Td (%s) Tj ET ", 20+i%3*70, 250-i/3*16, font, 25+i%3*70, 254-i/3*16, cell)
	}
	return content.String()
}

func TestMisleadingPaintAndMetricsMoveNoCell(t *testing.T) {
	for name, f := range map[string]pdftest.File{
		"negatives struck through": {Content: gridOf("F", kilns) + "0.5 w 95 242 m 115 242 l S 165 226 m 185 226 l S"},
		"an ascent and a descent a row too low": {
			Content: gridOf("Low", kilns), Fonts: "/Low 10 0 R",
			Objects: map[int]string{
				10: "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding/FontDescriptor 11 0 R>>",
				11: "<</Type/FontDescriptor/FontName/Helvetica/Flags 32/Ascent -700/Descent -1700/FontBBox[0 -1700 1000 -700]>>",
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, found := range geometry.Tables([]page.Page{read(t, f).Page}, geometry.Options{}).Tables {
				for _, cell := range found.Cells {
					got = append(got, cell.Text)
				}
			}
			if !slices.Equal(got, kilns) {
				t.Errorf("got cells %q, want %q", got, kilns)
			}
		})
	}
}
