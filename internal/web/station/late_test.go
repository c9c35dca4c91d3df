package station_test

// These tests have the server's answer come in the middle of what a person does next.

import (
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// dawdle gives the page time to do harm. On a slow machine it can only miss a fault.
func dawdle() { time.Sleep(700 * time.Millisecond) }

func TestALateAnswerTakesNoClickAway(t *testing.T) {
	b, _, line := openOverWire(t, stores)
	x, y := b.at("#tabs a[href$=history]", 0.5, 0.5)
	mouse := func(step input.DispatchMouseEventType) {
		must(chromedp.Call(b.ctx, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: step, X: x, Y: y, Button: input.MouseButtonLeft, ClickCount: 1}))
	}
	line.holding(func() {
		b.click("#cell-1-0")
		b.press("Hemp" + kb.Enter)
		mouse(chromedp.MousePressed)
	})
	dawdle()
	mouse(chromedp.MouseReleased)
	b.sees(".list ins", "Hemp")
}

func TestALateUndoCutsNoTypingShort(t *testing.T) {
	b, _, line := openOverWire(t, stores)
	b.relabel(1, "Hemp")
	line.holding(func() {
		b.click("#undo", "#cell-3-0")
		b.press("Bol")
	})
	b.told("Undone")
	dawdle()
	b.press("ts" + kb.Enter)
	b.sees(".cell.corrected", "Bolts")
	b.seesRow(1, "Rope coil|12|310.25")
}
