package isolate

import (
	"slices"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/page"
)

// shelf holds a document's pages until it is assembled.
type shelf struct {
	pages []page.Page
	words int
	// slab has the words of the last pages. A list for each page would be rounded up by as much as a fifth.
	slab []page.Word
}

const slabWords = 1 << 14

func (s *shelf) add(p page.Page) {
	n := len(p.Words)
	if s.words += n; s.words > 4*slabWords && n > 0 && n < slabWords/16 {
		if cap(s.slab)-len(s.slab) < n {
			s.slab = make([]page.Word, 0, slabWords)
		}
		s.slab = append(s.slab, p.Words...)
		p.Words = slices.Clip(s.slab[len(s.slab)-n:])
	}
	s.pages = append(s.pages, p)
}

func (s *shelf) long() bool { return s.words >= pipeline.ManyWords }

// take leaves the taker the only hold on the words.
func (s *shelf) take() []page.Page {
	pages := s.pages
	s.pages, s.slab = nil, nil
	return pages
}
