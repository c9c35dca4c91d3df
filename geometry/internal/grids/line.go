package grids

import (
	"cmp"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/page"
)

// phraseGap is the least gap, in ems, between two phrases of a line.
const phraseGap = 1.0

// Line is a line of text, from left to right.
type Line struct {
	Words []*packed.Word
	Box   page.Box
	Text  string
	Size  float64
	Bold  bool
}

// NewLine describes words that lie on one line.
func NewLine(words []*packed.Word) Line {
	for i := 1; i < len(words); i++ {
		if words[i].Box.X0 < words[i-1].Box.X0 {
			slices.SortStableFunc(words, func(a, b *packed.Word) int { return cmp.Compare(a.Box.X0, b.Box.X0) })
			break
		}
	}
	line := Line{Words: words, Box: Bound(words), Size: Em(words)}
	line.Bold = mostly(words, func(w *packed.Word) bool { return w.Bold })
	var text strings.Builder
	for i := range words {
		if i > 0 && words[i].Box.X0-words[i-1].Box.X1 > 0.1*line.Size {
			text.WriteByte(' ')
		}
		text.WriteString(words[i].Text)
	}
	line.Text = text.String()
	return line
}

// Phrases cuts a line at its wide gaps.
func (l Line) Phrases() []Line {
	var phrases []Line
	from := 0
	for i := 1; i <= len(l.Words); i++ {
		if from == 0 && i == len(l.Words) {
			return []Line{l}
		}
		if i == len(l.Words) || l.Words[i].Box.X0-l.Words[i-1].Box.X1 > phraseGap*l.Size {
			phrases, from = append(phrases, NewLine(l.Words[from:i:i])), i
		}
	}
	return phrases
}

// Scanned reports whether the line was read from a picture.
func (l Line) Scanned() bool { return Scanned(l.Words) }

// Scanned reports whether most of the words were read from a picture.
func Scanned(words []*packed.Word) bool {
	n := 0
	for i := range words {
		if words[i].Scanned {
			n++
		}
	}
	return 2*n > len(words)
}
