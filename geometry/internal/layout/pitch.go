package layout

import (
	"slices"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/packed"
)

// pitchSample is how many different words it takes to tell the pitch of a part of a scan.
const pitchSample = 12

// pitch is the width that a word has for each of its characters.
func pitch(w *packed.Word) float64 {
	switch n := float64(utf8.RuneCountInString(w.Text)); {
	case n > 0 && !w.Scanned:
		return w.Box.Width() / n
	case n >= 4:
		return w.Box.Width() / (n - 0.2)
	}
	return 0.62 * w.Size
}

// telling reports whether a word is long enough, and has letters enough, to show its pitch.
func telling(w *packed.Word) bool {
	return utf8.RuneCountInString(w.Text) >= 4 && w.Turn == 0 && kindOf(w.Text) == text
}

// alike counts the values that lie within a share of their median.
func alike(values []float64, within float64) int {
	usual := median(slices.Clone(values))
	return count(values, func(v float64) bool { return abs(v-usual) < within*usual })
}

// markFixedPitch sets Mono on all words if nearly all their characters are equally wide.
func markFixedPitch(words []*packed.Word) {
	pitches := make([]float64, 0, 512)
	for i := range words {
		if w := words[i]; telling(w) {
			pitches = append(pitches, pitch(w)/w.Size)
		}
	}
	if len(pitches) >= 4 && 100*alike(pitches, 0.03) >= 88*len(pitches) {
		setMono(words)
	}
}

// markScannedPitch sets Mono on each stretch of a scan, whose words are in order from the
// top, where nearly all characters are equally wide. Their size is only an estimate, and is left out.
func markScannedPitch(words []*packed.Word) {
	var at []int
	var pitches []float64
	seen := map[string]int{} // a word's last place among the samples, from 1
	for i := range words {
		if w := words[i]; telling(w) && (seen[w.Text] == 0 || len(at)-seen[w.Text] >= pitchSample) {
			at, pitches = append(at, i), append(pitches, pitch(w))
			seen[w.Text] = len(at)
		}
	}
	if len(at) >= pitchSample && 5*alike(pitches, 0.05) >= 4*len(at) {
		setMono(words)
		return
	}
	for from, to := 0, pitchSample; to <= len(at); from, to = from+1, to+1 {
		if alike(pitches[from:to], 0.04) < pitchSample-1 {
			continue
		}
		start, end := 0, len(words)
		if from > 0 {
			start = at[from-1] + 1
		}
		if to < len(at) {
			end = at[to]
		}
		setMono(words[start:end])
	}
}

func setMono(words []*packed.Word) {
	for i, w := range words {
		if !w.Mono {
			words[i] = new(*w)
			words[i].Mono = true
		}
	}
}
