package figure

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// The digits of a figure among words. A plain space is taken for a separator only before three digits.
const (
	grouping = `[.,'’\x{a0}\x{202f}]`
	// WholePattern is the regular expression of a whole number, with its thousands set off or not.
	WholePattern = `\d{1,3}(?:(?:` + grouping + `| )\d{3})+|\d{1,9}`
)

var (
	amongWords = regexp.MustCompile(`\d+(?:` + grouping + `\d+| \d{3}\b)*`)
	percentage = regexp.MustCompile(`(\d{1,2}(?:[.,]\d+)?)[\s\x{a0}\x{202f}]*%`)
)

// Within gives the digits of each figure in a line of words.
func Within(line string) []string { return amongWords.FindAllString(line, -1) }

// Percentage gives the first rate in a line, such as that of a tax, or 0.
func Percentage(line string) (rate float64) {
	if m := percentage.FindStringSubmatch(line); m != nil {
		rate, _ = strconv.ParseFloat(strings.Replace(m[1], ",", ".", 1), 64)
	}
	return rate
}

// Measured reads a quantity with its unit of measure, as in "12 kg".
func Measured(text string) Figure {
	const longestUnit = 6
	number := strings.TrimRightFunc(strings.TrimSuffix(text, "."), unicode.IsLetter)
	f, unit := Parse(number), text[len(number):]
	if f.Kind != Number || f.Unit != "" || len(unit) > longestUnit || !strings.HasSuffix(number, " ") {
		return Figure{}
	}
	f.Unit, f.Dressed = unit, true
	return f
}

// HasDigit reports whether a text has one of the digits 0 to 9.
func HasDigit(text string) bool { return strings.ContainsFunc(text, isDigit) }

// Digits keeps only the digits of a text.
func Digits(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
}

// DatesIn finds the dates among words. It takes "March 2024" for the middle of that month.
func DatesIn(text string) []Date {
	const mostWords = 5 // 4 de marzo de 2021
	var dates []Date
	words := strings.Fields(strings.NewReplacer("(", " ", ")", " ", "–", " - ").Replace(text))
	for len(words) > 0 {
		taken := 1
		for n := 1; n <= min(mostWords, len(words)); n++ {
			phrase := strings.TrimRight(strings.Join(words[:n], " "), ".,;")
			date, ok := ParseDate(phrase)
			if !ok && n == 2 && len(words[1]) >= len("2024") {
				date, ok = ParseDate("15 " + phrase)
			}
			// In "1 March 24 April", 24 is no year.
			if ok && (n == 1 || len(words[n-1]) >= len("2024")) {
				dates, taken = append(dates, date), n
				break
			}
		}
		words = words[taken:]
	}
	return dates
}
