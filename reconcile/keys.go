package reconcile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
)

// census counts the forms that the numbers of a column take.
type census struct {
	numbers, bare, padded, years, serial int
	// paired counts forms such as 17.03, which may be a day or a time, and
	// pairedPadded those that cannot be quantities, such as 08.30.
	paired, pairedPadded int
	shortest, longest    int
}

func (a *audit) censusOf(col int) census {
	var c census
	previous := ""
	for s := range a.column(col) {
		f := s.figure
		if f.Kind != figure.Number {
			continue
		}
		if c.numbers++; c.numbers == 1 || len(f.Digits) < c.shortest {
			c.shortest = len(f.Digits)
		}
		c.longest = max(c.longest, len(f.Digits))
		if f.Bare() {
			c.bare, c.padded, c.years = c.bare+1, c.padded+count(f.Padded()), c.years+count(f.Yearlike())
			c.serial, previous = c.serial+count(follows(previous, f.Digits)), f.Digits
		} else if f.Clocklike() {
			c.paired, c.pairedPadded = c.paired+1, c.pairedPadded+count(f.Digits[0] == '0')
		}
	}
	return c
}

// holdsKeys reports whether a column's numbers name things and do not count them.
// grouped says that the table's quantities have their thousands set off.
func (a *audit) holdsKeys(col int, c census, grouped bool) bool {
	role := a.grid.Cols[col].Role
	switch {
	case c.numbers == 0:
		return false
	case c.paired == c.numbers && (c.pairedPadded > 0 && (col < 2 || a.censusOf(0).pairedPadded > 0) || role.Has(lexicon.Date) && role.Has(lexicon.Alone)):
		return true
	case c.numbers >= 8 && 3*c.serial >= 2*c.numbers && c.longest < len("1900") && !role.Has(lexicon.Count):
		return true // line numbers, which old tables repeat in the last column
	case 10*c.bare < 9*c.numbers:
		return role.Has(lexicon.Note) && role.Has(lexicon.Alone) && c.longest <= len("12.1") && !a.hasTotal(col)
	case 4*c.padded > c.numbers, col == 0 && c.numbers >= 3 && 5*c.serial >= 4*(c.numbers-1) && !role.Has(lexicon.Count):
		return true
	case a.hasTotal(col):
		return false
	case 10*c.years >= 9*c.numbers && !role.Has(lexicon.ID):
		return col == 0 && c.numbers > 1 || role.Has(lexicon.Year) || c.numbers >= 4 && 2*c.serial >= c.numbers
	case role.Has(lexicon.Count | lexicon.Total | lexicon.Mean):
		return false
	case role.Has(lexicon.ID) && a.namesKeys(col, c):
		return true
	}
	return grouped && c.numbers >= 3 && c.shortest == c.longest && c.shortest > 5
}

// namesKeys weighs a heading that has a word for an id in it. "Number" heads counts
// as well as ids, but ids tend to be of one length.
func (a *audit) namesKeys(col int, c census) bool {
	line := a.grid.Cols[col]
	last := line.Key[strings.LastIndexByte(line.Key, ' ')+1:]
	uniform := c.shortest == c.longest
	switch {
	case col == 0:
		return true
	case lexicon.Is(line.Key, lexicon.Counting):
		return uniform && c.longest > 4
	case line.Role.Has(lexicon.Alone), lexicon.Is(last, lexicon.Code):
		return true
	}
	return uniform && c.longest > 3 && lexicon.Is(last, lexicon.Counting)
}

// hasTotal reports whether a column has a number in a row labelled "Total".
func (a *audit) hasTotal(col int) bool {
	for row := range a.Rows {
		if (row >= len(a.Rows)-3 || row <= a.HeaderRows) && a.row(row)[col].figure.Kind == figure.Number && !a.isHeader(row) {
			if role := a.words.Read(a.rowLabel(row)); role.Has(lexicon.Total) && (col > 0 || role.Has(lexicon.Alone)) && !a.isEntry(row) {
				return true
			}
		}
	}
	return false
}

// isEntry reports whether a row has words in several cells, as a total seldom has.
func (a *audit) isEntry(row int) bool {
	words := 0
	for _, s := range a.row(row) {
		words += count(s.Cell != nil && s.figure.Kind == figure.Words)
	}
	return words > 1
}

// numbersColumns reports whether a row with no words counts 1, 2, 3 across the table, as a heading does
// that refers to a legend.
func (a *audit) numbersColumns(row int) bool {
	const fewest = 5
	numbers := 0
	for _, s := range a.row(row) {
		if s.figure.Kind == figure.Empty {
			continue
		}
		if numbers++; s.figure.Digits != strconv.Itoa(numbers) || s.figure.Unit != "" {
			return false
		}
	}
	// Where the next row has no label either, this one may be a record like it.
	return numbers >= fewest && row+1 < len(a.Rows) && a.rowLabel(row+1) != ""
}

// holdsYears reports whether a row of the body is a second heading, of years.
func (a *audit) holdsYears(row int) bool {
	var years []string
	for _, s := range a.row(row) {
		if s.figure.Yearlike() {
			years = append(years, s.figure.Digits)
		} else if s.figure.Kind == figure.Number {
			return false
		}
	}
	for i := 1; i < len(years); i++ {
		if !follows(years[i-1], years[i]) && !follows(years[i], years[i-1]) && !slices.Contains(years[:i], years[i]) {
			return false
		}
	}
	return len(years) > 1 && slices.Min(years) != slices.Max(years)
}
