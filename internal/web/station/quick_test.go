package station_test

import (
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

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
	b.card("Plums")
	b.sees(".names", "Amount")
	b.fits()
	b.shoot("quick")

	b.press("967.15" + kb.Enter)
	acceptTheRest(b)
	b.shoot("batch finished")
	b.click(".notice a", ".list a")
	b.sees(".cell.corrected", "967.15")
	b.click("#tabs a[href$=review]")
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
		if b.count(".card.ready[aria-busy=false]") > 0 {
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
	b.click(".list a")
	b.until("the check's card", func() bool {
		if b.count(".card.ready[aria-busy=false] #reading") > 0 {
			b.press(kb.Enter)
		}
		return b.count(".card.ready #close") > 0
	})
	b.sees(".why", "the printed total is 2950.85")
	b.shoot("check")
	b.press(kb.Enter)
	b.card("Printed that way")
	b.press(kb.F2)
	b.sees("#checks header", "1 failed")
	b.sees("#cell-3-0", "<script>alert(1)</script>")
	b.sees("#cell-4-0", "<img src=x onerror=alert(2)>")
	if n := b.count("#view script, #grid img, #where b"); n > 0 {
		t.Errorf("the document's text made %d elements", n)
	}

	b.click("#tabs a[href$=review]")
	b.card("Printed that way")
	b.press(kb.Enter, chromedp.ModifierShift)
	b.sees("#where", "Reviewed")

	b.click("#download", "[data-format=report]")
	b.do(chromedp.Navigate("file://" + b.downloaded("_b_stores.report.html")))
	b.sees("table", "<script>alert(1)</script>")
	b.sees(".checks .accepted", "printed that way")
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
		b.card("")
		if left == 8 {
			b.fits()
			b.press("y" + kb.Enter + kb.Enter)
			b.card("does not read as a figure")
			b.press(kb.Escape)
		}
		if left%4 == 0 {
			b.press("1.0")
		}
		b.press(kb.Enter)
	}
	b.sees("#sample", "2 of 8")
	b.sees("#rate", "25.0%")
	b.sees("#interval", "7.1% to 59.1%")
	b.shoot("audit")
	b.do(chromedp.Reload())
	b.sees("#sample", "2 of 8")
}

func TestAMisprintIsClosedInTwoAnswers(t *testing.T) {
	b, _ := openCards(t, "testdata/misprint.png")
	b.card("5,831.07")
	b.fits()
	b.shoot("culprit")
	b.press(kb.Enter)
	b.card("Printed that way")
	b.fits()
	b.shoot("closing")
	b.press(kb.Enter, chromedp.ModifierShift)
	b.sees(".notice", "Nothing left to review")
}

func TestLikeDoubtsAreSettledOnOneSheet(t *testing.T) {
	b, doc := openCards(t, typedPDF(t, "visits.pdf", visits(100, 24)))
	b.card("These 24 all read as “2023-02-30”")
	b.fits()
	b.press("y")
	b.click(".tile:nth-child(3)")
	b.press("2023-02-20")
	b.shoot("sheet")
	b.press(kb.Enter)
	b.card("Correct 1, accept 23")
	if entries := doc.entries(t); len(entries) > 0 {
		t.Fatalf("Enter in a box settled the sheet: %+v", entries)
	}
	b.press(kb.Enter)
	b.sees(".notice", "Nothing left to review")
	if got := doc.firstTable(t); review.CellAt(got, 3, 1).Text != "2023-02-20" || review.CellAt(got, 4, 1).Text != "2023-02-30" || len(doc.entries(t)) != 1 {
		t.Errorf("the log is %+v", doc.entries(t))
	}

	b.press(kb.PageUp)
	b.card("Accept all 24")
	b.press(kb.Tab + "2023-02-28")
	b.press("d", chromedp.ModifierCtrl)
	b.sees("#accept", "Correct 24")
}

func TestATablesFlagIsClosedOnPurposeOnly(t *testing.T) {
	b, doc := openCards(t, typedPDF(t, "days.pdf", `
Guest        Arrived        Paid
Anna         03/04/2023    12.50
Berta        01/02/2023    47.50
Carl         11/06/2023    84.50
Dora         05/09/2023    21.50`))
	b.card("whether the day or the month comes first")
	b.fits()
	b.shoot("flag")
	if said := b.text(".why"); strings.Contains(said, "--") {
		t.Errorf("the clerk is told: %s", said)
	}
	b.press(kb.Enter + kb.F2)
	b.sees("#checks", "whether the day or the month comes first")
	b.click("#tabs a[href$=review]")
	b.card("I have looked into it")
	b.press(kb.Enter, chromedp.ModifierShift)
	b.sees("#where", "Reviewed")
	if entries := doc.entries(t); len(entries) != 1 {
		t.Errorf("the log is %+v", entries)
	}
}
