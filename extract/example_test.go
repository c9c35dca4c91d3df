package extract_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/crossfoot/crossfoot/extract"
	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/reconcile"
	"github.com/crossfoot/crossfoot/table"
)

func ExampleRead() {
	file, err := os.Open("../testdata/demo-scan.pdf")
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()

	doc, err := extract.Read(context.Background(), file, extract.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(doc.Status)
	deliveries := doc.Tables[0]
	for row, cells := range deliveries.Grid() {
		if deliveries.Rows[row].Kind == table.Total {
			fmt.Println(cells[3].Text, "is", cells[3].Value)
		}
	}
	// Output:
	// verified
	// 13,289.75 is 13289.75
}

func ExampleFile() {
	opts := extract.Options{Pages: "1", Reconcile: reconcile.Options{ExpectRows: new(5)}}
	doc, err := extract.File(context.Background(), "../testdata/torque.pdf", opts)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(doc.Status)
	for _, check := range doc.Tables[0].Checks {
		if check.Status == table.Failed {
			fmt.Println("expected", check.Printed, "rows and found", check.Computed)
		}
	}
	// Output:
	// needs_review
	// expected 5 rows and found 4
}

// Words from another OCR engine need only geometry and reconcile, and no cgo.
func Example_ownWords() {
	scan := page.Page{Number: 1, Source: page.SourceOCR, Width: 595, Height: 842}
	for row, texts := range [][]string{
		{"Fund", "Grants", "Gifts"}, {"Roof", "1,200", "4,315"}, {"Organ", "2,750", "1,180"}, {"Bells", "3,125", "2,090"}, {"Total", "7,075", "7,585"},
	} {
		for col, text := range texts {
			x, y := 72+100*float64(col), 100+16*float64(row)
			box := page.Box{X0: x, Top: y, X1: x + 6*float64(len(text)), Bottom: y + 10}
			scan.Words = append(scan.Words, page.Word{Text: text, Box: box, Scanned: true, Confidence: 0.99})
		}
	}
	doc := geometry.Tables([]page.Page{scan}, geometry.Options{})
	reconcile.Document(&doc, reconcile.Options{})
	fmt.Println(doc.Status, len(doc.Tables[0].Checks))
	// Output: verified 2
}
