package ocr

import (
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/vision"
	"github.com/crossfoot/crossfoot/vision/ink"
)

// upright cleans the scan, and does so again if it proves to stand on its head or lie on its side.
func upright(scan vision.Scan, opts Options) (*ink.Sheet, error) {
	sheet, err := vision.Clean(scan, vision.Options{Upright: opts.Upright})
	if err != nil || opts.Upright {
		return sheet, err
	}
	turn := turnOffItsSide(sheet)
	if turn != 0 {
		if sheet, err = vision.Clean(scan, vision.Options{Turn: turn}); err != nil {
			return nil, err
		}
	}
	if !isUpsideDown(sheet) {
		return sheet, nil
	}
	return vision.Clean(scan, vision.Options{Turn: turn + 2})
}

// evenly gives at most so many of the pieces, from all over the page.
func evenly(pieces []*ink.Piece, most int) (sample []*ink.Piece) {
	for i := 0; i < len(pieces); i += 1 + len(pieces)/most {
		sample = append(sample, pieces[i])
	}
	return sample
}

// turnOffItsSide gives the quarter turns, 1 or 3, that make far more of the page's pieces legible, or else 0. A long
// heading counts for no more than a figure, so a form with turned headings is read the way that it was filled in.
func turnOffItsSide(sheet *ink.Sheet) int {
	const most, fewest, plain, lead = 40, 20, 0.6, 0.15
	pieces := slices.DeleteFunc(slices.Clone(sheet.Pieces), func(p *ink.Piece) bool {
		long := float64(max(p.Box.Dx(), p.Box.Dy()))
		return p.Kind != ink.Type && p.Kind != ink.Turned || long < 0.8*sheet.Digit || long > 10*sheet.Digit
	})
	if len(pieces) < fewest {
		return 0
	}
	sample := evenly(pieces, most)
	legible := func(quarters int) (share float64) {
		for _, l := range newLines(sheet, quarters, sample...) {
			if l.legibility() > 0.3*float64(len(l.chars)) {
				share += 1 / float64(len(sample))
			}
		}
		return share
	}
	upright := legible(0)
	if upright >= plain {
		return 0
	}
	turn, best := 0, max(upright, legible(2))+lead
	for _, quarters := range []int{1, 3} {
		if share := legible(quarters); share > best {
			turn, best = quarters, share
		}
	}
	return turn
}

// isUpsideDown reads a sample of the pieces both ways up, until the answer is plain.
func isUpsideDown(sheet *ink.Sheet) bool {
	const most, decisive = 40, 25
	pieces := slices.DeleteFunc(slices.Clone(sheet.Pieces), func(p *ink.Piece) bool {
		return p.Kind != ink.Type || p.Height < 0.7*sheet.Digit
	})
	// A word tells as much as a line, for less.
	if short := slices.DeleteFunc(slices.Clone(pieces), func(p *ink.Piece) bool { return float64(p.Box.Dx()) > 14*p.Height }); len(short) >= most {
		pieces = short
	}
	lead := 0.0
	for _, piece := range evenly(pieces, most) {
		lead += max(min(newLine(sheet, piece, 2).legibility()-newLine(sheet, piece, 0).legibility(), 5), -5)
		if math.Abs(lead) >= decisive {
			break
		}
	}
	// Where it is much the same, as for a page of noughts, the page stays as it is.
	return lead > 1
}
