package station_test

import (
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/xuri/excelize/v2"

	"github.com/crossfoot/crossfoot/internal/review"
)

// correctTheBlot uploads the blotted scan, and takes it to a reviewed workbook.
// The name is typed where the page asks for one.
func correctTheBlot(b *tab, scan, name string) {
	b.t.Helper()
	b.sees(".empty", "No documents yet")
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#files"), []string{scan}))
	b.sees(".list", "cell")
	b.shoot("inbox")
	b.click("#start")
	if name != "" {
		b.sees("dialog", "Who is reviewing?")
		b.shoot("name")
		b.press(name + kb.Enter)
	}
	b.sees(".names", "Plums")
	b.sees(".names", "Amount")
	b.seesPicture(".frame img")
	b.shoot("quick")

	b.press("967.15" + kb.Enter)
	acceptTheRest(b)
	b.sees("#outcome", "2 checks passed")
	b.sees("#where", "Reviewed")
	b.shoot("finished")
	b.click("#xlsx")
	workbook := must(excelize.OpenFile(b.downloaded("deliveries.xlsx")))
	defer workbook.Close()
	if !slices.ContainsFunc(workbook.GetSheetList(), func(sheet string) bool {
		return slices.ContainsFunc(must(workbook.GetRows(sheet)), func(row []string) bool { return slices.Equal(row, []string{"Plums", "35", "967.15"}) })
	}) {
		b.t.Errorf("the workbook lacks the corrected row")
	}
}

// acceptTheRest confirms whatever else the reader was unsure of.
func acceptTheRest(b *tab) {
	b.t.Helper()
	b.until("the last card", func() bool {
		if b.count("#reading:not([readonly])") > 0 {
			b.press(kb.Enter)
		}
		return b.count("#outcome") > 0
	})
}

func findTheCorrection(b *tab) {
	b.t.Helper()
	b.sees(".list", "Reviewed")
	b.click(".list a")
	b.sees(".cell.corrected", "967.15")
	b.sees("#checks header", "2 passed")
	b.click("#tabs a[href$=history]")
	b.sees(".list ins", "967.15")
	b.seesPicture(".snippet")
	b.sees(".list", "Ada")
	b.shoot("history")
}

func TestACorrectionOutlivesTheServer(t *testing.T) {
	folder := t.TempDir()
	address, stop := startServe(t, folder, "sesame")
	b := openTab(t, address+"?token=sesame")
	correctTheBlot(b, blottedScan(t), "Ada")
	stop()

	address, _ = startServe(t, folder, "sesame")
	b.do(chromedp.Navigate(address))
	findTheCorrection(b)
	id := strings.Split(evaluate[string](b, "location.hash"), "/")[2]
	if _, body := ask("GET", address+"v1/jobs/"+id+"/result?format=csv", nil, "Authorization", "Bearer sesame"); !strings.Contains(body, "Plums,35,967.15") {
		t.Errorf("the API gives %s", body)
	}
}

func TestACorrectionOutlivesTheReviewCommand(t *testing.T) {
	scan, folder := blottedScan(t), t.TempDir()
	address, stop := startReview(t, folder)
	b := openTab(t, address)
	correctTheBlot(b, scan, "")
	stop()

	address, _ = startReview(t, folder, scan)
	b.do(chromedp.Navigate(address))
	findTheCorrection(b)

	out, err := exec.Command(crossfoot, "extract", "--corrections", folder, scan).Output()
	for _, want := range []string{`"status":"reviewed"`, `"text":"967.15"`, `"verdict":"corrected"`} {
		if err != nil || !strings.Contains(string(out), want) {
			t.Errorf("extract gives no %s: %v\n%s", want, err, out)
		}
	}
	plain := exec.Command(crossfoot, "extract", "--corrections", folder, "--no-corrections", scan)
	if _ = plain.Run(); plain.ProcessState.ExitCode() != 3 {
		t.Errorf("without corrections, extract ends with %v", plain.ProcessState)
	}
}

func TestIllegibleUndoAndASecondReviewer(t *testing.T) {
	address, _ := startReview(t, t.TempDir(), blottedScan(t))
	b := openTab(t, address)
	b.click("#start")
	b.seesPicture(".frame img")
	b.press("?")
	b.until("the card to go", func() bool { return !strings.Contains(b.text(".names"), "Plums") })
	b.press(kb.PageUp)
	b.sees(".names", "Plums")
	b.seesPicture(".frame img")

	b.press("907.15")
	doc := onlyDocument(t, address)
	theirs := review.Entry{Action: review.SetText, Place: doc.Cards[0], New: "967.15", By: "Grace"}
	if status, body := doc.post(change{theirs, doc.Seen}); status != 200 {
		t.Fatalf("%d: %s", status, body)
	}
	b.press(kb.Enter)
	b.sees(".toast.bad", "“907.15” was not saved. Grace has just set a cell there to “967.15”")
	acceptTheRest(b)
	b.sees("#outcome", "2 checks passed")
}

const wrongSum = `
Item                          Units      Amount
Rope                             12      310.25
Tar                              40    1,207.50
<script>alert(1)</script>        71       88.10
<img src=x onerror=alert(2)>     25      645.00
Total                           148    2,950.85`

func TestMarkupStaysTextAndAWrongSumIsClosed(t *testing.T) {
	address, _ := startReview(t, t.TempDir(), typedPDF(t, "<b>stores.pdf", wrongSum))
	b := openTab(t, address)
	b.sees(".list .name", "<b>stores.pdf")
	b.click("#start")
	for b.seesPicture(".frame img"); b.count("#reading") > 0; b.seesPicture(".frame img") {
		before := b.text(".progress")
		b.press(kb.Enter)
		b.until("the next card", func() bool { return b.text(".progress") != before })
	}
	b.sees(".why", "the printed total is 2950.85")
	b.shoot("check")
	b.press(kb.Enter + kb.F2)
	b.sees("#checks header", "1 failed")
	b.sees("#cell-3-0", "<script>alert(1)</script>")
	b.sees("#cell-4-0", "<img src=x onerror=alert(2)>")
	if n := b.count("#view script, #grid img, #where b"); n > 0 {
		t.Errorf("the document's text made %d elements", n)
	}

	b.click("#tabs a[href$=review]")
	b.seesPicture(".frame img")
	b.press(kb.Enter, chromedp.ModifierShift)
	b.sees("#where", "Reviewed")

	b.click("#download", "[data-format=report]")
	b.do(chromedp.Navigate("file://" + b.downloaded("_b_stores.report.html")))
	b.sees("table", "<script>alert(1)</script>")
	b.sees(".checks .accepted", "printed that way")
}

func TestDroppedFilesAreRead(t *testing.T) {
	address, _ := startReview(t, t.TempDir())
	b := openTab(t, address)
	x, y := b.at(".drop", 0.5, 0.5)
	files := &input.DragData{Items: []*input.DragDataItem{}, DragOperationsMask: 1, Files: []string{typedPDF(t, "März 100%.pdf", stores), save(t, "empty.pdf", nil)}}
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		must(chromedp.Call(b.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: x, Y: y, Data: files}))
	}
	b.sees(".toast.bad", "empty.pdf was not taken")
	b.until("the list to settle", func() bool { return b.count(".list .badge") == 1 && b.count(".list a") == 1 })
	b.click(".list a", "#download", "[data-format=csv]")
	if csv := must(os.ReadFile(b.downloaded("März 100%.csv"))); !strings.Contains(string(csv), "Tar barrel,40,1207.50") {
		t.Errorf("the download holds %s", csv)
	}
}

func TestAnAuditEstimatesTheErrorRate(t *testing.T) {
	address, _ := startReview(t, t.TempDir(), typedPDF(t, "rain.pdf", `
Station     Rain     Snow
Harbour     41.5      2.5
Ridge       88.1     31.9
Mill        57.3      7.2
Ford        49.8      4.4`))
	b := openTab(t, address)
	b.sees(".list", "Unverified")
	b.click("#tabs a[href$=audit]", "[data-size='8']")
	for left := 8; left > 0; left-- {
		b.sees(".progress strong", strconv.Itoa(left))
		b.seesPicture(".frame img")
		if left%4 == 0 {
			b.press("1.0")
		}
		b.press(kb.Enter)
	}
	b.sees("#sample", "2 of 8")
	b.sees("#rate", "25.0%")
	b.sees("#interval", "7.1% to 59.1%")
	b.shoot("audit")
}
