package ocr_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/testkit/scantest"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

func TestCleanFiguresAreNotDoubted(t *testing.T) {
	for _, c := range tableOf(t, read(t, scanOf(scantest.Print(harvest).Gray))).Cells {
		if len(c.Doubts) > 0 {
			t.Errorf("%q has the doubts %v", c.Text, c.Doubts)
		}
	}
}

func TestSpoiltFiguresAreRightOrDoubted(t *testing.T) {
	at := scantest.Print(harvest).Cell(3, 2)
	for name, tc := range map[string]struct {
		patch image.Rectangle
		grey  uint8
	}{
		"a blot on one digit":  {image.Rect(at.Max.X-128, at.Min.Y+18, at.Max.X-104, at.Max.Y-18), 0},
		"a blot on the figure": {image.Rect(at.Max.X-170, at.Min.Y+6, at.Max.X-15, at.Max.Y-6), 0},
		"struck out":           {image.Rect(at.Max.X-190, at.Min.Y+34, at.Max.X-5, at.Min.Y+37), 0},
		"the point worn away":  {image.Rect(at.Max.X-83, at.Min.Y, at.Max.X-71, at.Max.Y), 255},
	} {
		t.Run(name, func(t *testing.T) {
			paper := scantest.Print(harvest)
			paper.Fill(tc.patch, tc.grey)
			if c := cellAt(tableOf(t, read(t, scanOf(paper.Gray))), 3, 2); (c.Text != "967.15" || name == "struck out") && len(c.Doubts) == 0 {
				t.Errorf("967.15 was read as %q with no doubt", c.Text)
			}
		})
	}
}

func TestLostBracketIsDoubted(t *testing.T) {
	paper := scantest.Print(harvest)
	at := paper.Cell(2, 3)
	paper.Fill(image.Rect(at.Min.X, at.Min.Y, at.Max.X-143, at.Max.Y), 255)
	if c := cellAt(tableOf(t, read(t, scanOf(paper.Gray))), 2, 3); c.Text != "12.25)" || !slices.Contains(c.Doubts, page.SignUnsure) {
		t.Errorf("the cell is %+v", c)
	}
}

func TestFadedDigitIsRightOrDoubted(t *testing.T) {
	paper := scantest.Print(harvest)
	at := paper.Cell(3, 2)
	for y := at.Min.Y; y < at.Max.Y; y++ {
		for x := at.Min.X; x < at.Max.X-129; x++ {
			i := paper.PixOffset(x, y)
			paper.Pix[i] = 255 - (255-paper.Pix[i])/7
		}
	}
	if c := cellAt(tableOf(t, read(t, scanOf(paper.Gray))), 3, 2); c.Text != "967.15" && len(c.Doubts) == 0 {
		t.Errorf("967.15 was read as %q with no doubt", c.Text)
	}
}

func TestWornPointsOfAWholeColumnArePutBack(t *testing.T) {
	paper := scantest.Print(`
		Sample | Before   | After
		First  | 613.0293 | 189.8691
		Second | 546.8951 | 850.4601
		Third  | 501.8196 | 483.6994
		Fourth | 438.5330 | 253.7018`)
	for row := 1; row < len(paper.Rows); row++ {
		at := paper.Cell(row, 1)
		paper.Fill(image.Rect(at.Max.X-129, at.Min.Y, at.Max.X-118, at.Max.Y), 255)
	}
	tab := tableOf(t, read(t, scanOf(paper.Gray)))
	wantRows(t, tab, paper.Rows)
}

func TestAWornCommaAndASpeckGoByTheirColumn(t *testing.T) {
	const printed = `
		Ward   | Persons | Houses
		Ash    | 1,272   | 215
		Birch  | 451     | 84
		Cedar  | 13,077  | 1,902
		Elm    | 882     | 130
		Fir    | 4 841   | 760.
		Larch  | 183     | 27
		Maple  | 2,733   | 409`
	want := scantest.Print(strings.NewReplacer("4 841", "4,841", "760.", "760").Replace(printed)).Rows
	wantRows(t, tableOf(t, read(t, scanOf(scantest.Print(printed).Gray))), want)
}

func TestAFigureTooFaintToReadIsNoEmptyCell(t *testing.T) {
	for name, fade := range map[string]func(x, y int, grey uint8) uint8{
		"pale": func(_, _ int, grey uint8) uint8 { return 255 - (255-grey)/16 },
		"in specks": func(x, y int, grey uint8) uint8 {
			if (x+2*y)%9 == 0 && y%2 == 0 {
				return grey
			}
			return 255
		},
	} {
		paper := scantest.Print(harvest)
		at := paper.Cell(2, 1)
		for y := at.Min.Y; y < at.Max.Y; y++ {
			for x := at.Min.X; x < at.Max.X; x++ {
				paper.Pix[paper.PixOffset(x, y)] = fade(x, y, paper.GrayAt(x, y).Y)
			}
		}
		if c := cellAt(tableOf(t, read(t, scanOf(paper.Gray))), 2, 1); c.Text != "8" && len(c.Doubts) == 0 {
			t.Errorf("%s, 8 was read as %q with no doubt", name, c.Text)
		}
	}
}

func TestBlackCellIsUnreadableNotEmpty(t *testing.T) {
	paper := scantest.Print(harvest).Grid()
	paper.Fill(paper.Cell(3, 2), 0)
	if c := cellAt(tableOf(t, read(t, scanOf(paper.Gray))), 3, 2); !slices.Contains(c.Doubts, page.Unreadable) {
		t.Errorf("the cell is %+v", c)
	}
}

func TestFigureCutByTheEdgeIsDoubted(t *testing.T) {
	paper := scantest.Print(harvest)
	cut := paper.SubImage(image.Rect(0, 0, paper.Cell(0, 2).Max.X-48, paper.Rect.Dy())).(*image.Gray)
	if c := cellAt(tableOf(t, read(t, scanOf(cut))), 3, 2); !slices.Contains(c.Doubts, page.Clipped) {
		t.Errorf("the cell is %+v", c)
	}
}

func TestBarOverSeveralCells(t *testing.T) {
	paper := scantest.Print(harvest)
	paper.Fill(paper.Cell(3, 1).Union(paper.Cell(3, 3)).Inset(12), 0)
	tab := tableOf(t, read(t, scanOf(paper.Gray)))
	for col := 1; col <= 3; col++ {
		if c := cellAt(tab, 3, col); len(c.Doubts) == 0 {
			t.Errorf("column %d is %+v", col, c)
		}
	}
}

func TestRowThatIsWhollyBlackedOutIsUnreadable(t *testing.T) {
	paper := scantest.Print(harvest)
	paper.Fill(paper.Row(3).Inset(8), 0)
	p := read(t, scanOf(paper.Gray))
	if !slices.ContainsFunc(p.Words, func(w page.Word) bool { return slices.Contains(w.Doubts, page.Unreadable) }) {
		t.Error("no word stands for the row")
	}
	if !slices.ContainsFunc(tableOf(t, p).Cells, func(c table.Cell) bool { return slices.Contains(c.Doubts, page.Unreadable) }) {
		t.Error("no cell stands for the row")
	}
}
