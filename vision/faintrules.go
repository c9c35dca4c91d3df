package vision

import (
	"image"
	"iter"
	"math"
	"slices"

	"github.com/crossfoot/crossfoot/vision/ink"
	"github.com/crossfoot/crossfoot/vision/internal/cv"
)

// What a slice of the page shows at one place across it.
const (
	bare uint8 = iota
	// ridged is a thin line of darkness that is no part of a letter.
	ridged
	// ruled is a rule that was lifted already.
	ruled
	// covered is type or a dark fill, under which a rule may go on.
	covered
)

// slicing is the page cut into thin slices at right angles to the rules sought. Each
// row of its pictures is one slice, averaged, so a line too pale or too broken to be
// seen pixel by pixel stands out from the grain.
type slicing struct {
	down        bool
	step        int
	digit       float64
	mean, shows *image.Gray
}

// trail is a line followed from slice to slice.
type trail struct {
	first  int
	across []int
	shows  []uint8
}

// liftFaintRules takes out the rules that are pale, dotted, broken or typed, and joins up
// the parts of those that were lifted before. It reports whether it changed any ink.
func liftFaintRules(sheet *ink.Sheet, blobs []*ink.Blob) bool {
	letters := slices.DeleteFunc(slices.Clone(blobs), func(b *ink.Blob) bool { return !mayBeLetter(b, sheet.Digit) })
	index := ink.NewIndex(letters, int(4*sheet.Digit))
	var bands []band
	var found []image.Rectangle
	for _, down := range []bool{false, true} {
		s := slice(sheet, letters, down)
		for _, t := range s.trails() {
			if t = t.trimmed(); len(t.shows) == 0 {
				continue
			}
			if box := s.box(t); s.isRule(t, box, index) {
				found, bands = append(found, box), append(bands, s.bands(t, sheet.Dark)...)
			}
		}
	}
	sheet.Rules = append(sheet.Rules, found...)
	erase(sheet.Dark, bands, sheet.Digit)
	for _, b := range bands {
		box := b.box().Inset(-rim).Intersect(sheet.Mask.Rect)
		for y := box.Min.Y; y < box.Max.Y; y++ {
			for i := y*sheet.Mask.Stride + box.Min.X; i < y*sheet.Mask.Stride+box.Max.X; i++ {
				if sheet.Dark.Pix[i] == 0 {
					sheet.Mask.Pix[i] = 0
				}
			}
		}
	}
	return len(bands) > 0
}

// mayBeLetter is false of dots, dashes and slivers.
func mayBeLetter(b *ink.Blob, digit float64) bool {
	w, h := float64(b.Box.Dx())/digit, float64(b.Box.Dy())/digit
	return h >= 0.42 && (w > 0.22 || h > 0.6 && h < 1.8)
}

func slice(sheet *ink.Sheet, letters []*ink.Blob, down bool) slicing {
	s := slicing{down: down, step: max(int(sheet.Digit/3+0.5), 2), digit: sheet.Digit}
	if down {
		s.mean = cv.MeanOfRows(sheet.Dark, s.step)
	} else {
		s.mean = cv.MeanOfRows(cv.Transpose(sheet.Dark), s.step)
	}
	s.shows = cv.New(s.mean.Rect.Dx(), s.mean.Rect.Dy())
	least := 14
	if sheet.Clean {
		least = 7
	}
	s.markRidges(least)
	for _, b := range letters {
		s.cover(b)
	}
	for _, black := range sheet.Blacks {
		for _, run := range black.Runs {
			s.mark(image.Rect(run.X0, run.Y, run.X1, run.Y+1), covered)
		}
	}
	for _, r := range sheet.Rules {
		if r.Dy() > r.Dx() == down {
			s.mark(r, ruled)
		}
	}
	return s
}

// cover marks where a blob is thicker than a rule, since it may be a figure with a length of rule attached.
func (s slicing) cover(b *ink.Blob) {
	if float64(max(b.Box.Dx(), b.Box.Dy())) < 1.6*s.digit {
		s.mark(b.Box.Inset(-1), covered)
		return
	}
	parts := make([]image.Rectangle, max(b.Box.Dx(), b.Box.Dy())/s.step+2)
	for _, run := range b.Runs {
		if s.down {
			k := run.Y/s.step - b.Box.Min.Y/s.step
			parts[k] = parts[k].Union(image.Rect(run.X0, run.Y, run.X1, run.Y+1))
			continue
		}
		for x := run.X0; x < run.X1; x = (x/s.step + 1) * s.step {
			k := x/s.step - b.Box.Min.X/s.step
			parts[k] = parts[k].Union(image.Rect(x, run.Y, x+1, run.Y+1))
		}
	}
	for _, part := range parts {
		thickness := float64(part.Dy())
		if s.down {
			thickness = float64(part.Dx())
		}
		if thickness > 0.3*s.digit && thickness < 12*s.digit {
			s.mark(part, covered)
		}
	}
}

func (s slicing) markRidges(least int) {
	off := int(0.2*s.digit) + 1
	for i := range s.mean.Rect.Dy() {
		row, shows := s.mean.Pix[i*s.mean.Stride:][:s.mean.Stride], s.shows.Pix[i*s.mean.Stride:]
		for a := off; a < len(row)-off; a++ {
			if v := int(row[a]); v >= least && row[a] >= row[a-1] && row[a] > row[a+1] {
				if beside := int(max(row[a-off], row[a+off])); v-beside >= least && 2*beside < v {
					// The middle of a flat top.
					first := a
					for a-first < off && 8*int(row[first-1]) > 7*v {
						first--
					}
					shows[(first+a+1)/2] = ridged
				}
			}
		}
	}
}

func (s slicing) mark(r image.Rectangle, what uint8) {
	if !s.down {
		r = ink.Transposed(r)
	}
	r = image.Rect(r.Min.X, r.Min.Y/s.step, r.Max.X, (r.Max.Y+s.step-1)/s.step).Intersect(s.shows.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := s.shows.Pix[y*s.shows.Stride:][r.Min.X:r.Max.X]
		for x := range row {
			row[x] = what
		}
	}
}

func (s slicing) trails() (trails []trail) {
	for at, what := range s.shows.Pix {
		if what != ridged {
			continue
		}
		i, a := at/s.shows.Stride, at%s.shows.Stride
		before, after := s.follow(i, a, -1), s.follow(i, a, 1)
		if float64((len(before.across)+len(after.across))*s.step) < 3*s.digit {
			continue
		}
		slices.Reverse(before.across)
		slices.Reverse(before.shows)
		trails = append(trails, trail{
			i - len(before.across), slices.Concat(before.across, []int{a}, after.across), slices.Concat(before.shows, []uint8{ridged}, after.shows),
		})
	}
	return trails
}

// follow goes on from a ridge for as long as there is a trace, and uses up the ridges that it meets.
func (s slicing) follow(i, a, way int) (t trail) {
	// A rule may vanish for so many slices, each a third of a digit, or lie under type.
	const mostBare, mostHidden = 4, 18
	centre, end, bares := float64(a), 0, 0
	for i += way; i >= 0 && i < s.shows.Rect.Dy() && bares <= mostBare && len(t.across)-end <= mostHidden; i += way {
		row := s.shows.Pix[i*s.shows.Stride:][:s.shows.Stride]
		a = int(centre + 0.5)
		what := bare
		for _, off := range [...]int{0, -1, 1, -2, 2} {
			if uint(a+off) >= uint(len(row)) || row[a+off] == bare {
				continue
			}
			if row[a+off] == ridged {
				what, row[a+off] = ridged, bare
				centre += 0.35 * (float64(a+off) - centre)
				break
			}
			if what == bare || row[a+off] == ruled {
				what = row[a+off]
			}
		}
		t.across, t.shows = append(t.across, int(centre+0.5)), append(t.shows, what)
		switch what {
		case bare:
			bares++
		case ridged, ruled:
			end, bares = len(t.across), 0
		}
	}
	return trail{across: t.across[:end], shows: t.shows[:end]}
}

// trimmed takes off each end of a trail that is more gap than line, such as a colon or a
// word's stems that happen to lie in line with a rule.
func (t trail) trimmed() trail {
	worth := [...]int{bare: -2, ridged: 3, ruled: 3, covered: -2}
	firstSound := func(shows iter.Seq2[int, uint8], end int) int {
		sum, least := 0, 0
		for k, what := range shows {
			if what == ruled && sum <= least {
				return k
			}
			if what == ridged && sum <= least {
				end, least = k, sum
			}
			if sum += worth[what]; what == ruled || sum > 24 {
				break
			}
		}
		return end
	}
	from, to := firstSound(slices.All(t.shows), 0), firstSound(slices.Backward(t.shows), len(t.shows)-1)+1
	if from >= to {
		return trail{}
	}
	return trail{t.first + from, t.across[from:to], t.shows[from:to]}
}

func (s slicing) box(t trail) image.Rectangle {
	box := image.Rect(slices.Min(t.across)-1, t.first*s.step, slices.Max(t.across)+2, (t.first+len(t.across))*s.step)
	if !s.down {
		return ink.Transposed(box)
	}
	return box
}

func (s slicing) isRule(t trail, box image.Rectangle, letters ink.Index) bool {
	var count [covered + 1]float64
	for k, what := range t.shows {
		// Dots leave single slices bare. The decimal points of a column leave more.
		if what == bare && t.shows[k-1] != bare && t.shows[k+1] != bare {
			continue
		}
		if what == ridged && s.down && s.isBetweenLetters(t.first+k, t.across[k]) {
			what = covered
		}
		count[what] += float64(s.step) / s.digit
	}
	length, seen := float64(len(t.shows)*s.step)/s.digit, count[ridged]+count[ruled]
	switch {
	case !s.down && length > 15 && count[ridged] > 5*count[bare] && seen > count[covered] && s.isHairline(t):
		return true
	case float64(slices.Max(t.across)-slices.Min(t.across))/s.digit > 0.3+0.012*length || count[ridged] == 0:
		return false
	case count[ruled] > 4 && count[ruled] > 0.3*length:
		return s.down || count[ruled] > 0.7*length || !letters.StandOn(box, s.digit)
	case s.down:
		return length > 5 && seen > 3.5*count[bare] && seen > 2*count[covered]
	}
	return length > 4 && seen > 1.5*count[bare] && seen > 0.7*count[covered] && !letters.StandOn(box, s.digit)
}

// isHairline is true of a trail thinner than any leader's dots.
func (s slicing) isHairline(t trail) bool {
	above, below := s.breadth(t)
	return float64(above+below) <= 0.15*s.digit && float64(slices.Max(t.across)-slices.Min(t.across)) < 0.4*s.digit
}

// breadth is how far a trail's darkness reaches before and from its middle.
func (s slicing) breadth(t trail) (above, below int) {
	reach := int(0.2*s.digit) + 1
	profile := make([]int, 2*reach+1)
	for k, a := range t.across {
		for d := 0; d < len(profile) && t.shows[k] == ridged; d++ {
			profile[d] += valueAt(s.mean, false, a+d-reach, t.first+k)
		}
	}
	for above < reach && 5*profile[reach-above-1] > 2*profile[reach] {
		above++
	}
	for below = 1; below <= reach && 5*profile[reach+below] > 2*profile[reach]; {
		below++
	}
	return above, below
}

// isBetweenLetters is true of the colon in a time, and of a point in a figure.
func (s slicing) isBetweenLetters(i, a int) bool {
	row, reach := s.shows.Pix[i*s.shows.Stride:][:s.shows.Stride], int(0.6*s.digit)
	return slices.Contains(row[max(a-reach, 0):a], covered) && slices.Contains(row[a:min(a+reach, len(row))], covered)
}

// bands gives the stretches of a trail that are still to be erased.
func (s slicing) bands(t trail, dark *image.Gray) (bands []band) {
	var peaks []int
	for k, a := range t.across {
		if t.shows[k] != ridged {
			continue
		}
		peak := 0
		for along := (t.first + k) * s.step; along < (t.first+k+1)*s.step; along++ {
			peak = max(peak, valueAt(dark, s.down, along, a))
		}
		peaks = append(peaks, peak)
	}
	slices.Sort(peaks)
	above, below := s.breadth(t)
	last := math.MinInt
	for k, a := range t.across {
		if t.shows[k] == ruled || t.shows[k] == covered {
			continue
		}
		if k != last+1 {
			bands = append(bands, band{down: s.down, start: (t.first + k) * s.step, darkness: peaks[len(peaks)*4/5]})
		}
		last = k
		for range s.step {
			bands[len(bands)-1].extents = append(bands[len(bands)-1].extents, [2]int{a - above, a + below})
		}
	}
	return bands
}
