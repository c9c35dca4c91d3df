package station_test

import (
	"archive/zip"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func (b *tab) drop(files ...string) {
	b.t.Helper()
	x, y := b.at(".drop", 0.5, 0.5)
	data := &input.DragData{Items: []*input.DragDataItem{}, DragOperationsMask: 1, Files: files}
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		must(chromedp.Call(b.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: x, Y: y, Data: data}))
	}
}

func TestABatchFromItsDropToItsResults(t *testing.T) {
	for name, start := range map[string]func(*testing.T) (string, func()){
		"review": func(t *testing.T) (string, func()) { return startReview(t, t.TempDir()) },
		"serve":  func(t *testing.T) (string, func()) { return startServe(t, t.TempDir(), "") },
	} {
		t.Run(name, func(t *testing.T) {
			address, _ := start(t)
			submit(t, address, "other", guestBooks(t, 1)...)
			b := openTab(t, address)
			b.sees(".list", "book 1.pdf")
			evaluate[bool](b, "!batch.focus()")
			b.press(kb.End)
			b.sees("dialog", "new batch")
			b.press("Box 7 & 8" + kb.Enter)
			b.sees(".empty", "No documents yet")

			b.drop(typedPDF(t, "März 100%.pdf", stores), typedPDF(t, "wrong.pdf", wrongSum), save(t, "empty.pdf", nil), save(t, "torn.pdf", []byte("%PDF-1.7\nand no more")))
			b.sees(".toast.bad", "empty.pdf was not taken")
			b.click(".toast.bad button")
			for count, want := range map[string]string{"found": "4", "skipped": "1", "failed": "1", "verified": "1", "to_review": "1"} {
				b.sees("[data-count="+count+"] strong", want)
			}
			b.drop(typedPDF(t, "copy.pdf", stores))
			b.told("copy.pdf is already here as März 100%.pdf")
			b.sees(".again", "Also copy.pdf")
			b.click(".skips summary")
			b.sees(".skips li", "empty.pdf")
			b.shoot("batch")

			b.click("#download", "[data-format=csv]")
			archive := must(zip.OpenReader(b.downloaded("Box 7 _ 8.zip")))
			defer archive.Close()
			if _, err := archive.Open("wrong.csv"); err != nil {
				t.Error(err)
			}
			b.click("#download", "[data-format=long]")
			if csv := string(must(os.ReadFile(b.downloaded("Box 7 _ 8.long.csv")))); !strings.Contains(csv, "Tar barrel") || strings.Contains(csv, "G100") {
				t.Errorf("the combined result holds %s", csv)
			}

			b.click("[data-focus='Not read']")
			b.until("the failed file alone", func() bool { return b.text(".list .name") == "torn.pdf" })
			b.click(".retry")
			b.until("the second failure", func() bool { return b.count(".retry:enabled") == 1 })
			b.sees(".list", "Not read")
			b.click(".remove", "dialog .primary")
			b.sees("[data-count=failed] strong", "0")
		})
	}
}

func TestTheInboxIsPagedAndSearched(t *testing.T) {
	var files []string
	for i := range 53 {
		files = append(files, typedPDF(t, fmt.Sprintf("sheet %02d.pdf", i), fmt.Sprint("Note ", i)))
	}
	address, _ := startReview(t, t.TempDir(), files...)
	settled(t, address)
	b := openTab(t, address)
	b.sees("[data-count=found] strong", "53")
	evaluate[bool](b, "!next.scrollIntoView()")
	b.click("#next")
	b.until("the second page", func() bool { return b.count(".list .name") == 3 })
	b.click("[type=search]")
	b.press("SHEET 07")
	b.until("one document", func() bool { return b.text(".list .name") == "sheet 07.pdf" })
	if audit := get[struct{ Documents int }](t, address+"station/audit"); audit.Documents != 53 {
		t.Errorf("the audit draws from %d documents", audit.Documents)
	}
}
