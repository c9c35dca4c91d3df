// Command slip shows that silence is not taken for accuracy. In each verified table of
// some stored results it changes one digit of one summed figure, checks the document
// again, and counts how often a check then fails and names that cell. It reads no page.
//
//	slip [--rounds N] [--list] RESULT.json...
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/crossfoot/crossfoot/reconcile"
	"github.com/crossfoot/crossfoot/table"
)

// The shares of slips that must be caught, and of those checked both ways that must be
// among the first suspects.
const (
	leastCaught, leastNamed = 0.98, 0.9
	firstSuspects           = 3
)

type trial struct {
	Results []string `arg:"" type:"existingfile" help:"Results in JSON."`
	Rounds  int      `default:"1" help:"How many slips to try in each table, one at a time."`
	Seed    uint64   `default:"1" help:"Chooses the figures and digits."`
	List    bool     `help:"List the slips that were not caught or not named."`

	tried, caught, bothWays, named int
}

func main() {
	var t trial
	command := kong.Parse(&t, kong.Name("slip"))
	command.FatalIfErrorf(command.Run())
}

func (t *trial) Run() error {
	for _, path := range t.Results {
		if err := t.document(path); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	caught, named := float64(t.caught)/float64(max(t.tried, 1)), float64(t.named)/float64(max(t.bothWays, 1))
	fmt.Printf("caught %.3f (%d of %d); among the first %d suspects %.3f (%d of %d checked both ways)\n",
		caught, t.caught, t.tried, firstSuspects, named, t.named, t.bothWays)
	if caught < leastCaught || t.bothWays > 0 && named < leastNamed {
		return errors.New("too many slips went unseen")
	}
	return nil
}

func (t *trial) document(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var doc table.Document
	if err := json.Unmarshal(data, &doc); err != nil {
		return err
	}
	reconcile.Document(&doc, reconcile.Options{})
	name := fnv.New64()
	name.Write([]byte(filepath.Base(path)))
	for i := range doc.Tables {
		rng := rand.New(rand.NewPCG(t.Seed+uint64(i)<<32, name.Sum64()))
		figures := summed(&doc.Tables[i])
		for round := 0; round < t.Rounds && doc.Tables[i].Status == table.Verified && len(figures) > 0; round++ {
			if fault := t.slip(doc, i, figures[rng.IntN(len(figures))], rng); fault != "" && t.List {
				fmt.Printf("%s, table %d: %s\n", filepath.Base(path), i, fault)
			}
		}
	}
	return nil
}

// figure is a cell, by its index, with the directions of the sums that it is in.
type figure struct {
	index        int
	down, across bool
}

var sums = []string{"column_total", "row_total", "difference", "running_balance", "carried_forward", "brought_forward", "shares_total", "across_tables"}

func summed(t *table.Table) []figure {
	down, across := map[table.Position]bool{}, map[table.Position]bool{}
	for _, c := range t.Checks {
		cells := slices.Clone(c.Cells)
		if c.Target != nil {
			cells = append(cells, *c.Target)
		}
		for _, at := range cells {
			if inRow := cells[0].Row == cells[len(cells)-1].Row; slices.Contains(sums, c.Kind) {
				down[at], across[at] = down[at] || !inRow, across[at] || inRow
			}
		}
	}
	var figures []figure
	for i, c := range t.Cells {
		if at := (table.Position{Row: c.Row, Col: c.Col}); c.Value != "" && c.RepairedFrom == "" && len(digitsOf(c)) > 0 && (down[at] || across[at]) {
			figures = append(figures, figure{i, down[at], across[at]})
		}
	}
	return figures
}

// digitsOf gives the offsets of the digits of a cell's figure.
func digitsOf(c table.Cell) (offsets []int) {
	for i, r := range strings.TrimSuffix(c.Text, c.Mark) {
		if r >= '0' && r <= '9' {
			offsets = append(offsets, i)
		}
	}
	return offsets
}

// slip tries one changed digit on a copy of doc, and says what went unseen.
func (t *trial) slip(doc table.Document, number int, f figure, rng *rand.Rand) (fault string) {
	doc.Pages, doc.Tables = slices.Clone(doc.Pages), slices.Clone(doc.Tables)
	for i := range doc.Tables {
		doc.Tables[i].Cells, doc.Tables[i].Rows = slices.Clone(doc.Tables[i].Cells), slices.Clone(doc.Tables[i].Rows)
	}
	c := &doc.Tables[number].Cells[f.index]
	was, digits := c.Text, digitsOf(*c)
	at := digits[rng.IntN(len(digits))]
	for c.Text == was || at == digits[0] && len(digits) > 1 && c.Text[at] == '0' {
		c.Text = was[:at] + fmt.Sprint(rng.IntN(10)) + was[at+1:]
	}
	c.Suggestions = nil // a repair from the true reading would hide the slip
	fault = fmt.Sprintf("row %d, column %d, %s for %s", c.Row, c.Col, c.Text, was)
	reconcile.Document(&doc, reconcile.Options{})

	caught, named := false, false
	for _, check := range doc.Tables[number].Checks {
		first := check.Suspects[:min(len(check.Suspects), firstSuspects)]
		caught, named = caught || check.Status == table.Failed, named || slices.Contains(first, table.Position{Row: c.Row, Col: c.Col})
	}
	t.tried++
	if f.down && f.across {
		t.bothWays++
	}
	if !caught {
		return fault + ", was not caught"
	}
	if t.caught++; !f.down || !f.across {
		return ""
	}
	if !named {
		return fault + ", was not named"
	}
	t.named++
	return ""
}
