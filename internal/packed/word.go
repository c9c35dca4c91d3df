package packed

import (
	"slices"

	"github.com/crossfoot/crossfoot/page"
)

// Word has the fields of a [page.Word]. Those that a typed word seldom has are methods.
type Word struct {
	Text                                                 string
	Box                                                  page.Box
	Size                                                 float64
	Turn, Run, Cell                                      int
	Bold, Italic, Mono, Raised, Lowered, Spaced, Scanned bool
	// notes may be nil. Copies of the word share them, so they are replaced and never changed.
	notes *WordNotes
}

// WordNotes are what a reader remarks of a word.
type WordNotes struct {
	Confidence float64
	Cuts       []float64
	Shapes     []int
	Readings   []string
	Doubts     []page.Doubt
}

var noWordNotes WordNotes

func (w *Word) noted() *WordNotes {
	if w.notes == nil {
		return &noWordNotes
	}
	return w.notes
}

// Note gives the word a new copy of its notes, to be written to.
func (w *Word) Note() *WordNotes {
	w.notes = new(*w.noted())
	return w.notes
}

// Confidence is the chance that a scanned word is right.
func (w *Word) Confidence() float64 { return w.noted().Confidence }

// Cuts are where the characters of a scanned figure part.
func (w *Word) Cuts() []float64 { return w.noted().Cuts }

// Shapes are the classes of a scanned figure's characters.
func (w *Word) Shapes() []int { return w.noted().Shapes }

// Readings are other texts that the word may be.
func (w *Word) Readings() []string { return w.noted().Readings }

// Doubts are the reader's reasons to distrust the word.
func (w *Word) Doubts() []page.Doubt { return w.noted().Doubts }

// WordOf packs a word.
func WordOf(from *page.Word) Word {
	w := Word{
		Text: from.Text, Box: from.Box, Size: from.Size, Turn: from.Turn, Run: from.Run, Cell: from.Cell,
		Bold: from.Bold, Italic: from.Italic, Mono: from.Mono, Raised: from.Raised, Lowered: from.Lowered, Spaced: from.Spaced, Scanned: from.Scanned,
	}
	if from.Confidence != 0 || from.Cuts != nil || from.Shapes != nil || from.Readings != nil || from.Doubts != nil {
		w.notes = &WordNotes{from.Confidence, listAt(from.Cuts), listAt(from.Shapes), from.Readings, from.Doubts}
	}
	return w
}

func listAt[T any](list *[]T) []T {
	if list == nil {
		return nil
	}
	return *list
}

// Page is a [page.Page] whose words are kept apart.
type Page struct {
	page.Page
	// Words stand in for Page.Words, which is empty.
	Words []Word
}

// mostAtOnce is a slab's number of words. A list for each page would be rounded up by as much as a fifth.
const mostAtOnce = 1 << 14

// Pages packs a copy of pages. It calls done, if any, with each page that it has no more use for.
func Pages(pages []page.Page, done func(*page.Page)) []Page {
	left := CountWords(pages)
	out, slab := make([]Page, len(pages)), []Word(nil)
	for i := range pages {
		words := pages[i].Words
		if cap(slab) < len(words) {
			slab = make([]Word, 0, min(left, max(mostAtOnce/len(words), 1)*len(words)))
		}
		for k := range words {
			slab = append(slab, WordOf(&words[k]))
		}
		out[i] = Page{pages[i], slices.Clip(slab)}
		out[i].Page.Words, slab, left = nil, slab[len(slab):], left-len(words)
		if done != nil {
			done(&pages[i])
		}
	}
	return out
}

// CountWords gives the size of a document.
func CountWords(pages []page.Page) (words int) {
	for i := range pages {
		words += len(pages[i].Words)
	}
	return words
}
