package ink

import (
	"image"
	"slices"
	"testing"
)

// board is a straight, clean page whose digits are 20 pixels high and 12 wide.
type board struct{ *Sheet }

func newBoard() board {
	size := image.Rect(0, 0, 700, 600)
	return board{&Sheet{Dark: image.NewGray(size), Mask: image.NewGray(size), Digit: 20, Scale: 1, Size: [2]float64{700, 600}}}
}

func (b board) fill(x, y, w, h int) {
	for _, picture := range []*image.Gray{b.Dark, b.Mask} {
		Solid(image.Rect(x, y, x+w, y+h)).Paint(picture, image.Point{}, 0, 255)
	}
}

// figure prints so many noughts, 15 pixels apart.
func (b board) figure(x, y, digits int) {
	for ; digits > 0; x, digits = x+15, digits-1 {
		b.fill(x, y, 12, 3)
		b.fill(x, y+17, 12, 3)
		b.fill(x, y, 3, 20)
		b.fill(x+9, y, 3, 20)
	}
}

// grouped gives the widths of the pieces, in digits, from the narrowest.
func (b board) grouped() (widths []int) {
	b.Group(Blobs(b.Mask))
	for _, p := range b.Pieces {
		widths = append(widths, (p.Box.Dx()+10)/15)
	}
	slices.Sort(widths)
	return widths
}

func wantWidths(t *testing.T, got []int, pieces, digits int) {
	t.Helper()
	if !slices.Equal(got, slices.Repeat([]int{digits}, pieces)) {
		t.Errorf("pieces of %v digits; want %d of %d", got, pieces, digits)
	}
}

func TestTracesOfARulePartTightFigures(t *testing.T) {
	b := newBoard()
	for y := 50; y < 530; y += 40 {
		b.figure(100, y, 3)
		b.figure(154, y, 3)
		b.fill(147, y+28, 1, 4)
	}
	wantWidths(t, b.grouped(), 24, 3)
}

func TestAColumnOfApostrophesOrCommasIsNoRule(t *testing.T) {
	for _, down := range []int{0, 17} {
		b := newBoard()
		for y := 50; y < 530; y += 40 {
			b.figure(100, y, 3)
			b.figure(154, y, 3)
			b.fill(147, y+down, 3, 7)
		}
		wantWidths(t, b.grouped(), 12, 7)
	}
}

func TestFewTracesContinueEvenRules(t *testing.T) {
	b := newBoard()
	for col := range 7 {
		x := 100 + 54*col
		for y := 50; y < 170; y += 30 {
			b.figure(x, y, 3)
		}
		if col == 5 {
			b.fill(x+47, 72, 2, 6)
			b.fill(x+47, 132, 2, 6)
		} else {
			b.Rules = append(b.Rules, image.Rect(x+47, 45, x+49, 170))
		}
	}
	wantWidths(t, b.grouped(), 28, 3)
}

func TestABraceIsNoFigure(t *testing.T) {
	b := newBoard()
	for row := range 4 {
		b.figure(100, 50+26*row, 3)
	}
	for y := range 22 {
		b.fill(170+y/4, 75+y, 3, 1)
		b.fill(170+y/4, 121-y, 3, 1)
	}
	wantWidths(t, b.grouped(), 4, 3)
}

func TestDigitsOfCloseLinesThatTouchAreParted(t *testing.T) {
	b := newBoard()
	for row := range 4 {
		b.figure(400, 50+24*row, 6)
		b.figure(550, 50+24*row, 6)
	}
	b.figure(100, 74, 1)
	b.figure(100, 98, 1)
	b.fill(100, 94, 12, 4)
	if got := b.grouped(); len(got) != 10 {
		t.Errorf("pieces of %v digits; want 10", got)
	}
}

func TestSpecksOfAPencilInAColumnAreAPiece(t *testing.T) {
	b := newBoard()
	for row := range 5 {
		if b.figure(100, 50+45*row, 2); row != 2 {
			b.figure(250, 50+45*row, 2)
		}
	}
	for i := range 7 {
		b.fill(250+i*4, 140+i*3, 2, 1)
	}
	wantWidths(t, b.grouped(), 10, 2)
}

func TestFiguresRunTogetherArePartedWhereTheOtherRowsAre(t *testing.T) {
	b := newBoard()
	for _, y := range []int{50, 90, 170, 210} {
		b.figure(105, y, 2)
		b.figure(160, y, 2)
	}
	b.figure(98, 130, 3)
	b.figure(149, 130, 3)
	b.grouped()
	var parts []int
	for _, p := range b.Pieces {
		if p.Box.Min.Y == 130 {
			for _, part := range b.AtGutters(p) {
				parts = append(parts, len(part.Blobs))
			}
		}
	}
	if len(b.Pieces) != 9 || !slices.Equal(parts, []int{3, 3}) {
		t.Errorf("%d pieces, and parts of %v digits; want 9, and two of 3", len(b.Pieces), parts)
	}
}
