package station_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const stores = `
Item             Units      Amount
Rope coil           12      310.25
Tar barrel          40    1,207.50
Nail keg            71       88.10
Sail cloth          25      645.00
Total              148    2,250.85`

func openTable(t *testing.T, pages ...string) *tab {
	address, _ := startReview(t, t.TempDir(), typedPDF(t, "stores.pdf", pages...))
	return openTableAt(t, address)
}

func openTableAt(t *testing.T, address string) *tab {
	b := openTab(t, address+"#/d/"+settled(t, address)[0].ID+"/table")
	b.seesPicture("#paper img")
	b.sees("#cell-0-0", "")
	return b
}

// onPage gives the point of the screen where a character of a typedPDF is.
func (b *tab) onPage(line, character float64) (x, y float64) {
	return b.at("#paper", (40+6*character)/595, (57+14*line)/842)
}

func (b *tab) seesRow(row int, want string) {
	b.t.Helper()
	b.until(fmt.Sprintf("row %d to be %s", row, want), func() bool { return b.text(fmt.Sprintf("[id^=cell-%d-]", row)) == want })
}

func (b *tab) saveAnyway(warning string) {
	b.t.Helper()
	b.sees(".toast.bad", warning)
	b.click(".toast.bad .act")
}

func TestSelectionAndChecksAreLinkedToThePage(t *testing.T) {
	b := openTable(t, stores)
	b.do(chromedp.MouseClickXY(b.onPage(2, 30)))
	b.sees(".cell[aria-selected=true]", "1,207.50")
	b.press(kb.ArrowDown)
	_, want := b.onPage(3, 30)
	if _, got := b.at(".marks .selected", 0.5, 0.5); got < want-4 || got > want+4 {
		t.Errorf("the page marks y = %.0f for the cell at %.0f", got, want)
	}

	b.press("9B.10" + kb.Enter)
	b.sees(".toast.bad", "does not read as a figure")
	b.seesRow(3, "Nail keg|71|88.10")
	b.saveAnyway("“9B.10” was not saved")
	b.sees(".cell.corrected", "9B.10")
	b.click("#undo")
	b.seesRow(3, "Nail keg|71|88.10")

	b.click("#cell-3-2")
	b.press("98.10" + kb.Enter)
	b.saveAnyway("A check would fail")
	b.sees("#checks header", "1 failed, 1 passed")
	b.click("#checks [data-status=failed] .says")
	if got := b.text(".cell.lit"); got != "310.25|1,207.50|98.10|645.00|2,250.85" || b.count(".marks .lit") != 5 {
		t.Errorf("the check lights up %s", got)
	}
	narrow, _ := b.at("#paper", 1, 0)
	b.click("[aria-label='Zoom in']")
	if wide, _ := b.at("#paper", 1, 0); wide <= narrow {
		t.Errorf("zooming took the page's edge from %.0f to %.0f", narrow, wide)
	}
	b.shoot("table")
	b.click("#checks .accept")
	b.sees("#checks header", "1 accepted")
	b.click("#undo")
	b.sees("#checks header", "1 failed")
	b.click("#undo")
	b.sees("#checks header", "2 passed")
	b.sees("#where", "Verified")
}

func TestRowsColumnsAndTablesAreReshaped(t *testing.T) {
	b := openTable(t, stores)
	b.click("#cell-3-0", "#row-menu")
	b.shoot("menu")
	b.click("[data-action=delete_row]")
	b.sees("#checks header", "failed")
	b.click("#row-menu", "[data-action=insert_row_above]")
	b.seesRow(3, "||")
	b.press("Nail keg" + kb.Tab + "71" + kb.Tab + "88.10" + kb.Enter)
	b.seesRow(3, "Nail keg|71|88.10")
	b.sees("#checks header", "2 passed")

	b.click("#cell-1-1", "#column-menu", "[data-action=merge_columns]")
	b.saveAnyway("would end 2 checks")
	b.seesRow(1, "Rope coil|12 310.25")
	b.click("#column-menu", "[data-action=split_column]")
	b.do(chromedp.MouseClickXY(b.onPage(1, 24)))
	b.shoot("split")
	b.press(kb.Enter)
	b.seesRow(1, "Rope coil|12|310.25")
	b.sees("#checks header", "2 passed")

	b.click("#cell-1-0", "#row-menu", "[data-action=merge_rows]")
	b.saveAnyway("would end 2 checks")
	b.seesRow(1, "Rope coil Tar barrel|12 40|310.25 1,207.50")
	b.click("#row-menu", "[data-kind=header]")
	b.sees(".grid .head", "Item: Rope coil Tar barrel")

	b.click("#table-menu", "[data-action=discard_table]")
	b.sees(".side", "No tables here")
	b.click("#draw")
	fromX, fromY := b.onPage(-1, -2)
	toX, toY := b.onPage(6, 37)
	b.do(chromedp.DragAndDropXY(fromX, fromY, toX, toY))
	b.seesRow(2, "Tar barrel|40|1,207.50")
	b.sees("#checks header", "2 passed")
	b.sees("#where", "Reviewed")
}

// ledger has rows rows of a running balance, 40 to a page.
func ledger(rows int) (pages []string) {
	var page strings.Builder
	balance := 0
	for row := 1; row <= rows; row++ {
		if page.Len() == 0 {
			page.WriteString("Entry       Details             Amount       Balance\n")
		}
		amount := 1000 + row*7919%90000
		balance += amount
		fmt.Fprintf(&page, "E-%04d      Sale of goods   %10.2f    %10.2f\n", row, float64(amount)/100, float64(balance)/100)
		if row%40 == 0 {
			pages = append(pages, page.String())
			page.Reset()
		}
	}
	return pages
}

func TestALongTableDrawsOnlyWhatIsInSight(t *testing.T) {
	b := openTable(t, ledger(2000)...)
	b.press(kb.End, chromedp.ModifierCtrl)
	b.sees("#cell-2000-0", "E-2000")
	b.sees(".sheet select", "Page 50")
	if n := b.count("#view *"); n > 3000 {
		t.Errorf("the view holds %d elements", n)
	}
	b.press(kb.ArrowUp + kb.ArrowLeft + "1.00" + kb.Enter)
	b.saveAnyway("A check would fail")
	b.sees("#checks header", "1 failed")
	b.seesPicture("#paper img")
	b.shoot("long")
}

func TestACorrectionThatNoLongerFitsIsShown(t *testing.T) {
	file, folder := typedPDF(t, "stores.pdf", stores), t.TempDir()
	address, stop := startReview(t, folder, file)
	b := openTab(t, address)
	b.click(".list a", "#cell-1-1")
	b.press("72" + kb.Enter)
	b.saveAnyway("A check would fail")
	b.sees("#checks header", "1 failed")
	stop()

	// With one boundary only, the corrected cell is joined to its neighbour.
	address, _ = startReview(t, folder, "--columns", "120", file)
	b.do(chromedp.Navigate(address))
	b.sees(".list", "1 note")
	b.click(".list a", "#tabs a[href$=history]")
	b.sees(".misfit", "Corrected 12 to 72")
	b.seesPicture(".misfit img")
	b.shoot("misfit")
	b.click(".misfit button")
	b.sees(".list", "Not in this reading")
	b.until("the notice to go", func() bool { return b.count(".misfit") == 0 })
}

func TestTablesAreJoinedWithTheirCorrections(t *testing.T) {
	address, _ := startReview(t, t.TempDir(), "--no-stitch", "testdata/join.pdf")
	b := openTableAt(t, address)
	b.click("#cell-1-1")
	b.press("Acme" + kb.Enter)
	b.sees(".cell.corrected", "Acme")
	b.click("#table-menu", "[data-action=join_below]")
	b.sees("#other", "1")
	b.shoot("join")
	b.click("dialog .primary")
	b.seesRow(9, "2024-02-01|Supplier I|676.96")
	b.seesRow(1, "2024-01-01|Acme|945.36")
	b.sees("#checks", "7434.97")

	b.click("#table-menu", "[data-action=set_title]")
	b.sees("dialog", "title")
	b.press("Payments" + kb.Enter)
	b.sees("#tables", "1. Payments")
}

func TestATableIsPartedAtARow(t *testing.T) {
	b := openTable(t, `
Branch      Staff      Wages
North          54   8,402.30
South          37   5,935.91
Vehicle        12     764.20
Lorry          54   4,253.13
Car            20     364.83`)
	b.click("#cell-4-0")
	b.press("Truck" + kb.Enter)
	b.sees(".cell.corrected", "Truck")
	b.click("#cell-3-0", "#row-menu", "[data-action=part_table]")
	b.seesRow(1, "Truck|54|4,253.13")
	b.click("#table-menu", "[data-action=join_beside]")
	b.sees("dialog", "on the right")
	b.press(kb.Escape)
	b.until("the dialog to go", func() bool { return b.count("dialog") == 0 })
	b.click("#undo")
	b.seesRow(4, "Truck|54|4,253.13")
}

func TestRowLabelsStayInView(t *testing.T) {
	var page strings.Builder
	for row, label := range []string{"Site", "Mill", "Ford", "Dale"} {
		page.WriteString(label)
		for col := range 12 {
			if row == 0 {
				fmt.Fprintf(&page, "   Pl %c", 'A'+col)
			} else {
				fmt.Fprintf(&page, "   %4d", 1000+(row*7919+col*col*613)%9000)
			}
		}
		page.WriteString("\n")
	}
	b := openTable(t, page.String())
	before, _ := b.at("#cell-2-0", 0, 0)
	b.press(kb.End)
	b.until("the grid to scroll", func() bool { return evaluate[bool](b, "grid.scrollLeft > 50") })
	if after, _ := b.at("#cell-2-0", 0, 0); after != before {
		t.Errorf("the label moved from %.0f to %.0f", before, after)
	}
	b.shoot("wide")
	b.click("#cell-2-0")
	b.sees(".cell[aria-selected=true]", "Ford")
}

func TestADrawnBoxSaysWhatItWouldDrop(t *testing.T) {
	b := openTable(t, stores+"\nSpare rope           3       77.00\nSpare tar            9      201.10")
	b.click("#cell-1-0")
	b.press("Hemp" + kb.Enter)
	b.sees(".cell.corrected", "Hemp")
	b.click("#draw")
	fromX, fromY := b.onPage(-1, -2)
	toX, toY := b.onPage(6.4, 37)
	b.do(chromedp.DragAndDropXY(fromX, fromY, toX, toY))
	b.saveAnyway("leaves out 3 cells")
	b.until("the last row to go", func() bool { return b.count("#cell-7-0") == 0 })
	b.seesRow(1, "Hemp|12|310.25")
}
