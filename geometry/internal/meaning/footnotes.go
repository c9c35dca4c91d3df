package meaning

import (
	"slices"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/internal/print/wording"
)

// noteReach is the widest gap, in ems of the table, above a footnote.
const noteReach = 3.0

// footnotes gathers the notes under all parts of a table, each once.
func footnotes(t *grids.Table) []string {
	var all []string
	seen := map[string]bool{}
	for _, p := range t.Parts {
		p = p.Upright()
		notes, _ := Notes(p, own(p, p.Below()))
		for _, note := range notes {
			if !seen[note] {
				all, seen[note] = append(all, note), true
			}
		}
	}
	return all
}

// Notes reads the footnotes that the lines below a part start with, and says
// how many lines they take. A note has a mark, or is in smaller type.
func Notes(p *grids.Part, below []grids.Line) (notes []string, lines int) {
	if len(below) == 0 {
		return nil, 0
	}
	em, bottom, marks := p.Em(), p.Box.Bottom, marksIn(p)
	for i, line := range below {
		first := line.Words[0]
		_, _, folio := wording.Folio(line.Text)
		_, continued := wording.Continued(line.Text)
		marked := len(line.Words) > 1 && (wording.Footnote(line.Text) || first.Raised || slices.Contains(marks, first.Text))
		switch {
		case line.Box.Top-bottom > noteReach*em || wording.Ending(line.Text) || wording.RowCount(line.Text) || wording.Caption(line.Text):
			return notes, i
		case marked && first.Raised:
			notes = append(notes, first.Text+" "+grids.NewLine(line.Words[1:]).Text)
		case marked:
			notes = append(notes, line.Text)
		case folio || continued || wording.Letters(line.Text) == "":
			return notes, i
		case i > 0 && runsOn(below[i-1], line):
			notes[len(notes)-1] += " " + line.Text
		case line.Size < 0.93*em && !line.Bold && !p.Leaf.InMargin(line.Box):
			notes = append(notes, line.Text)
		default:
			return notes, i
		}
		bottom = line.Box.Bottom
	}
	return notes, len(below)
}

// marksIn lists the raised texts in a part's cells.
func marksIn(p *grids.Part) []string {
	var marks []string
	for _, row := range p.Rows {
		for c := range row.Cells {
			for i := range row.Cells[c].Words {
				if w := row.Cells[c].Words[i]; w.Raised {
					marks = append(marks, w.Text)
				}
			}
		}
	}
	return marks
}
