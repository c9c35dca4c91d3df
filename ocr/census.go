package ocr

import (
	"cmp"
	"slices"

	"github.com/crossfoot/crossfoot/ocr/internal/net"
)

// findMissingDigit looks for a digit that the page is short of, while another that the net half takes
// for it abounds. Then the face misleads the net, however sure it is, and every such figure is in doubt.
func (r *reader) findMissingDigit() {
	// 0 and 1 are commoner than the rest in any table.
	const digits, fewest, halfTaken = "23456789", 25, 0.002
	figures := slices.DeleteFunc(slices.Clone(r.words), func(w *word) bool { return !w.isPrint() || !isFigureLike(w.text()) })
	counts := map[rune]int{}
	for _, w := range figures {
		for _, char := range w.text() {
			counts[char]++
		}
	}
	order := []rune(digits)
	slices.SortStableFunc(order, func(a, b rune) int { return cmp.Compare(counts[a], counts[b]) })
	rare, usual := order[0], counts[order[len(order)/2]]
	if usual < fewest || 5*counts[rare] > 3*usual {
		return
	}
	for _, common := range order[len(order)/2+1:] {
		if 2*counts[common] < 5*counts[rare] {
			continue
		}
		others, offered := map[*word][]net.Reading{}, 0
		for _, w := range figures {
			for at, char := range w.text() {
				if char != common {
					continue
				}
				other := net.Reading{Text: w.text()[:at] + string(rare) + w.text()[at+1:], Chance: 0.15}
				if others[w] = append(others[w], other); w.fit(other.Text) > halfTaken*w.fit(w.text()) {
					offered++
				}
			}
		}
		if 5*offered < counts[common] {
			continue
		}
		for w, readings := range others {
			rest := slices.DeleteFunc(w.ranked[1:], func(known net.Reading) bool {
				return slices.ContainsFunc(readings, func(other net.Reading) bool { return known.Text == other.Text })
			})
			w.ranked = slices.Concat(w.ranked[:1], readings, rest)
		}
	}
}
