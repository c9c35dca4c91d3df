package ocr

import (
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

// liesOnItsSide reports whether an even sample of the upright pieces is illegible, and one of the turned ones is not.
func liesOnItsSide(sheet *ink.Sheet) bool {
	const sample, fewest = 24, 20
	legibility := func(kind ink.Kind, quarters int) float64 {
		pieces := slices.DeleteFunc(slices.Clone(sheet.Pieces), func(p *ink.Piece) bool { return p.Kind != kind })
		sum := 0.0
		for i := 0; i < len(pieces) && len(pieces) >= fewest; i += 1 + len(pieces)/sample {
			sum += max(newLine(sheet, pieces[i], quarters).legibility(), newLine(sheet, pieces[i], quarters+2).legibility())
		}
		return sum
	}
	turned := legibility(ink.Turned, 1)
	return turned > 0 && legibility(ink.Type, 0) < 0
}

// isUpsideDown reads an even sample of the pieces both ways up.
func isUpsideDown(sheet *ink.Sheet) bool {
	const sample, decisive = 40, 25
	pieces := slices.DeleteFunc(slices.Clone(sheet.Pieces), func(p *ink.Piece) bool {
		return p.Kind != ink.Type || p.Height < 0.7*sheet.Digit
	})
	// A word tells as much as a line, for less.
	if short := slices.DeleteFunc(slices.Clone(pieces), func(p *ink.Piece) bool { return float64(p.Box.Dx()) > 14*p.Height }); len(short) >= sample {
		pieces = short
	}
	lead := 0.0
	for i := 0; i < len(pieces) && lead > -decisive && lead < decisive; i += 1 + len(pieces)/sample {
		lead += max(min(newLine(sheet, pieces[i], 2).legibility()-newLine(sheet, pieces[i], 0).legibility(), 5), -5)
	}
	// Where it is much the same, as for a page of noughts, the page stays as it is.
	return lead > 1
}
