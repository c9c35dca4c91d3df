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
	turn := 0
	if liesOnItsSide(sheet) {
		turn = 1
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

// liesOnItsSide reports whether a sample of the upright pieces is illegible, and one of the turned ones is not.
func liesOnItsSide(sheet *ink.Sheet) bool {
	const most, fewest = 24, 20
	legibility := func(kind ink.Kind, quarters int) (sum float64) {
		pieces := slices.DeleteFunc(slices.Clone(sheet.Pieces), func(p *ink.Piece) bool { return p.Kind != kind })
		if len(pieces) < fewest {
			return 0
		}
		sample := evenly(pieces, most)
		reversed := newLines(sheet, quarters+2, sample...)
		for i, l := range newLines(sheet, quarters, sample...) {
			sum += max(l.legibility(), reversed[i].legibility())
		}
		return sum
	}
	return legibility(ink.Turned, 1) > 0 && legibility(ink.Type, 0) < 0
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
