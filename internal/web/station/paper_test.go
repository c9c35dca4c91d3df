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
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func save(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// typedPDF sets each page's lines in 10-point Courier from (60, 80), 16 points
// apart, so a character is 6 points wide.
func typedPDF(t *testing.T, name string, pages ...string) string {
	objects := []string{"<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Courier>>"}
	var kids string
	for _, text := range pages {
		content := "BT /F 10 Tf 16 TL 60 778 Td\n"
		for line := range strings.Lines(strings.Trim(text, "\n")) {
			content += fmt.Sprintf("<%x>'\n", strings.TrimSuffix(line, "\n"))
		}
		kids += fmt.Sprintf("%d 0 R ", len(objects)+1)
		objects = append(objects,
			fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>>", len(objects)+2),
			fmt.Sprintf("<</Length %d>>\nstream\n%sET\nendstream", len(content)+2, content))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Kids[%s]/Count %d>>", kids, len(pages))
	file, index := bytes.NewBufferString("%PDF-1.4\n"), "0000000000 65535 f \n"
	for i, object := range objects {
		index += fmt.Sprintf("%010d 00000 n \n", file.Len())
		fmt.Fprintf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	fmt.Fprintf(file, "xref\n0 %d\n%strailer\n<</Size %[1]d/Root 1 0 R>>\nstartxref\n%[3]d\n%%%%EOF\n", len(objects)+1, index, file.Len())
	return save(t, name, file.Bytes())
}

// blottedScan is a table whose figure 967.15 has lost its 6 under a blot of ink.
func blottedScan(t *testing.T) string {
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
				blot(sheet, (pen.Dot.X + pen.MeasureString("9")*3/2).Round(), pen.Dot.Y.Round()-15)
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
	const wide, high = 12, 18
	for dy := -high; dy <= high; dy++ {
		for dx := -wide; dx <= wide; dx++ {
			if dx*dx*high*high+dy*dy*wide*wide <= wide*wide*high*high {
				sheet.SetGray(x+dx, y+dy, color.Gray{Y: 10})
			}
		}
	}
}
