package vision_test

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/testkit/scantest"
	"github.com/crossfoot/crossfoot/vision"
	"github.com/crossfoot/crossfoot/vision/ink"
)

// wantSamePieces checks that spoiling a page has neither added to its pieces nor cut into them.
func wantSamePieces(t *testing.T, got, want *ink.Sheet) {
	t.Helper()
	if len(got.Pieces) != len(want.Pieces) {
		t.Errorf("%d pieces; want %d", len(got.Pieces), len(want.Pieces))
	}
	for _, p := range want.Pieces {
		box := want.Points(p.Box)
		if !slices.ContainsFunc(got.Pieces, func(q *ink.Piece) bool {
			other := got.Points(q.Box)
			return max(math.Abs(other.X0-box.X0), math.Abs(other.X1-box.X1), math.Abs(other.MidY()-box.MidY())) < 7
		}) {
			t.Errorf("no piece lies at %v", box)
		}
	}
}

func stroke(p scantest.Paper, from, to image.Point) {
	for i := range 101 {
		at := from.Add(to.Sub(from).Mul(i).Div(100))
		p.Fill(image.Rectangle{at, at.Add(image.Pt(3, 3))}, 0)
	}
}

func TestWhatIsNoTypeMakesNoPiece(t *testing.T) {
	want := clean(t, scantest.Print(ledger).Gray)
	random := rand.New(rand.NewPCG(5, 6))
	eachRow := func(spoil func(p scantest.Paper, cell image.Rectangle)) func(scantest.Paper) {
		return func(p scantest.Paper) {
			for row := range p.Rows {
				spoil(p, p.Cell(row, 2))
			}
		}
	}
	for name, spoil := range map[string]func(scantest.Paper){
		"grained shading": func(p scantest.Paper) {
			band := p.Row(4)
			for i := range band.Dx() * band.Dy() / 4 {
				at := band.Min.Add(image.Pt(i%(band.Dx()/2), i/(band.Dx()/2)).Mul(2))
				p.Fill(image.Rectangle{at, at.Add(image.Pt(2, 2))}, uint8(150+random.IntN(106)))
			}
			p.SetRow(4, 0)
		},
		"a black divider": func(p scantest.Paper) {
			edge := p.Cell(0, 1).Max.X - 18
			p.Grid().Fill(image.Rect(edge, p.Row(0).Min.Y, edge+70, p.Row(11).Max.Y), 40)
		},
		"ticks": eachRow(func(p scantest.Paper, cell image.Rectangle) {
			foot := cell.Max.Add(image.Pt(0, -22))
			stroke(p, foot.Add(image.Pt(-9, -14)), foot)
			stroke(p, foot, foot.Add(image.Pt(42, -30)))
		}),
		"leaders between figures": eachRow(func(p scantest.Paper, cell image.Rectangle) {
			for x := cell.Max.X - 12; x < cell.Max.X+160; x += 24 {
				p.Fill(image.Rect(x, cell.Max.Y-29, x+11, cell.Max.Y-20), 0)
			}
		}),
		"colons typed as a rule": eachRow(func(p scantest.Paper, cell image.Rectangle) {
			for y := cell.Min.Y; y < cell.Max.Y-5; y += 17 {
				p.Fill(image.Rect(cell.Max.X-8, y, cell.Max.X-3, y+6), 0)
			}
		}),
	} {
		t.Run(name, func(t *testing.T) {
			paper := scantest.Print(ledger)
			spoil(paper)
			wantSamePieces(t, clean(t, paper.Gray), want)
		})
	}
}

func TestGreyedCellsAreEmpty(t *testing.T) {
	paper := scantest.Print(strings.Repeat("\nHinges | | 3,846\nBolts | 4,385 |", 4))
	want := clean(t, paper.Grid().Gray)
	for row := range paper.Rows {
		paper.Fill(paper.Cell(row, 1+row%2).Inset(7), 170)
	}
	wantSamePieces(t, clean(t, paper.Gray), want)
}

func TestPaleRuleIsFound(t *testing.T) {
	paper := scantest.Print(ledger)
	x := paper.Cell(0, 1).Max.X
	paper.Fill(image.Rect(x, paper.Row(0).Min.Y, x+3, paper.Row(11).Max.Y), 238)
	if rules := clean(t, paper.Gray).PageRules(); len(rules) != 1 || rules[0].Box.Height() < 800 {
		t.Errorf("rules %v; want one down the table", rules)
	}
}

func TestSmallDigitInTheCornerOfItsCellIsKept(t *testing.T) {
	paper := scantest.Print(stock).Grid()
	cell, digit := paper.Cell(2, 1), scantest.Print("8")
	small := scantest.Resample(digit.Gray, 200, 200)
	from := digit.Cell(0, 0).Min.Add(image.Pt(23, 17)).Mul(2).Div(3)
	paper.Fill(cell.Inset(4), 255)
	draw.Draw(paper.Gray, image.Rect(cell.Max.X-19, cell.Min.Y+4, cell.Max.X-1, cell.Min.Y+30), small, from, draw.Src)
	if sheet := clean(t, paper.Gray); len(sheet.Pieces) != 15 {
		t.Errorf("%d pieces; want 15", len(sheet.Pieces))
	}
}

func TestScrapsOfAFaintPenFillTheirCell(t *testing.T) {
	paper := scantest.Print(strings.Replace(stock, "7 ", "", 1)).Grid()
	at := paper.Cell(2, 1).Min.Add(image.Pt(120, 16))
	stroke(paper, at, at.Add(image.Pt(9, 4)))
	stroke(paper, at.Add(image.Pt(16, 28)), at.Add(image.Pt(26, 32)))
	if sheet := clean(t, paper.Gray); len(sheet.Pieces) != 15 {
		t.Errorf("%d pieces; want 15", len(sheet.Pieces))
	}
}

func TestSpacedDigitsAreOnePieceAndAreClosedUp(t *testing.T) {
	sheet := clean(t, scantest.Print(strings.Repeat("\n2  4  0 | 3  8  6  5 | 9  1  4", 14)).Gray)
	wantRows(t, sheet, sheet.Pieces, 14, 3)
	p := sheet.Pieces[0]
	strip := sheet.Strip(p, 0)
	if back := strip.OnSheet(strip.Box); back != p.Box || 4*strip.Box.Dx() > 3*p.Box.Dx() {
		t.Errorf("the piece at %v gave a strip %d wide, which maps back to %v", p.Box, strip.Box.Dx(), back)
	}
}

func TestTurnedHeadingsLeaveThePageUprightAndTheFiguresAlone(t *testing.T) {
	paper, heading := scantest.Print(strings.Repeat("\n | | |", 5)+ledger), scantest.Print("Ward 1 Precinct 4")
	turned := scantest.Turn(heading.Gray, -90)
	from := image.Pt(heading.Cell(0, 0).Min.Y, turned.Rect.Dy()-heading.Cell(0, 0).Min.X-370)
	for col := 1; col < 4; col++ {
		corner := paper.Cell(4, col).Max
		draw.Draw(paper.Gray, image.Rect(corner.X-75, corner.Y-345, corner.X-5, corner.Y+5), turned, from, draw.Src)
	}
	sheet := clean(t, paper.Gray)
	upright := slices.DeleteFunc(slices.Clone(sheet.Pieces), func(p *ink.Piece) bool { return p.Kind == ink.Turned })
	if wantRows(t, sheet, upright, 12, 4); len(sheet.Pieces) != 51 {
		t.Errorf("%d turned pieces; want 3", len(sheet.Pieces)-48)
	}
}

// inRed cleans a page on which red ink lies where a second picture is dark.
func inRed(t *testing.T, black, red *image.Gray) *ink.Sheet {
	t.Helper()
	colour, grey := image.NewRGBA(black.Rect), image.NewGray(black.Rect)
	for i, v := range black.Pix {
		cover := 255 - int(red.Pix[i])
		passed := func(absorbed int) uint8 { return uint8(int(v) * (255 - cover*absorbed/255) / 255) }
		colour.SetRGBA(i%black.Stride, i/black.Stride, color.RGBA{passed(30), passed(190), passed(180), 255})
	}
	draw.Draw(grey, grey.Rect, colour, image.Point{}, draw.Src)
	sheet, err := vision.Clean(vision.Scan{Pixels: grey, Colour: colour, Width: float64(grey.Rect.Dx()), Height: float64(grey.Rect.Dy())}, vision.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return sheet
}

func TestRedStampIsLiftedAndLeavesABlot(t *testing.T) {
	paper, stamp := scantest.Print(ledger), scantest.Print(ledger)
	centre := paper.Cell(5, 2).Min.Add(image.Pt(80, 0))
	for i := range stamp.Pix {
		if stamp.Pix[i] = 255; math.Abs(math.Hypot(float64(i%stamp.Stride-centre.X), float64(i/stamp.Stride-centre.Y))-170) < 6 {
			stamp.Pix[i] = 0
		}
	}
	sheet := inRed(t, paper.Gray, stamp.Gray)
	if wantSamePieces(t, sheet, clean(t, paper.Gray)); len(sheet.Blots) == 0 {
		t.Error("nothing shows where the stamp was")
	}
}

func TestRedFiguresStay(t *testing.T) {
	black, red := scantest.Print(ledger).Grid(), scantest.Print(ledger)
	want := clean(t, black.Gray)
	for row := range black.Rows {
		black.Fill(black.Cell(row, 3).Inset(5), 255)
		red.Fill(red.Cell(row, 0).Union(red.Cell(row, 2)), 255)
	}
	wantSamePieces(t, inRed(t, black.Gray, red.Gray), want)
}

func TestInkBesideADotScreenStaysSharp(t *testing.T) {
	paper := scantest.Print(strings.Repeat("\nHinges | 1,201 | | 7,035", 8)).Grid()
	want := clean(t, paper.Gray)
	screen := paper.Cell(0, 1).Union(paper.Cell(7, 2))
	screen.Min.X = paper.Cell(0, 1).Max.X - 20
	for y := screen.Min.Y; y < screen.Max.Y; y += 6 {
		for x := screen.Min.X + y%12/2; x < screen.Max.X; x += 6 {
			paper.Fill(image.Rect(x, y, x+3, y+3), 0)
		}
	}
	wantSamePieces(t, clean(t, paper.Gray), want)
}

func TestRingRoundAFigureIsABlot(t *testing.T) {
	paper := scantest.Print(stock)
	want, centre := clean(t, paper.Gray), paper.Cell(2, 2).Max.Sub(image.Pt(60, 35))
	for i := range 400 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 200)
		at := centre.Add(image.Pt(int(62*cos), int(36*sin)))
		paper.Fill(image.Rectangle{at, at.Add(image.Pt(3, 3))}, 0)
	}
	sheet := clean(t, paper.Gray)
	if wantSamePieces(t, sheet, want); len(sheet.Blots) == 0 {
		t.Error("nothing shows where the ring was")
	}
}

func TestDarkCellIsABlotAndNoShading(t *testing.T) {
	for _, grey := range []uint8{0, 25, 45} {
		paper := scantest.Print(stock).Grid()
		paper.Fill(paper.Cell(2, 1), grey)
		if sheet := clean(t, paper.Gray); len(sheet.Blots) == 0 {
			t.Errorf("a cell of grey %d left no blot", grey)
		}
	}
}

func TestPointThatStandsApartIsKeptWhereItsColumnHasPoints(t *testing.T) {
	paper := scantest.Print("May | 1.250\nJune | 4.385\nJuly | .  75\nAugust | 2.907\nSeptember | 3.846")
	sheet := clean(t, paper.Gray)
	if !slices.ContainsFunc(sheet.Pieces, func(p *ink.Piece) bool { return len(p.Blobs) == 3 && p.Blobs[0].Box.Dy() < p.Box.Dy()/3 }) {
		t.Error("no piece is a point and two digits")
	}
}

func TestStrokesLikeTicksStayAmongUnevenFigures(t *testing.T) {
	paper := scantest.Print(ledger)
	for row := range paper.Rows {
		for col := 1; col < 4; col++ {
			cell, by := paper.Cell(row, col), 6*((row+col)%3-1)
			draw.Draw(paper.Gray, cell.Add(image.Pt(0, by)).Inset(8), paper.Gray, cell.Inset(8).Min, draw.Src)
		}
		foot := paper.Cell(row, 2).Max.Add(image.Pt(-8, -22))
		stroke(paper, foot.Add(image.Pt(-7, -12)), foot)
		stroke(paper, foot, foot.Add(image.Pt(26, -32)))
	}
	sheet, reaching := clean(t, paper.Gray), 0
	for _, p := range sheet.Pieces {
		if box := sheet.Points(p.Box); box.Contains(float64(paper.Cell(0, 2).Max.X+10), box.MidY()) {
			reaching++
		}
	}
	if reaching != len(paper.Rows) {
		t.Errorf("%d of %d strokes are in a piece", reaching, len(paper.Rows))
	}
}

func TestCrampedFigureIsWidenedAndMapsBack(t *testing.T) {
	sheet := clean(t, scantest.Resample(scantest.Print(ledger).Gray, 190, 300))
	p := slices.MaxFunc(sheet.Pieces, func(a, b *ink.Piece) int { return a.Box.Max.X - b.Box.Max.X })
	wide := p.Widened()
	if wide == nil {
		t.Fatal("it was left as it is")
	}
	strip := sheet.Strip(wide, 0)
	if back := strip.OnSheet(strip.Box); back != p.Box || 10*strip.Box.Dx() < 12*p.Box.Dx() {
		t.Errorf("the piece at %v gave a strip %d wide, which maps back to %v", p.Box, strip.Box.Dx(), back)
	}
}

func TestSlantedHeadingsStandOverTheirColumns(t *testing.T) {
	paper, heading := scantest.Print(strings.Repeat("\n | | |", 5)+ledger), scantest.Print("Northern ward")
	level := clean(t, heading.Gray)
	slanted := scantest.Turn(heading.Gray, -45)
	for col := 1; col < 4; col++ {
		corner := paper.Cell(0, col).Min.Add(image.Pt(-80, -20))
		for i, v := range slanted.Pix {
			if at := corner.Add(image.Pt(i%slanted.Stride, i/slanted.Stride)); v < 255 {
				paper.SetGray(at.X, at.Y, color.Gray{Y: v})
			}
		}
	}
	sheet := clean(t, paper.Gray)
	if len(sheet.Pieces) != 51 {
		t.Fatalf("%d pieces; want 51", len(sheet.Pieces))
	}
	for _, p := range sheet.Pieces[:3] {
		strip := sheet.Strip(p, 1)
		length, want := float64(strip.Box.Dx())*sheet.Scale, level.Points(level.Pieces[0].Box).Width()
		if math.Abs(length-want) > 10 || strip.Box.Dx() < 6*strip.Box.Dy() || !strip.OnSheet(strip.Box).In(p.Box) {
			t.Errorf("the heading at %v became a strip of %v", p.Box, strip.Box)
		}
	}
}

func TestTallWrittenOneInItsCellIsNoRule(t *testing.T) {
	paper := scantest.Print(strings.Replace(stock, "7 ", "", 1)).Grid()
	at := paper.Cell(2, 1).Min.Add(image.Pt(120, 13))
	paper.Fill(image.Rectangle{at, at.Add(image.Pt(3, 48))}, 0)
	stroke(paper, at.Add(image.Pt(14, 0)), at.Add(image.Pt(30, 45)))
	if sheet := clean(t, paper.Gray); len(sheet.Rules) != 10 {
		t.Errorf("rules %v; want 10", sheet.Rules)
	}
}
