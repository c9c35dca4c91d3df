package records

import (
	"regexp"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/table"
)

// heading is what stands over one column.
type heading struct {
	name string
	unit string
	// keys are the ways to call the column, from the fullest to the barest.
	keys []string
}

// unitNote is a unit at the end of a heading: "(ft-lb)", "[kg]", "in EUR", "£".
var unitNote = regexp.MustCompile(`\s*(?:\(([^()]*)\)|\[([^\[\]]*)\]|,?\s(?:(\pL+)\s)?(\p{Sc}|\pL+))\s*$`)

func withoutUnit(text string) (rest, unit string) {
	note := unitNote.FindStringSubmatch(text)
	if note == nil || note[4] != "" && !lexicon.Is(note[4], lexicon.Currency) {
		return text, ""
	}
	if rest = strings.TrimSuffix(text, note[0]); !lexicon.Is(note[3], lexicon.In) {
		rest += " " + note[3]
	}
	return rest, note[1] + note[2] + note[4]
}

func headings(t *table.Table, grid [][]*table.Cell) []heading {
	all := make([]heading, len(t.Columns))
	for col, column := range t.Columns {
		h := heading{name: column.Name, unit: column.Unit}
		var full, bare []string
		for _, level := range levels(t, grid, col) {
			full = append(full, plaintext.Key(level))
			level, unit := withoutUnit(level)
			if column.Unit == "" && unit != "" {
				h.unit = unit
			}
			if key := plaintext.Key(level); key != "" && key != plaintext.Key(column.Unit) {
				bare = append(bare, key)
			}
		}
		h.keys = append(h.keys, plaintext.Key(column.Name))
		for from := range full {
			h.keys = append(h.keys, strings.Join(full[from:], ""), strings.Join(bare[min(from, len(bare)):], ""))
		}
		all[col] = h
	}
	return all
}

// levels lists a column's headings from the top down, without footnote marks.
func levels(t *table.Table, grid [][]*table.Cell, col int) []string {
	var texts []string
	for row := range min(t.HeaderRows, len(grid)) {
		if c := grid[row][col]; c != nil && c.Row == row && c.Text != "" {
			texts = append(texts, strings.TrimSuffix(c.Text, c.Mark))
		}
	}
	if len(texts) == 0 {
		return strings.Split(t.Columns[col].Name, ": ")
	}
	return texts
}

// fit is how well a name suits a heading. Less is better: a fuller heading comes
// first, and then a name that the schema lists earlier.
type fit struct{ key, name int }

func (h heading) fit(names []string) (fit, bool) {
	for k, key := range h.keys {
		if n := slices.IndexFunc(names, func(name string) bool { return key != "" && matches(name, key) }); n >= 0 {
			return fit{k, n}, true
		}
	}
	// A stub often has no heading at all, and is then called "".
	n := slices.Index(names, "")
	return fit{len(h.keys), n}, n >= 0 && h.name == ""
}

// matches reports whether a name of the schema stands for a text with that key.
func matches(name, key string) bool {
	if prefix, open := strings.CutSuffix(name, "*"); open {
		return strings.HasPrefix(key, plaintext.Key(prefix))
	}
	return key == plaintext.Key(name)
}

// HasHeading reports whether a column of t goes by that name.
func HasHeading(t *table.Table, name string) bool {
	return slices.ContainsFunc(headings(t, t.Grid()), func(h heading) bool {
		_, ok := h.fit([]string{name})
		return ok
	})
}
