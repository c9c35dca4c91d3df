package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/page"
)

// truth is a NAME.truth.json of the corpus.
type truth struct {
	Partial bool `json:"partial"`
	Tables  []struct {
		Cells []trueCell `json:"cells"`
	} `json:"tables"`
}

type trueCell struct {
	Row     int    `json:"row"`
	Col     int    `json:"col"`
	RowSpan int    `json:"row_span"`
	ColSpan int    `json:"col_span"`
	Page    int    `json:"page"`
	Text    string `json:"text"`
}

func readJSON[T any](path string) (value T, err error) {
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &value)
	}
	return value, err
}

var nonCommercial = regexp.MustCompile(`(?i)\bBY-NC\b|non-?commercial|not for training`)

// barred names the documents of a set that nothing may learn from: the blind ones, and those whose licence forbids it.
func barred(set string) (map[string]bool, error) {
	names := map[string]bool{}
	for _, list := range []string{"BLIND", "SOURCES.tsv"} {
		data, err := os.ReadFile(filepath.Join(set, list))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		for line := range strings.Lines(string(data)) {
			if file := strings.Fields(line); len(file) > 0 && (list == "BLIND" || nonCommercial.MatchString(line)) {
				names[strings.TrimSuffix(file[0], filepath.Ext(file[0]))] = true
			}
		}
	}
	return names, nil
}

// lessonsOf aligns the truth of a set with its stored pages, and leaves out the pages where that fails.
func lessonsOf(corpus, stored, set string) ([]*lesson, error) {
	skip, err := barred(filepath.Join(corpus, set))
	if err != nil {
		return nil, err
	}
	files, err := os.ReadDir(filepath.Join(stored, set))
	if err != nil {
		return nil, err
	}
	var lessons []*lesson
	for _, file := range files {
		name, isJSON := strings.CutSuffix(file.Name(), ".json")
		if !isJSON || skip[name] {
			continue
		}
		known, err := readJSON[truth](filepath.Join(corpus, set, name+".truth.json"))
		if err != nil {
			return nil, err
		}
		doc, err := readJSON[struct{ Pages []page.Page }](filepath.Join(stored, set, file.Name()))
		if err != nil {
			return nil, err
		}
		for _, p := range doc.Pages {
			l := &lesson{Page: p, publication: publication(set, name), partial: known.Partial}
			if l.align(l.tag(known)) {
				lessons = append(lessons, l)
			}
		}
	}
	return lessons, nil
}

var edition = regexp.MustCompile(`-(1[89]|20)\d\d\b.*|-p\d+$`)

// publication is the same for a document's scans, and for the years and pages of one series.
func publication(set, name string) string {
	if set == "real-returns" {
		return name
	}
	return cmp.Or(edition.ReplaceAllString(name, ""), name)
}

// tag puts the true cells of the page in Page.Tagged, and gives their texts.
func (l *lesson) tag(known truth) (texts []string) {
	l.Tagged = nil
	for t, table := range known.Tables {
		cells := table.Cells
		for i := range cells {
			c := &cells[i]
			c.RowSpan, c.ColSpan, c.Page = max(c.RowSpan, 1), max(c.ColSpan, 1), max(c.Page, 1)
		}
		if !slices.ContainsFunc(cells, func(c trueCell) bool { return c.Page == l.Number }) {
			continue
		}
		slices.SortStableFunc(cells, func(a, b trueCell) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
		header, sure := headerRows(cells)
		for _, c := range cells {
			// The truth has a header once, though each page may repeat it.
			repeated := c.Page < l.Number && c.Row < header && l.prints(cells, header)
			if c.Page != l.Number && !repeated {
				continue
			}
			cell := page.TaggedCell{Table: t + 1, Row: c.Row, Col: c.Col, RowSpan: c.RowSpan, ColSpan: c.ColSpan, Header: c.Row < header}
			if known.Partial || !sure && c.Row <= header+1 {
				cell.Band = headerUnknown
			}
			l.Tagged, texts = append(l.Tagged, cell), append(texts, c.Text)
		}
	}
	return texts
}

// prints reports whether the page has all the headings of a table.
func (l *lesson) prints(cells []trueCell, header int) bool {
	var printed strings.Builder
	for _, w := range l.Words {
		printed.WriteString(key(w.Text))
	}
	for _, c := range cells {
		if words := strings.Fields(c.Text); c.Row < header && len(words) > 0 && !strings.Contains(printed.String(), key(words[0])) {
			return false
		}
	}
	return true
}

var (
	amount = regexp.MustCompile(`^[^\pL]*\d[^\pL]*$`)
	year   = regexp.MustCompile(`^(1[89]|20)\d\d\b`)
)

// headerRows works out the depth of a header, which the truth does not state: the first row, the
// rows that it spans or that divide its wide headings, and those with words over columns of figures.
func headerRows(cells []trueCell) (depth int, sure bool) {
	figure := func(c trueCell) bool { return c.Col > 0 && amount.MatchString(c.Text) && !year.MatchString(c.Text) }
	numeric := map[int]int{}
	rows := make([][]trueCell, cells[len(cells)-1].Row+1)
	for _, c := range cells {
		if rows[c.Row] = append(rows[c.Row], c); figure(c) {
			numeric[c.Col]++
		} else {
			numeric[c.Col]--
		}
	}
	reach, wide := 1, false
	for ; depth < len(rows)-1; depth++ {
		row := rows[depth]
		names := slices.ContainsFunc(row, func(c trueCell) bool {
			return numeric[c.Col] > 0 && key(c.Text) != "" && (len(row) > 1 || c.ColSpan == 1)
		})
		switch figures := slices.ContainsFunc(row, figure); {
		case depth > 0 && depth < reach:
		case figures:
			return depth, depth > 0 && !wide
		case depth == 0 && len(row) == 1 && row[0].Col == 0:
			return 0, false
		case depth > 0 && !names && (!wide || len(row) < 2):
			return depth, len(row) == 0 || row[0].Col == 0 || len(row) == 1 && !wide
		}
		wide = slices.ContainsFunc(row, func(c trueCell) bool { return c.ColSpan > 1 && c.Col > 0 })
		for _, c := range row {
			reach = max(reach, c.Row+c.RowSpan)
		}
	}
	return depth, true
}
