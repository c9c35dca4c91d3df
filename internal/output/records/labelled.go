package records

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/table"
)

// labelled is something that is printed with a name, such as a total or a date.
type labelled struct {
	label string
	role  lexicon.Role
	cell  *table.Cell
	// in is the table that it stands in. It is nil for a line near one.
	in *source
}

func (s *source) labelledAs(label string, c *table.Cell) labelled {
	return labelled{label, s.words.Read(label), c, s}
}

// labelledIn gives each cell of a row that has words to its left, or both in it.
func (s *source) labelledIn(row int) (found []labelled) {
	label := ""
	for col := range s.Columns {
		c := s.own(row, col)
		if row < s.HeaderRows { // a box's first line may pass for its header, which has no values
			c = new(*c)
			c.Value, c.Unit = cellOf(c.Text).Value, cellOf(c.Text).Unit
		}
		switch {
		case c.Text == "":
		case c.Unit == "%" && label != "":
			label += " " + c.Text
		case isWords(c) && !strings.HasSuffix(label, ":"), isWords(c) && strings.HasSuffix(c.Text, ":"):
			if l, ok := s.split(s.joiner.Text(c)); ok && col == len(s.Columns)-1 {
				l.cell.Flags, l.in = c.Flags, s
				found = append(found, l)
			}
			label = strings.TrimSpace(label + " " + s.joiner.Text(c))
		case !isMoney(c) && !isDay(c) && col+1 < len(s.Columns) && isMoney(s.own(row, col+1)):
			// A count between a label and its amount.
		case label != "":
			found, label = append(found, s.labelledAs(label, c)), ""
		}
	}
	return found
}

// labelledCells reads a table as labels with their values: beside them or, if it has one row, under them.
func (s *source) labelledCells() (found []labelled) {
	for row := range s.Rows {
		found = append(found, s.labelledIn(row)...)
	}
	for col := 0; col < len(s.Columns) && len(s.Rows) > 1 && len(s.Rows) <= max(s.HeaderRows, 1)+1; col++ {
		label := s.Columns[col].Name
		if s.HeaderRows == 0 {
			label = s.label(0, col, col+1)
		}
		if c := s.own(len(s.Rows)-1, col); label != "" && c.Text != "" {
			found = append(found, s.labelledAs(label, c))
		}
	}
	return found
}

// labelledAround reads the lines near a table in the same way.
func (s *source) labelledAround() (found []labelled) {
	for _, field := range s.Context {
		if field.Label != "heading" {
			found = append(found, labelled{field.Label, s.words.Read(field.Label), cellOf(field.Value), nil})
		} else if l, ok := s.split(field.Value); ok {
			found = append(found, l)
		}
	}
	for _, line := range slices.Concat([]string{s.Title}, s.Nearby) {
		if l, ok := s.split(line); ok {
			found = append(found, l)
		}
	}
	return found
}

// split parts a line into its words and the figure, date or number that it ends with.
func (s *source) split(line string) (labelled, bool) {
	const mostWords = 5
	words := strings.Fields(line)
	for from := max(1, len(words)-mostWords); from < len(words); from++ {
		text := strings.Join(words[from:], " ")
		_, dated := figure.ParseDate(text)
		afterDate := from < len(words)-1 && lexicon.Month(words[from-1]) > 0
		if dated || figure.Parse(text).Kind == figure.Number && !afterDate || from == len(words)-1 && figure.Like(text) {
			label := strings.Join(words[:from], " ")
			return labelled{label, s.words.Read(label), cellOf(text), nil}, true
		}
	}
	return labelled{}, false
}

// pairs parts a line that may have several labels, each before its number or date.
func (s *source) pairs(line string) (found []labelled) {
	words := strings.Fields(strings.ReplaceAll(line, "#", "# "))
	for from, at := 0, 1; at < len(words); at++ {
		value := &table.Cell{Text: strings.Join(words[at:], " "), Confidence: 1}
		if day := firstDate(value); day != nil {
			value = day
		} else if value = cellOf(words[at]); !figure.HasDigit(value.Text) {
			continue
		}
		label := strings.Join(words[from:at], " ")
		found = append(found, labelled{label, s.words.Read(label), value, nil})
		from = at + len(strings.Fields(value.Text))
		at = from
	}
	return found
}

// stacked pairs a line of labels, each with its colon, with a line of as many words under it.
func (s *source) stacked(above, below string) (found []labelled) {
	labels, values := strings.Split(strings.TrimSuffix(above, ":"), ":"), strings.Fields(below)
	for i := 0; i < len(labels) && len(labels) == len(values) && strings.HasSuffix(above, ":"); i++ {
		found = append(found, labelled{labels[i], s.words.Read(labels[i]), cellOf(values[i]), nil})
	}
	return found
}

func cellOf(text string) *table.Cell {
	f := figure.Parse(text)
	return &table.Cell{Text: text, Value: f.Value(figure.NoPoint), Unit: f.Unit, Confidence: 1}
}
