package station_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/crossfoot/crossfoot/internal/testkit/sample"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func save(t testing.TB, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func typedPDF(t testing.TB, name string, pages ...string) string {
	return save(t, name, sample.PDF(strings.TrimPrefix(strings.Join(pages, "<page>\n"), "\n")))
}

// visits has a row for each of some guests, of whom the first few came on a day that does not exist.
func visits(firstGuest, impossible int) string {
	const heading = "Guest           Arrived         Paid"
	lines := []string{heading}
	for i := range 3*impossible + 6 {
		day := fmt.Sprintf("2023-03-%02d", 1+(i-impossible)*30/(2*impossible+6))
		if i < impossible {
			day = "2023-02-30"
		}
		if i > 0 && i%40 == 0 {
			lines = append(lines, "<page>", heading)
		}
		lines = append(lines, fmt.Sprintf("Guest G%d      %s     %2d.50", firstGuest+i, day, 10+i*37%80))
	}
	return strings.Join(lines, "\n")
}

// blottedScan is a table whose figure 967.15 has lost its 6 and 7 under a blot of ink.
func blottedScan(t testing.TB) string {
	rows := [][]string{
		{"Goods", "Crates", "Amount"},
		{"Apples", "120", "3,024.70"},
		{"Pears", "48", "1,459.20"},
		{"Plums", "35", "967.15"},
		{"Quinces", "16", "851.20"},
		{"Walnuts", "27", "4,117.50"},
		{"Cherries", "64", "2,870.00"},
		{"Total", "310", "13,289.75"},
	}
	sheet := image.NewGray(image.Rect(0, 0, 1500, 1000))
	draw.Draw(sheet, sheet.Rect, image.White, image.Point{}, draw.Src)
	pen := font.Drawer{Dst: sheet, Src: image.Black, Face: must(opentype.NewFace(must(opentype.Parse(goregular.TTF)), &opentype.FaceOptions{Size: 10, DPI: 300}))}
	for row, cells := range rows {
		for col, text := range cells {
			pen.Dot = fixed.P([]int{200, 850, 1280}[col], 220+76*row)
			if col > 0 {
				pen.Dot.X -= pen.MeasureString(text)
			}
			if text == "967.15" {
				blot(sheet, (pen.Dot.X + pen.MeasureString("96")).Round(), pen.Dot.Y.Round()-15)
			}
			pen.DrawString(text)
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, sheet); err != nil {
		t.Fatal(err)
	}
	return save(t, "deliveries.png", file.Bytes())
}

func blot(sheet *image.Gray, x, y int) {
	const wide, high = 25, 19
	for dy := -high; dy <= high; dy++ {
		for dx := -wide; dx <= wide; dx++ {
			if dx*dx*high*high+dy*dy*wide*wide <= wide*wide*high*high {
				sheet.SetGray(x+dx, y+dy, color.Gray{Y: 10})
			}
		}
	}
}
