package geometry_test

import (
	"fmt"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/page"
)

// Words from any OCR engine make a page. Only their text and box are needed.
func Example() {
	const pointsPerPixel = 72.0 / 300
	read := []struct {
		text       string
		x, y, w, h float64 // pixels
	}{
		{"Kiln", 200, 300, 80, 42}, {"Fired", 700, 300, 100, 42}, {"Broken", 980, 300, 120, 42},
		{"North", 200, 365, 100, 42}, {"1,204", 700, 365, 100, 42}, {"31", 1060, 365, 40, 42},
		{"South", 200, 430, 100, 42}, {"866", 740, 430, 60, 42}, {"12", 1060, 430, 40, 42},
		{"East", 200, 495, 80, 42}, {"2,450", 700, 495, 100, 42}, {"58", 1060, 495, 40, 42},
	}
	scan := page.Page{Number: 1, Width: 595, Height: 842, Source: page.SourceOCR}
	for _, r := range read {
		scan.Words = append(scan.Words, page.Word{Text: r.text, Scanned: true, Confidence: 0.98, Box: page.Box{
			X0: r.x * pointsPerPixel, Top: r.y * pointsPerPixel, X1: (r.x + r.w) * pointsPerPixel, Bottom: (r.y + r.h) * pointsPerPixel,
		}})
	}

	found := geometry.Tables([]page.Page{scan}, geometry.Options{}).Tables[0]

	for _, row := range found.Grid()[found.HeaderRows:] {
		fmt.Println(row[0].Text, found.Columns[1].Name, row[1].Text)
	}
	// Output:
	// North Fired 1,204
	// South Fired 866
	// East Fired 2,450
}
