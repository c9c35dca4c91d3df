package wording

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
)

var (
	countFirst = regexp.MustCompile(`^(?:(\D{0,40})[\s(])?[*=]*(` + figure.WholePattern + `)\s*(\pL[^\d()]{2,40})\)?$`)
	countLast  = regexp.MustCompile(`^(\D{3,50}?)[\s:=.(]+(` + figure.WholePattern + `)[\s*.)]*$`)
	countOfAll = regexp.MustCompile(`^\D*(?:1\s*(?:-|–|\pL+)\s*)?(\d+) \pL+ (\d+)(\D*)$`)
)

// StatedCount reads "37 records listed", "Anzahl: 25" or "Total (52 items)". A count
// in the middle of a sentence is loose: it may be of something else.
func StatedCount(line string, words lexicon.Lexicon, scanned bool) (n int, loose, ok bool) {
	if !figure.HasDigit(line) {
		return 0, false, false
	}
	if folio, ok := lexicon.FindPageNumber(line); ok {
		line = strings.TrimSpace(line[:folio.From] + line[folio.To:])
	}
	if m := countOfAll.FindStringSubmatch(line); m != nil && m[1] == m[2] {
		line = m[1] + m[3]
	}
	namesRecords := func(text string, mostWords int) bool {
		return len(lexicon.Words(text)) <= mostWords && !words.Read(line).Has(lexicon.Rate) &&
			(words.Read(text).Has(lexicon.Records) || scanned && words.Mentions(text, lexicon.Records))
	}
	printed := ""
	if m := countFirst.FindStringSubmatch(line); m != nil && namesRecords(m[3], 4) {
		before := []rune(" " + strings.TrimSpace(m[1]))
		printed, loose = m[2], unicode.IsLetter(before[len(before)-1]) && !words.Read(m[1]).Has(lexicon.Total)
	} else if m := countLast.FindStringSubmatch(line); m != nil {
		if words.Read(m[1]).Has(lexicon.Count) && len(lexicon.Words(m[1])) <= 3 && strings.ContainsAny(line, ":=") || namesRecords(m[1], 5) {
			printed = m[2]
		}
	}
	n, err := strconv.Atoi(figure.Digits(printed))
	return n, loose, err == nil
}

// RowCount reports whether a line is a printed count, such as "45 records listed".
func RowCount(text string) bool {
	const mostWords = 5
	if len(text) > longestNote/2 || !figure.HasDigit(text) {
		return false
	}
	c := lexicon.Scan(text)
	if takeWhole(&c) {
		return c.Take(lexicon.Records) && (c.Done() || c.Take(lexicon.Listed) && c.Done())
	}
	named := false
	if c.Take(lexicon.Total); c.Take(lexicon.Records) {
		named = strings.Contains(c.Gap(), ":") || c.Take(lexicon.Listed)
	} else if c.Take(lexicon.Counting) {
		from := c.End
		for words := 0; words < mostWords && strings.TrimSpace(c.Gap()) != "," && c.TakeWord(); words++ {
			named = c.End-from > len(" of")
		}
	}
	return named && strings.Trim(c.Gap(), ":=. \n") == "" && takeWhole(&c) && c.Done()
}

// takeWhole takes a number with its groups of digits.
func takeWhole(c *lexicon.Cursor) bool {
	ok := c.TakeNumber()
	for more := ok; more; {
		more = (c.Gap() == "," || c.Gap() == ".") && c.TakeNumber()
	}
	return ok
}
