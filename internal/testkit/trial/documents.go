package main

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"strings"
	"time"

	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/internal/source/pdf/pdftest"
	"github.com/crossfoot/crossfoot/internal/source/raster"
	"github.com/crossfoot/crossfoot/internal/testkit/sample"
)

const (
	scanDPI = 300
	// fullPage is how many rows of a ledger fill a page.
	fullPage = 40
)

// ledger types one table that runs over the pages, under a repeated header and down to a total.
func ledger(pages, rows int) []byte {
	goods := strings.Fields("Apples Pears Plums Quinces Walnuts Cherries Figs")
	var text strings.Builder
	line := func(label string, crates, cents int) {
		fmt.Fprintf(&text, "%-16s %9d %12d.%02d\n", label, crates, cents/100, cents%100)
	}
	allCrates, allCents := 0, 0
	for row := range pages * rows {
		if row%rows == 0 && row > 0 {
			text.WriteString("<page>\n")
		}
		if row%rows == 0 {
			fmt.Fprintf(&text, "%-16s %9s %15s\n", "Goods", "Crates", "Amount")
		}
		crates, cents := 11+row*row%883, 1000+(row+3)*(row+7)*7919%899_981
		line(goods[row%len(goods)], crates, cents)
		allCrates, allCents = allCrates+crates, allCents+cents
	}
	line("Total", allCrates, allCents)
	return sample.PDF(text.String())
}

// statement types an account that goes on over the pages, with a running balance.
func statement(pages int) []byte {
	const layout = "%-12s %-15s %14s %14s %13s\n"
	payees := []string{"Harbour Dues", "Wages", "Coal Merchant", "Rent", "Orchard Sales", "Market Stall", "Carriage"}
	amount := func(cents int) string { return fmt.Sprintf("%d.%02d", cents/100, cents%100) }
	var text strings.Builder
	balance, allOut, allIn := 100_000_000, 0, 0
	for row := range pages * fullPage {
		if row%fullPage == 0 && row > 0 {
			text.WriteString("<page>\n")
		}
		if row%fullPage == 0 {
			fmt.Fprintf(&text, layout, "Date", "Details", "Paid out", "Paid in", "Balance")
		}
		cents, out, in := 1000+(row+3)*(row+7)*7919%89_981, "", ""
		if row%2 == 0 {
			out, balance, allOut = amount(cents), balance-cents, allOut+cents
		} else {
			in, balance, allIn = amount(cents), balance+cents, allIn+cents
		}
		day := time.Date(2001, 1, 1+row/fullPage, 0, 0, 0, 0, time.UTC)
		fmt.Fprintf(&text, layout, day.Format(time.DateOnly), payees[row%len(payees)], out, in, amount(balance))
	}
	fmt.Fprintf(&text, layout, "", "Total", amount(allOut), amount(allIn), "")
	return sample.PDF(text.String())
}

// grid sets one table of ten columns on a page as long as it needs.
func grid(words int) []byte {
	const columns, pitch = 10, 14
	height := pitch * (words/columns + 4)
	var content strings.Builder
	for i := range words {
		text := fmt.Sprintf("%d.%02d", 100+i*i%887, i*37%100)
		if i < columns || i%columns == 0 {
			text = fmt.Sprintf("Lot%d", i)
		}
		content.WriteString(pdftest.Text(float64(20+70*(i%columns)), float64(height-pitch*(2+i/columns)), text))
	}
	return pdftest.File{Content: content.String(), Page: fmt.Sprintf("/MediaBox[0 0 740 %d]", height)}.Bytes()
}

// scan makes an image-only PDF whose every page has its own copy of a JPEG of a ledger
// page. The paper is A4, or if trimmed no larger than the table.
func scan(pages, rows int, trimmed bool) ([]byte, error) {
	typed, err := raster.OpenPDF(ledger(1, rows), nil, limit.Limits{})
	if err != nil {
		return nil, err
	}
	defer typed.Close()
	paper, err := typed.Measure(1)
	if err != nil {
		return nil, err
	}
	picture, err := typed.Render(paper, scanDPI)
	if err != nil {
		return nil, err
	}
	part := picture.Pixels.Rect
	if trimmed {
		part = image.Rect(30*scanDPI/72, 42*scanDPI/72, 300*scanDPI/72, (86+14*rows)*scanDPI/72)
	}
	var photo bytes.Buffer
	if err := jpeg.Encode(&photo, picture.Pixels.SubImage(part), nil); err != nil {
		return nil, err
	}
	width, height := float64(part.Dx())*72/scanDPI, float64(part.Dy())*72/scanDPI
	file := pdftest.File{Content: fmt.Sprintf("%g 0 0 %g 0 0 cm /I Do", width, height), Objects: map[int]string{}}
	stream := pdftest.Stream(fmt.Sprintf("/Subtype/Image/Width %d/Height %d/ColorSpace/DeviceGray/BitsPerComponent 8/Filter/DCTDecode", part.Dx(), part.Dy()), photo.String())
	var kids strings.Builder
	for n := 10; n < 10+2*pages; n += 2 {
		file.Objects[n], file.Objects[n+1] = fmt.Sprintf("<</Type/Page/Parent 2 0 R/Contents 4 0 R/Resources<</XObject<</I %d 0 R>>>>>>", n+1), stream
		fmt.Fprintf(&kids, "%d 0 R ", n)
	}
	file.Objects[2] = fmt.Sprintf("<</Type/Pages/Count %d/MediaBox[0 0 %g %g]/Kids[%s]>>", pages, width, height, &kids)
	return file.Bytes(), nil
}
