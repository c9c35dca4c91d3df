package station_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/crossfoot/crossfoot/internal/web/station"
)

func submit(t testing.TB, address, batch string, files ...string) {
	t.Helper()
	for _, file := range files {
		to := address + "station/documents?batch=" + batch + "&name=" + strings.ReplaceAll(filepath.Base(file), " ", "+")
		if status, body := ask("POST", to, must(os.ReadFile(file))); status != 200 {
			t.Fatalf("%d: %s", status, body)
		}
	}
	settled(t, address)
}

func TestTwoClerksGetDifferentCardsAndSeeEachOther(t *testing.T) {
	address, _ := startServe(t, t.TempDir(), "")
	books := guestBooks(t, 4)
	submit(t, address, "spring", books[:3]...)
	submit(t, address, "autumn", books[3])
	start := func(name string) *tab {
		b := openTab(t, address+"#/b/spring/review")
		b.sees("dialog", "Who is reviewing?")
		b.press(name + kb.Enter)
		return b
	}
	ada := start("Ada")
	ada.card("G300")
	grace := start("Grace")
	grace.card("G100")
	grace.sees("#team", "Also at work: Ada")
	ada.sees("#team", "Also at work: Grace")
	grace.shoot("team")

	grace.press(kb.Enter)
	grace.sees(".notice", "Others have the last cards")
	ada.click("#tabs a")
	grace.card("G300")
	grace.press(kb.Enter)
	grace.card("G200")
	grace.press(kb.Enter)
	grace.sees(".notice", "Nothing left to review")
}

func TestClerksWhoStartTogetherShareNoCell(t *testing.T) {
	address, _ := startReview(t, t.TempDir(), append(guestBooks(t, 5), typedPDF(t, "long.pdf", visits(100, 72)))...)
	settled(t, address)
	var clerks sync.WaitGroup
	hands := make([]struct {
		Cards []struct{ Claims []station.Claim }
	}, 10)
	for i := range hands {
		clerks.Go(func() {
			_, body := ask("POST", address+"station/deal", fmt.Appendf(nil, `{"client":"%d"}`, i))
			if err := json.Unmarshal([]byte(body), &hands[i]); err != nil {
				t.Error(err)
			}
		})
	}
	clerks.Wait()
	dealt := map[station.Claim]int{}
	for _, hand := range hands {
		for _, card := range hand.Cards {
			for _, claim := range card.Claims {
				if dealt[claim]++; dealt[claim] > 1 {
					t.Errorf("%+v was dealt twice", claim)
				}
			}
		}
	}
	if len(dealt) < 5+3*24 {
		t.Errorf("only %d cells were dealt", len(dealt))
	}
}

func TestASkippedCardIsStillLeft(t *testing.T) {
	b, _ := openCards(t, typedPDF(t, "visits.pdf", visits(100, 27)))
	b.card("Accept all 24")
	b.press(kb.PageDown)
	b.card("Accept all 3")
	b.sees(".progress strong", "2 cards left")
}

func TestUndoAndRedoReachAcrossDocuments(t *testing.T) {
	b, first := openCards(t, guestBooks(t, 3)...)
	b.card("G100")
	b.press("?")
	b.card("G200")
	b.press(kb.PageDown)
	b.card("G300")
	b.press(kb.Enter)
	b.card("G200")
	b.press(kb.PageUp)
	b.card("G300")
	b.press("z", chromedp.ModifierCtrl)
	b.card("G100")
	b.press("y", chromedp.ModifierCtrl)
	b.told("Redone")
	b.card("G200")
	if got := first.firstTable(t).Cells[4]; got.Text != "[illegible]" {
		t.Errorf("the cell is %+v", got)
	}
}
