package ocr

import (
	"math"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/vision"
	"github.com/crossfoot/crossfoot/vision/ink"
)

// upright cleans the scan, and does so again if it proves to stand on its head or lie on its side.
func upright(scan vision.Scan, opts Options) (*ink.Sheet, error) {
	sheet, err := vision.Clean(scan, vision.Options{Upright: opts.Upright})
	if err != nil || opts.Upright {
		return sheet, err
	}
	// A page that reads badly may be a form with turned headings, which lies as they run. Blurred print
	// reads badly either way, and a few of its digits pass for others on their side.
	const plain, fair, lead = 0.5, 0.4, 0.2
	turn := 0
	if share, told := shareLegible(sheet, plain); told && share < plain {
		turned, err := vision.Clean(scan, vision.Options{Turn: 1})
		if err != nil {
			return nil, err
		}
		enough := max(fair, share+lead)
		if better, _ := shareLegible(turned, enough); better >= enough {
			sheet, turn = turned, 1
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

// shareLegible reads a sample of the short pieces, and if less than enough of it is legible, again upside down.
// It leaves out 0, 1 and 8, which any ring or stroke passes for. It tells nothing of a page with few other pieces.
func shareLegible(sheet *ink.Sheet, enough float64) (share float64, told bool) {
	const most, fewest = 48, 16
	sample := evenly(slices.DeleteFunc(slices.Clone(sheet.Pieces), func(p *ink.Piece) bool {
		long := float64(max(p.Box.Dx(), p.Box.Dy()))
		return p.Kind != ink.Type && p.Kind != ink.Turned || long < 0.8*sheet.Digit || long > 10*sheet.Digit
	}), most)
	for quarters := 0; quarters <= 2 && share < enough; quarters += 2 {
		lines := slices.DeleteFunc(newLines(sheet, quarters, sample...), func(l *line) bool { return len(l.chars) > 0 && strings.Trim(l.text(), "0Oo18 ") == "" })
		if len(lines) < fewest {
			break
		}
		illegible := slices.DeleteFunc(slices.Clone(lines), func(l *line) bool { return l.legibility() > 0.3*float64(len(l.chars)) })
		share, told = max(share, 1-float64(len(illegible))/float64(len(lines))), true
	}
	return share, told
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
