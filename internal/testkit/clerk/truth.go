package main

import (
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/crossfoot/crossfoot/table"
)

// position is a cell of a result.
type position struct{ table, row, col int }

var (
	sameSigns = strings.NewReplacer("‐", "-", "–", "-", "—", "-", "−", "-", "·", ".", "’", "'", "‘", "'", "“", `"`, "”", `"`)
	number    = regexp.MustCompile(`^[-+(<>$€£]*[.,]?\d[\d.,']*[)%*†‡-]*$`)
	notDigits = regexp.MustCompile(`[^\pL\d]`)
)

// plain is a text apart from its white space and the shape of its dashes.
func plain(text string) string {
	return strings.Join(strings.Fields(sameSigns.Replace(norm.NFKC.String(text))), "")
}

func isFigure(text string) bool { return number.MatchString(plain(text)) }

// loadTruth says what is printed in those cells of a result that hold one true cell
// each, and counts the true figures.
func loadTruth(path string, doc *table.Document) (printed map[position]string, figures int, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, 0, err
	}
	var truth struct{ Tables []table.Table }
	if err := json.Unmarshal(data, &truth); err != nil {
		return nil, 0, err
	}
	printed = map[position]string{}
	for _, want := range truth.Tables {
		for _, c := range want.Cells {
			if isFigure(c.Text) {
				figures++
			}
		}
		place(printed, want.Cells, doc)
	}
	return printed, figures, nil
}

// place gives each true cell to the table that agrees with most of them and has a cell for it.
func place(printed map[position]string, cells []table.Cell, doc *table.Document) {
	for tried := map[int]bool{}; ; {
		best, most := map[int]position{}, 1
		for i := range doc.Tables {
			if paired, agreeing := pair(cells, &doc.Tables[i], i); !tried[i] && agreeing > most && 2*agreeing > len(paired) {
				best, most = paired, agreeing
			}
		}
		if len(best) == 0 {
			return
		}
		var rest []table.Cell
		for k, c := range cells {
			at, ok := best[k]
			if _, taken := printed[at]; ok && !taken {
				printed[at] = c.Text
			} else {
				rest = append(rest, c)
			}
			tried[at.table] = tried[at.table] || ok
		}
		cells = rest
	}
}

// pair finds true cells in a table, by their indexes. It leaves out those whose text went
// to a neighbour or was run together with one: they call for a repair of the layout.
func pair(cells []table.Cell, t *table.Table, index int) (paired map[int]position, agreeing int) {
	rows := align(cells, t.Cells, func(c table.Cell) int { return c.Row })
	cols := align(cells, t.Cells, func(c table.Cell) int { return c.Col })
	grid, inRow, agreeInRow := t.Grid(), map[int]int{}, map[int]int{}
	paired = map[int]position{}
	// hollow is by how many a column's true figures meet no digit more often than some.
	hollow := map[int]int{}
	for k, c := range cells {
		row, hasRow := rows[c.Row]
		col, hasCol := cols[c.Col]
		// A figure that is printed across several rows is right in any of them.
		for spanned := c.Row + 1; hasCol && spanned < c.Row+c.RowSpan; spanned++ {
			if other, ok := rows[spanned]; ok && plain(grid[other][col].Text) == plain(c.Text) {
				row, hasRow = other, true
			}
		}
		if !hasRow || !hasCol || grid[row][col].Row != row || grid[row][col].Col != col {
			continue
		}
		got := grid[row][col].Text
		if isFigure(c.Text) && strings.ContainsFunc(got, unicode.IsDigit) {
			hollow[col]--
		} else if isFigure(c.Text) {
			hollow[col]++
		}
		if inRow[row]++; plain(got) == plain(c.Text) {
			agreeInRow[row]++
			agreeing++
		} else if isFigure(c.Text) && isAstray(grid, row, col, c.Text) {
			continue
		}
		paired[k] = position{index, row, col}
	}
	// A long row that hardly agrees, or a hollow column, has been paired with the wrong one.
	for k, at := range paired {
		if inRow[at.row] >= 3 && 3*agreeInRow[at.row] < inRow[at.row] || hollow[at.col] > 2 {
			delete(paired, k)
		}
	}
	return paired, agreeing
}

// isAstray reports whether a figure was read, but run together with another or put in
// a cell nearby. Short figures recur by chance, so they count only where run together.
func isAstray(grid [][]*table.Cell, row, col int, text string) bool {
	const long = 4
	joins := func(c *table.Cell) bool {
		words := strings.Fields(c.Text)
		return len(words) > 1 && slices.Contains(words, text)
	}
	if notDigits.ReplaceAllString(grid[row][col].Text, "") != "" {
		return joins(grid[row][col])
	}
	return slices.ContainsFunc(slices.Concat(grid[max(row-1, 0):min(row+2, len(grid))]...), func(c *table.Cell) bool {
		return joins(c) && c.Col >= col-1 && c.Col <= col+1 || len(text) >= long && strings.Contains(plain(c.Text), plain(text))
	})
}

// align pairs the rows or columns of two tables in order, so that they share most texts.
func align(want, got []table.Cell, line func(table.Cell) int) map[int]int {
	a, b := textsByLine(want, line), textsByLine(got, line)
	best := make([][]int, len(a)+1)
	for i := range best {
		best[i] = make([]int, len(b)+1)
	}
	for i := len(a) - 1; i >= 0; i-- {
		for j := len(b) - 1; j >= 0; j-- {
			shared := 0
			for text, n := range a[i] {
				shared += min(n, b[j][text])
			}
			best[i][j] = max(best[i+1][j], best[i][j+1], best[i+1][j+1]+shared)
		}
	}
	pairs := map[int]int{}
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch best[i][j] {
		case best[i][j+1]:
			j++
		case best[i+1][j]:
			i++
		default:
			pairs[i] = j
			i, j = i+1, j+1
		}
	}
	return pairs
}

func textsByLine(cells []table.Cell, line func(table.Cell) int) (lines []map[string]int) {
	for _, c := range cells {
		for line(c) >= len(lines) {
			lines = append(lines, map[string]int{})
		}
		if text := notDigits.ReplaceAllString(plain(c.Text), ""); text != "" {
			lines[line(c)][text]++
		}
	}
	return lines
}
