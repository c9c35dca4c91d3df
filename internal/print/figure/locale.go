package figure

import (
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Locale is how a country writes numbers and dates.
type Locale struct {
	Point Point
	Order Order
}

// ParseLocale reads a BCP 47 tag, or a POSIX name such as de_DE.UTF-8. English
// with no country has no order of day and month.
func ParseLocale(name string) (Locale, bool) {
	name, _, _ = strings.Cut(strings.TrimSpace(name), ".")
	tag, err := language.Parse(name)
	if err != nil || tag == language.Und {
		return Locale{}, false
	}
	locale := Locale{Point: Dot, Order: DayFirst}
	if strings.Contains(message.NewPrinter(tag).Sprintf("%.1f", 0.5), ",") {
		locale.Point = Comma
	}
	base, _, region := tag.Raw()
	if slices.Contains([]string{"US", "PH"}, region.String()) {
		locale.Order = MonthFirst
	} else if base.String() == "en" && region.String() == "ZZ" {
		locale.Order = NoOrder
	}
	return locale, true
}
