package ocr

import (
	"math"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/ocr/internal/net"
	"github.com/crossfoot/crossfoot/vision"
	"github.com/crossfoot/crossfoot/vision/ink"
)

// trial is a cleaned scan, with what a sample of its pieces says of the way that it lies.
type trial struct {
	sheet *ink.Sheet
	// lines holds the sample as read, so that it need not be read again.
	lines      map[*ink.Piece]*line
	upsideDown bool
	// legible is the share of the sample that is so, the better way up. It is not told on a page with few short pieces.
	legible float64
	told    bool
}

// upright cleans the scan in that one of its four turns which reads best.
func upright(scan vision.Scan, opts Options) (trial, error) {
	// A page that reads badly may be a form with turned headings, which lies as they run. Blurred print
	// reads badly either way, and a few of its digits pass for others on their side.
	const plain, fair, lead = 0.5, 0.4, 0.2
	sheet, err := vision.Clean(scan, vision.Options{Upright: opts.Upright})
	if err != nil || opts.Upright {
		return trial{sheet: sheet}, err
	}
	best, turn := try(sheet), 0
	if best.told && best.legible < plain {
		if sheet, err = vision.Clean(scan, vision.Options{Turn: 1}); err != nil {
			return trial{}, err
		}
		if turned := try(sheet); turned.legible >= max(fair, best.legible+lead) {
			best, turn = turned, 1
		}
	}
	if !best.upsideDown {
		return best, nil
	}
	sheet, err = vision.Clean(scan, vision.Options{Turn: turn + 2})
	return trial{sheet: sheet}, err
}

func try(sheet *ink.Sheet) trial {
	short, long := sampleOf(sheet)
	sample := slices.Concat(short, long)
	t, lines := trial{sheet: sheet, lines: map[*ink.Piece]*line{}}, newLines(sheet, 0, sample...)
	for i, piece := range sample {
		t.lines[piece] = lines[i]
	}
	if t.upsideDown = t.readsBetterTurned(sample); t.upsideDown {
		lines = newLines(sheet, 2, short...)
	}
	t.legible, t.told = shareLegible(lines[:len(short)])
	return t
}

// sampleOf takes long pieces only to make up the number, since a word tells as much as a line, for less.
func sampleOf(sheet *ink.Sheet) (short, long []*ink.Piece) {
	const most = 48
	for _, p := range sheet.Pieces {
		switch length := float64(max(p.Box.Dx(), p.Box.Dy())); {
		case p.Kind != ink.Type && p.Kind != ink.Turned || length < 0.8*sheet.Digit:
		case length <= 10*sheet.Digit:
			short = append(short, p)
		case p.Kind == ink.Type:
			long = append(long, p)
		}
	}
	return evenly(short, most), evenly(long, most-len(short))
}

// evenly gives at most so many of the pieces, from all over the page.
func evenly(pieces []*ink.Piece, most int) (sample []*ink.Piece) {
	for i := 0; i < len(pieces) && most > 0; i += 1 + len(pieces)/most {
		sample = append(sample, pieces[i])
	}
	return sample
}

// readsBetterTurned reads the pieces upside down, until the answer is plain.
func (t trial) readsBetterTurned(sample []*ink.Piece) bool {
	const decisive = 25
	lead := 0.0
	for _, piece := range sample {
		if piece.Kind == ink.Type && piece.Height >= 0.7*t.sheet.Digit && math.Abs(lead) < decisive {
			lead += max(min(newLine(t.sheet, piece, 2).legibility()-t.lines[piece].legibility(), 5), -5)
		}
	}
	// Where it is much the same, as for a page of noughts, the page stays as it is.
	return lead > 1
}

// shareLegible leaves out 0, 1 and 8, which any ring or stroke passes for.
func shareLegible(lines []*line) (share float64, told bool) {
	const fewest = 16
	legible, all := 0, 0
	for _, l := range lines {
		if len(l.chars) > 0 && strings.Trim(l.text(), "0Oo18 ") == "" {
			continue
		}
		if all++; l.legibility() > 0.3*float64(len(l.chars)) {
			legible++
		}
	}
	if all < fewest {
		return 0, false
	}
	return float64(legible) / float64(all), true
}

// firstLines reads those of the pieces that the sample left out.
func (t trial) firstLines(pieces []*ink.Piece) (lines []*line) {
	rest := newLines(t.sheet, 0, slices.DeleteFunc(slices.Clone(pieces), func(p *ink.Piece) bool { return t.lines[p] != nil })...)
	for _, piece := range pieces {
		l := t.lines[piece]
		if l == nil {
			l, rest = rest[0], rest[1:]
		}
		lines = append(lines, l)
	}
	return lines
}

// markReversible doubts the figures of a page that reads as well upside down, and offers what they would then be.
func (r *reader) markReversible() {
	if slices.ContainsFunc(r.words, func(w *word) bool { return strings.Trim(printable(w.text()), "0689-–—") != "" }) {
		return
	}
	for _, w := range r.words {
		turned := []rune(strings.NewReplacer("6", "9", "9", "6").Replace(w.text()))
		if slices.Reverse(turned); string(turned) != w.text() {
			w.ranked = slices.Insert(w.ranked, 1, net.Reading{Text: string(turned), Chance: 0.5})
		}
	}
}
