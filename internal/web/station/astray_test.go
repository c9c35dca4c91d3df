package station_test

// These tests try the ways in which an answer could land on something that was not seen.

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/crossfoot/crossfoot/internal/review"
)

// guestBooks are files with one card each, on the guests G100, G200 and so on.
func guestBooks(t *testing.T, count int) (files []string) {
	for i := 1; i <= count; i++ {
		files = append(files, typedPDF(t, fmt.Sprintf("book %d.pdf", i), visits(100*i, 1)))
	}
	return files
}

// openCards starts the review of all files, and gives the first.
func openCards(t *testing.T, files ...string) (*tab, document) {
	address, _ := startReview(t, t.TempDir(), files...)
	doc := onlyDocument(t, address)
	return openTab(t, address+"#/review"), doc
}

func openOverWire(t *testing.T, page string) (*tab, document, *wire) {
	address, _ := startReview(t, t.TempDir(), typedPDF(t, "stores.pdf", page))
	line := newWire(t, address)
	return openTableAt(t, line.address), onlyDocument(t, address), line
}

func (b *tab) relabel(row int, text string) {
	b.t.Helper()
	b.click(fmt.Sprintf("#cell-%d-0", row))
	b.press(text + kb.Enter)
	b.sees(".cell.corrected", text)
}

// depots adds up both ways, and has one figure with its marks the other way round.
const depots = `
Depot            January      February         March         Total
Ashford         2,408.91     16,968.53      9,885.98     29,263.42
Bristol         9,412.35     19,008.75      1,661.72     30,082.82
Carlisle        3,674.59     12,236.46      6,195.01     22,106.06
Derby           8,979.26     15,713.25      5,951.85     30,644.36
Falkirk         3,201.53     11.984,18      6,115.54     21,301.25
Glasgow         1,297.24     19,763.63      5,087.44     26,148.31
Total          28,973.88     95,674.80     34,897.54    159,546.22`

func TestARefusedAnswerStaysOnItsCard(t *testing.T) {
	b, doc := openCards(t, append([]string{typedPDF(t, "depots.pdf", depots)}, guestBooks(t, 1)...)...)
	b.card("Falkirk")
	for _, typed := range []struct{ text, refusal string }{{"y", "does not read as a figure"}, {"11,934.18", "A check would fail"}} {
		b.press(kb.Escape + typed.text)
		for range 2 {
			b.press(kb.Enter)
			b.card(typed.refusal)
		}
		b.card("Falkirk")
	}
	b.fits()
	b.shoot("refusal")
	if entries := doc.entries(t); len(entries) > 0 {
		t.Fatalf("Enter once more saved %+v", entries)
	}

	// The wrong answer is itself the next question, and not the cells that it shares a check with.
	b.press(kb.Enter, chromedp.ModifierCtrl)
	b.told("A check fails now")
	b.card("Typed by Ada")
	b.sees(".progress strong", "1 card left")
	b.shoot("wrong answer")
	b.press(kb.Tab + "11,984.18" + kb.Enter)
	b.card("Correct 1")
	b.press(kb.Enter)
	b.told("2 checks now pass")
	b.card("G100")
}

func TestADoubleEnterConfirmsOneCard(t *testing.T) {
	address, _ := startReview(t, t.TempDir(), guestBooks(t, 3)...)
	settled(t, address)
	line := newWire(t, address)
	b := openTab(t, line.address+"#/review")
	b.card("G100")
	// One more Enter comes while the answer is under way, and one just as the next picture has been drawn.
	evaluate[bool](b, `!addEventListener.call(document, "load", () => setTimeout(() =>
		reading.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }))), { capture: true, once: true })`)
	line.holding(func() { b.press(kb.Enter + kb.Enter) })
	b.card("G200")
	b.sees(".progress", "1 settled")
}

func TestAColleagueSwapsNoCard(t *testing.T) {
	b, doc := openCards(t, guestBooks(t, 2)...)
	b.do(chromedp.Navigate(strings.Replace(doc.address, "station/documents", "#/d", 1) + "/review"))
	b.sees("#where", "book 1")
	b.card("G100")
	b.press("2023-02")
	doc.byGrace(t, review.SetText, 1, 1, "2023-02-28")
	b.sees("#where", "Reviewed")
	b.press("-20" + kb.Enter)
	b.card("“2023-02-20” was not saved. Grace has just set a cell there to “2023-02-28”")
	b.click("#anyway")
	b.sees(".notice", "Nothing left to review")
	if got := review.CellAt(doc.firstTable(t), 1, 1); got.Text != "2023-02-20" {
		t.Errorf("the cell is %+v", got)
	}
}

func TestAColleagueMovesNoSelection(t *testing.T) {
	b, doc, _ := openOverWire(t, stores)
	b.click("#cell-3-0")
	doc.byGrace(t, review.InsertRowAbove, 1, 0, "")
	b.seesRow(1, "||")
	b.sees(".cell[aria-selected=true]", "Nail keg")

	b.press("Nail")
	doc.byGrace(t, review.DeleteRow, 2, 0, "")
	b.sees("#where", "Check failed")
	b.press(" box" + kb.Enter)
	b.saveAnyway("Grace has just changed this table")
	b.seesRow(3, "Nail box|71|88.10")
	b.seesRow(4, "Sail cloth|25|645.00")
}

func TestALoadingTableTakesBackNoClick(t *testing.T) {
	b, doc, _ := openOverWire(t, stores)
	// A click changes the address first, and the router hears of it after the table has loaded again.
	evaluate[bool](b, `!history.pushState(null, "", document.querySelector("#tabs a[href$=history]").href)`)
	doc.byGrace(t, review.SetText, 1, 0, "Hemp")
	b.sees("#cell-1-0", "Hemp")
	evaluate[bool](b, `dispatchEvent(new Event("hashchange"))`)
	b.sees("#tabs [aria-current]", "History")
}

func TestADoubleClickActsOnce(t *testing.T) {
	b, doc, _ := openOverWire(t, `
Item        North     South     Total
Rope           12       310       322
Tar            40       207       947
Nails          71        88       159
Sails          25       645       670
Oars           33       152       185
Hooks          58       419       437
Lamps          14       263       277
Flags          96       531       627`)
	b.doubleClick("#checks .accept", func() { b.sees("#checks header", "1 failed, 1 accepted") })
	b.relabel(1, "Hemp")
	b.relabel(2, "Pitch")
	b.doubleClick("#undo", func() { b.sees("#cell-2-0", "Tar") })
	b.click("#tabs a[href$=history]")
	b.doubleClick(".list button", func() { b.sees(".list", "Undid change 4") })
	b.click("#tabs a[href$=table]")
	b.sees("#cell-2-0", "Pitch")
	if entries := doc.entries(t); len(entries) != 5 {
		t.Errorf("the log is %+v", entries)
	}
}

func TestAFailedUndoIsTriedAgain(t *testing.T) {
	b, doc, line := openOverWire(t, stores)
	b.relabel(1, "Hemp")
	b.relabel(2, "Pitch")
	for _, fault := range []interface{ Store(bool) }{&line.cut, &line.deaf} {
		fault.Store(true)
		b.click("#undo")
		b.told("The undo was not made")
		fault.Store(false)
		b.click("#undo")
		b.told("Undone: “Pitch”")
		b.sees("#cell-2-0", "Tar barrel")
		b.sees("#cell-1-0", "Hemp")
		b.click("#redo")
		b.sees("#cell-2-0", "Pitch")
	}

	// An answer that arrived unbeknown to the tab is still its last one.
	line.deaf.Store(true)
	b.click("#cell-3-0")
	b.press("Bolts" + kb.Enter)
	b.sees(".toast.bad", "“Bolts” was not saved")
	line.deaf.Store(false)
	b.click("#undo")
	b.told("Undone: “Bolts”")
	if got := doc.firstTable(t); review.CellAt(got, 3, 0).Text != "Nail keg" || review.CellAt(got, 2, 0).Text != "Pitch" {
		t.Errorf("the log is %+v", doc.entries(t))
	}
}

func TestADownloadHasWhatTheGridShows(t *testing.T) {
	b, _, line := openOverWire(t, stores)
	line.holding(func() {
		b.click("#cell-1-0")
		b.press("Hemp" + kb.Enter + "Pitch")
		b.click("#download", "[data-format=csv]")
	})
	if csv := string(must(os.ReadFile(b.downloaded("stores.csv")))); !strings.Contains(csv, "Hemp,12") || !strings.Contains(csv, "Pitch,40") {
		t.Errorf("the download holds %s", csv)
	}
}

func TestTypingGoesWhereItIsMeantTo(t *testing.T) {
	b, _, line := openOverWire(t, stores)
	line.holding(func() {
		b.click("#cell-2-0", "#row-menu", "[data-action=insert_row_below]")
		b.press("Oil x" + kb.Backspace + "can" + kb.Tab + "0")
	})
	b.sees(".editor", "0")
	b.press(kb.Enter)
	b.seesRow(3, "Oil can|0|")
	b.seesRow(2, "Tar barrel|40|1,207.50")

	b.sees(".cell.corrected", "Oil can|0")
	b.click("#checks .says")
	b.press("148.0")
	b.sees(".editor", "148.0")
}

func TestAFailedCheckDoesNotVanishUnasked(t *testing.T) {
	b, doc, _ := openOverWire(t, wrongSum)
	b.click("#cell-5-2")
	b.press(kb.Delete + kb.Enter)
	b.sees(".toast.bad", "A failed check would no longer be made")
	b.sees("#cell-5-2", "2,950.85")
	b.click(".toast.bad .quiet", "#cell-1-0", "#row-menu", "[data-action=merge_rows]")
	b.sees(".toast.bad", "A failed check would no longer be made")
	b.shoot("caution")
	if entries := doc.entries(t); len(entries) > 0 {
		t.Errorf("the log is %+v", entries)
	}
}
