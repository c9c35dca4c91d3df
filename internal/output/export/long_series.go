package export

import "slices"

// longSeries writes many documents in the long format, with one spelling for each column. A scanned
// heading may be misread, so the first documents to have it wait until a few more have had their say.
type longSeries struct {
	longWriter
	families families
	waiting  []waitingView
	cells    int
}

// waitingView is a document with the family of each table, and the places of its columns there.
type waitingView struct {
	*view
	of     []*family
	places [][]int
	cells  int
}

// The most that waits.
const mostWaiting, mostWaitingCells = 12, 50_000

func (l *longSeries) add(v *view) error {
	w := waitingView{view: v, of: make([]*family, len(v.excerpts)), places: make([][]int, len(v.excerpts))}
	for i, s := range v.excerpts {
		if w.cells += len(s.printed.Cells); s.printed.HeaderRows > 0 {
			w.of[i], w.places[i] = l.families.join(headingsOf(s.printed))
		}
	}
	l.waiting, l.cells = append(l.waiting, w), l.cells+w.cells
	return l.release(mostWaiting)
}

// release writes the documents in their order, until the next has reason to wait and no more than so many do.
func (l *longSeries) release(most int) error {
	open := func(f *family) bool {
		return f != nil && f.written == nil && slices.ContainsFunc(f.headings, func(h heading) bool { return h.scanned })
	}
	for len(l.waiting) > 0 && (len(l.waiting) > most || l.cells > mostWaitingCells || !slices.ContainsFunc(l.waiting[0].of, open)) {
		w := l.waiting[0]
		l.waiting, l.cells = slices.Delete(l.waiting, 0, 1), l.cells-w.cells
		for i, f := range w.of {
			if f == nil {
				continue
			}
			if f.written == nil {
				f.written = slices.Clone(f.leading)
			}
			t := new(*w.excerpts[i].printed)
			t.Columns = slices.Clone(t.Columns)
			for col, place := range w.places[i] {
				t.Columns[col].Name = f.written[place].Name
			}
			w.excerpts[i].printed = t
		}
		if err := l.longWriter.add(w.view); err != nil {
			return err
		}
	}
	return l.flush()
}
