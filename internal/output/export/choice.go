package export

import (
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/records"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/table"
)

// Choice picks tables. Its parts narrow the choice in the order of the fields.
type Choice struct {
	// Title is text that the table's title must hold.
	Title string `json:"title,omitempty"`
	// Headers are headings that the table must all have.
	Headers []string `json:"headers,omitempty"`
	// Numbers count from 1, or back from -1 for the last.
	Numbers []int `json:"numbers,omitempty"`
	// Largest takes the one with the most cells.
	Largest bool `json:"largest,omitempty"`
}

func (c Choice) isZero() bool {
	return c.Title == "" && len(c.Headers) == 0 && len(c.Numbers) == 0 && !c.Largest
}

func (c Choice) validate() error {
	if slices.Contains(c.Numbers, 0) {
		return fault.New(fault.BadOption, "--table counts from 1; there is no table 0")
	}
	return nil
}

// pick gives the indexes of the chosen tables, in order.
func (c Choice) pick(tables []table.Table) []int {
	var fitting, picked []int
	for i := range tables {
		if c.fits(&tables[i]) {
			fitting = append(fitting, i)
		}
	}
	for n, i := range fitting {
		if len(c.Numbers) == 0 || slices.Contains(c.Numbers, n+1) || slices.Contains(c.Numbers, n-len(fitting)) {
			picked = append(picked, i)
		}
	}
	if c.Largest && len(picked) > 0 {
		return []int{slices.MaxFunc(picked, func(a, b int) int { return len(tables[a].Cells) - len(tables[b].Cells) })}
	}
	return picked
}

func (c Choice) fits(t *table.Table) bool {
	return (c.Title == "" || strings.Contains(plaintext.Key(t.Title), plaintext.Key(c.Title))) &&
		!slices.ContainsFunc(c.Headers, func(name string) bool { return !records.HasHeading(t, name) })
}
