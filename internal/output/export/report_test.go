package export

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"image"
	"image/png"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/crossfoot/crossfoot/internal/testkit/sample"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

// readReport gives a report's text and its pictures, and fails on anything in it
// that would run or be fetched.
func readReport(t *testing.T, pictures Pictures) (text string, crops []image.Image) {
	t.Helper()
	doc := sample.Document("<i>.pdf", sample.Table("Goods|Amount\n===\n<script>x</script>|907.15?\nPears|459.20\n[total]Total|1,426.35"))
	doc.Pages[0].Width, doc.Pages[0].Height = 360, 360
	first := &doc.Tables[0]
	first.Cells[3].BBox, first.Cells[5].BBox = page.Box{X0: 100, Top: 100, X1: 160, Bottom: 112}, page.Box{X0: 100, Top: 250, X1: 160, Bottom: 262}
	first.Cells[5].Review = &table.Review{Verdict: table.Corrected, Was: "469.20", By: `Ada "><script>`, At: "2026-03-04T10:00:00Z"}
	first.Checks = []table.Check{{Status: table.Failed, Message: "Amount: rows 1-2 add up to 1366.35"}}
	var out bytes.Buffer
	if _, err := Write(t.Context(), &out, doc, Report, Options{}, pictures); err != nil {
		t.Fatal(err)
	}
	root, err := html.Parse(&out)
	if err != nil {
		t.Fatal(err)
	}
	for node := range root.Descendants() {
		if node.Type == html.TextNode {
			text += node.Data + "\n"
		} else if node.Data == "script" || node.Data == "link" {
			t.Errorf("the report has a %s", node.Data)
		}
		for _, a := range node.Attr {
			if a.Key == "src" {
				picture, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(strings.TrimPrefix(a.Val, "data:image/png;base64,"))))
				if err != nil {
					t.Fatalf("%.40s: %v", a.Val, err)
				}
				crops = append(crops, picture)
			}
		}
	}
	return text, crops
}

func TestReportHoldsTablesChecksAndCrops(t *testing.T) {
	drawn := 0
	text, crops := readReport(t, func(context.Context, int, float64) (*image.Gray, error) {
		drawn++
		// The upper half of the page is black, and the lower white.
		picture := image.NewGray(image.Rect(0, 0, 1000, 1000))
		copy(picture.Pix[500_000:], bytes.Repeat([]byte{255}, 500_000))
		return picture, nil
	})
	for _, want := range []string{"<i>.pdf", "<script>x</script>", "1,426.35", "add up to 1366.35", "It was read in two different ways.", "on 2026-03-04. It was read as “469.20”"} {
		if !strings.Contains(text, want) {
			t.Errorf("the report lacks %s", want)
		}
	}
	if len(crops) != 2 || drawn != 1 {
		t.Fatalf("%d crops from %d drawings of the page", len(crops), drawn)
	}
	for i, want := range []uint32{0, 0xffff} {
		if grey, _, _, _ := crops[i].At(20, 20).RGBA(); grey != want {
			t.Errorf("crop %d is of the wrong place", i)
		}
	}
}

func TestReportSaysWhenItHasNoCrops(t *testing.T) {
	broken := func(context.Context, int, float64) (*image.Gray, error) { return nil, errors.New("no renderer") }
	for _, pictures := range []Pictures{nil, broken} {
		if text, crops := readReport(t, pictures); len(crops) > 0 || !strings.Contains(text, "No picture could be included for 2 cells") {
			t.Errorf("%d crops, and the text\n%s", len(crops), text)
		}
	}
}
