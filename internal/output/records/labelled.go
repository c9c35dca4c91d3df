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
	return labelled{label, s.lexicon.Read(label), c, s}
}

// labelledIn gives each cell of a row that has words to its left, or both in it.
func (s *source) labelledIn(row int) (found []labelled) {
	label := ""
	for col := range s.Columns {
		c := s.own(row, col)
		switch {
		case c.Text == "":
		case c.Unit == "%" && label != "":
			label += " " + c.Text
		case label != "" && col == len(s.Columns)-1 && figure.HasDigit(c.Text) && len(strings.Fields(c.Text)) == 1:
			found = append(found, s.labelledAs(label, c))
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

// labelledCells reads a table as labels with their values: beside them or under them.
func (s *source) labelledCells() (found []labelled) {
	for row := range s.Rows {
		found = append(found, s.labelledIn(row)...)
	}
	for row := max(s.HeaderRows, 1); row < len(s.Rows); row++ {
		for col := range s.Columns {
			label := s.label(row-1, col, col+1)
			if row == s.HeaderRows {
				label = s.Columns[col].Name
			}
			// A heading names one value only if no other follows it.
			lone := row == len(s.Rows)-1 || !figure.Like(s.own(row+1, col).Text)
			if c := s.own(row, col); label != "" && c.Text != "" && lone && (!isWords(c) || len(s.Rows) <= max(s.HeaderRows, 1)+1) {
				found = append(found, s.labelledAs(label, c))
			}
		}
	}
	return found
}

// labelledAround reads the lines near a table in the same way.
func (s *source) labelledAround() (found []labelled) {
	for _, field := range s.Context {
		if field.Label != "heading" {
			found = append(found, labelled{field.Label, s.lexicon.Read(field.Label), cellOf(field.Value), nil})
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
			return labelled{label, s.lexicon.Read(label), cellOf(text), nil}, true
		}
	}
	return labelled{}, false
}

// pairs parts a line that may have several labels, each before its number or date.
func (s *source) pairs(line string) (found []labelled) {
	words := strings.Fields(strings.NewReplacer("#", "# ", ".:", ".: ").Replace(line))
	for from, at := 0, 1; at < len(words); at++ {
		value := &table.Cell{Text: strings.Join(words[at:], " "), Confidence: 1}
		if day := firstDate(value); day != nil {
			value = day
		} else if value = cellOf(words[at]); !figure.HasDigit(value.Text) {
			continue
		}
		label := strings.Join(words[from:at], " ")
		if len(found) > 0 && lexicon.Is(label, lexicon.Of) {
			label = lexicon.Words(found[len(found)-1].label + " " + label)[0] // "Invoice 45 of 19 May" gives its date too
		}
		found = append(found, labelled{label, s.lexicon.Read(label), value, nil})
		from = at + len(strings.Fields(value.Text))
		at = from
	}
	return found
}

// stacked pairs a line of labels with a line of their values under it. Of several labels, each has its colon.
func (s *source) stacked(above, below string) (found []labelled) {
	if !figure.HasDigit(above) && (namesDay(below) || len(strings.Fields(below)) == 1) {
		return []labelled{{above, s.lexicon.Read(above), cellOf(below), nil}}
	}
	labels, values := strings.Split(strings.TrimSuffix(above, ":"), ":"), strings.Fields(below)
	for i := 0; i < len(labels) && len(labels) == len(values) && strings.HasSuffix(above, ":"); i++ {
		found = append(found, labelled{labels[i], s.lexicon.Read(labels[i]), cellOf(values[i]), nil})
	}
	return found
}

// taxColumns reads the sums of tax that stand in a column headed so, from a row on: the total of each
// column, or else its one figure for each rate.
func (s *source) taxColumns(from int) (found []labelled) {
	for col := range s.Columns {
		heading, rates := s.Columns[col].Name, []labelled{}
		for row := from; row < len(s.Rows); row++ {
			c := s.own(row, col)
			if isWords(c) && c.ColSpan == 1 {
				heading = c.Text
			}
			l := s.labelledAs(heading, c)
			if !isMoney(c) || col == 0 || !l.isTax() || l.role.Has(lexicon.Rate|lexicon.Share) {
				continue
			}
			if rates = append(rates, l); s.Rows[row].Kind == table.Total {
				rates = rates[len(rates)-1:]
				break
			}
		}
		found = append(found, rates...)
	}
	return found
}

func cellOf(text string) *table.Cell {
	f := figure.Parse(text)
	return &table.Cell{Text: text, Value: f.Value(figure.NoPoint), Unit: f.Unit, Confidence: 1}
}
