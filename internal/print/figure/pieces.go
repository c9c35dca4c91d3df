package figure

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Minus reports whether a text is a minus sign alone.
func Minus(text string) bool {
	r, size := utf8.DecodeRuneInString(text)
	return size == len(text) && isDash(r)
}

// Signed reports whether a figure, or a piece of one, has a sign, an opening bracket, or the end of a CR or DR.
func Signed(text string) bool { return strings.ContainsAny(text, "(+-−–—R") }

// Trails reports whether a currency's sign stands after its figure as often as before it.
func Trails(sign string) bool { return sign == "€" }

// Opens reports whether a figure ends in the dash of a range, and not in that of "12,–".
func Opens(text string) bool {
	return strings.HasSuffix(text, " -") || strings.HasSuffix(text, "–") && !strings.HasSuffix(text, ".–") && !strings.HasSuffix(text, ",–")
}

// Grouped reports whether b may go on with the number a, after a space between thousands.
func Grouped(a, b string) bool {
	lead := len(a) - len(strings.TrimRightFunc(a, isDigit))
	return lead >= 1 && lead <= 3 && leadingDigits(b) == 3 && !strings.ContainsAny(a, ".,")
}

// Tied reports whether a separator at the end of a, or at the start of b, ties the two into one amount.
func Tied(a, b string) bool {
	plain := func(text string) bool { return text != "" && leadingDigits(text) == len(text) }
	if rest := strings.TrimLeft(b, ".,"); len(rest) == len(b)-1 && plain(a) {
		a, b = a+b[:1], rest
	}
	next := leadingDigits(b)
	return plain(strings.Trim(a, ".,")) && (strings.HasSuffix(a, ",") && next == 3 || strings.HasSuffix(a, ".") && next == 2 && plain(strings.TrimSuffix(b, ".")))
}

func leadingDigits(text string) int { return len(text) - len(strings.TrimLeftFunc(text, isDigit)) }

var gaps = strings.NewReplacer(" · ", "·", " ·", "·", "· ", "·", " . ", ".", " .", ".", " ,", ",")

// ClosedUp takes out the gaps that old type and typewriters leave around a point.
func ClosedUp(text string) string { return gaps.Replace(text) }

var runTogether = regexp.MustCompile(`^[\d.,]+(\s[\d.,]+)+$`)

// RunTogether reports whether a text that is no number is made of several.
func RunTogether(text string) bool { return runTogether.MatchString(text) }

// Garbled reports whether a text that is no number is mostly digits and marks. A
// range or a bound is printed so on purpose.
func Garbled(text string) bool {
	if strings.ContainsAny(text, "<>≤≥±/") || strings.HasPrefix(text, "#") {
		return false
	}
	if from, to, ok := strings.Cut(strings.ReplaceAll(text, "–", "-"), "-"); ok && Parse(from).Kind == Number && Is(to) {
		return false
	}
	letters := 0
	for _, r := range text {
		if unicode.IsLetter(r) {
			letters++
		}
	}
	return letters == 0 && strings.Trim(text, "*†‡§# ") != "" || letters == 1 && utf8.RuneCountInString(Digits(text)) > 1
}
