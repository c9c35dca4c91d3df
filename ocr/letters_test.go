package ocr_test

import (
	"slices"
	"testing"

	"github.com/crossfoot/crossfoot/internal/testkit/scantest"
	"github.com/crossfoot/crossfoot/page"
)

func TestAccentsAndCommasNeedNoLanguage(t *testing.T) {
	paper := scantest.Print(`
		Ort              | Stück | Betrag
		Gebühren, klein  | 12    | 1.204,50
		Rückstände       | 7     | 86,25
		Växjö, Göteborg  | 31    | 2.390,75`)
	wantRows(t, tableOf(t, read(t, scanOf(paper.Gray))), paper.Rows)
}

func TestAnotherScriptGetsOneFlag(t *testing.T) {
	russian := scantest.Print(`
		Губерния      | Дворы | Жители
		Ярославская   | 120   | 3,024
		Вологодская   | 86    | 1,459
		Нижегородская | 35    | 967`)
	if p := read(t, scanOf(russian.Gray)); !slices.Equal(p.Doubts, []page.Doubt{page.OtherScript}) {
		t.Errorf("the doubts are %v, and the words %+v", p.Doubts, p.Words)
	}
	if p := read(t, scanOf(scantest.Print(harvest).Gray)); len(p.Doubts) > 0 {
		t.Errorf("an English page has %v", p.Doubts)
	}
}

func TestLeadersBetweenFiguresPartThem(t *testing.T) {
	var got []string
	for _, w := range read(t, scanOf(scantest.Print("Ward | Votes for all\nAue | 312 . . . . 368\nBerg | 220 . . . . 173").Gray)).Words {
		got = append(got, w.Text)
	}
	for _, want := range []string{"312", "368", "220", "173"} {
		if !slices.Contains(got, want) {
			t.Errorf("%s is not among %q", want, got)
		}
	}
}

func TestScreenSizedFiguresAreRightOrDoubted(t *testing.T) {
	paper := scantest.Print(harvest)
	right := 0
	for _, c := range tableOf(t, read(t, scanOf(scantest.Resample(paper.Gray, 75, 75)))).Cells {
		switch {
		case c.Row == 0 || c.Col != 2:
		case c.Text == paper.Rows[c.Row][c.Col]:
			right++
		case len(c.Doubts) == 0:
			t.Errorf("%s was read as %q with no doubt", paper.Rows[c.Row][c.Col], c.Text)
		}
	}
	if right < 5 {
		t.Errorf("only %d of 6 are right", right)
	}
}
