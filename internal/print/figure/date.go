package figure

import (
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/print/lexicon"
)

// Order is the order of day and month in a date written in digits.
type Order uint8

// NoOrder says that there is no evidence for either.
const (
	NoOrder Order = iota
	DayFirst
	MonthFirst
)

// Date is a printed date with its year, taken apart. It may be impossible.
type Date struct {
	year, first, second int
	// order is set where the form settles it: a month's name, or the year first.
	order Order
	// Dotted says that points separate the parts, as they do where days go first.
	Dotted bool
	// Plain says that the text can hardly be anything but a date, unlike 1.2.10.
	Plain bool
}

// ParseDate reads dates such as 2021-03-04, 4.3.21, 03/04/2021, 4 March 2021,
// 04-MAR-21 and March 4th, 2021, in the languages of the lexicon. A weekday
// before the date and a time after it are passed over.
func ParseDate(text string) (Date, bool) {
	if len(text) < len("1/1/21") || len(text) > maxLength || !strings.ContainsFunc(text, unicode.IsDigit) {
		return Date{}, false
	}
	text = withoutTime(withoutWeekday(strings.TrimFunc(westernised(text), isSpace)))
	parts, ok := dateParts(text)
	if !ok {
		return Date{}, false
	}
	a, b, c := parts[0], parts[1], parts[2]
	switch {
	case isDigit(rune(a[0])) && isDigit(rune(b[0])):
		return numericDate(text, a, b, c)
	case len(a) == 4 && isDigit(rune(a[0])):
		return namedDate(c, b, a)
	case isDigit(rune(a[0])):
		return namedDate(a, b, c)
	}
	return namedDate(b, a, c)
}

// InYear reads a date that is printed without its year, such as "15 Jan" or "15.01.".
func InYear(text string, year int) (Date, bool) {
	if !strings.ContainsFunc(text, unicode.IsDigit) {
		return Date{}, false
	}
	for _, separator := range []string{" ", "/", ".", "-"} {
		if date, ok := ParseDate(strings.TrimSuffix(text, separator) + separator + strconv.Itoa(year)); ok {
			return date, true
		}
	}
	return Date{}, false
}

// IsDay reports whether a text is a day of the year, with no year.
func IsDay(text string) bool {
	const leapYear = 2000
	date, ok := InYear(text, leapYear)
	return ok && (date.Possible(DayFirst) || date.Possible(MonthFirst))
}

// withoutWeekday drops the "Mon" of "Mon 3 Jan 2024". The Spanish "mar" is left, as
// it is March too.
func withoutWeekday(text string) string {
	rest := strings.TrimLeftFunc(text, unicode.IsLetter)
	if word := text[:len(text)-len(rest)]; word == "" || lexicon.Month(word) > 0 || !lexicon.Weekday(word) {
		return text
	}
	return strings.TrimLeft(rest, "., ")
}

var timeOfDay = regexp.MustCompile(`(?i)(,?\s+|T)\d\d?:\d\d(:\d\d)?(\s*[ap]m|Z)?$`)

func withoutTime(text string) string {
	if !strings.Contains(text, ":") {
		return text
	}
	return timeOfDay.ReplaceAllString(text, "")
}

// dateParts gives the three runs of digits or letters, less the small words.
func dateParts(text string) (parts [3]string, ok bool) {
	n := 0
	for {
		text = strings.TrimLeftFunc(text, func(r rune) bool {
			return isSpace(r) || isDash(r) || r == '.' || r == ',' || r == '/'
		})
		if text == "" {
			return parts, n == len(parts)
		}
		rest := strings.TrimLeftFunc(text, isDigit)
		if rest == text {
			rest = strings.TrimLeftFunc(text, unicode.IsLetter)
		}
		part := text[:len(text)-len(rest)]
		if text = rest; part != "" && !isDigit(rune(part[0])) && n > 0 && lexicon.Is(part, lexicon.DateWord) {
			continue
		}
		if part == "" || n == len(parts) {
			return parts, false
		}
		parts[n] = part
		n++
	}
}

func numericDate(text, a, b, c string) (Date, bool) {
	between := strings.Map(func(r rune) rune {
		if isDigit(r) || isSpace(r) {
			return -1
		} else if isDash(r) {
			return '-'
		}
		return r
	}, text)
	worded := len(a) == 4 && utf8.RuneCountInString(between) == 3 && strings.TrimFunc(between, unicode.IsLetter) == "" // 2021年3月4日
	if between != "//" && between != ".." && between != "--" && !worded {
		return Date{}, false
	}
	d := Date{Dotted: between == "..", Plain: len(a) == 4 || len(c) == 4 || between == "//"}
	if len(a) == 4 {
		a, b, c, d.order = b, c, a, MonthFirst
	}
	return d.with(a, b, c)
}

func namedDate(day, name, year string) (Date, bool) {
	month := lexicon.Month(name)
	if month == 0 {
		return Date{}, false
	}
	return Date{order: DayFirst, Plain: true}.with(day, strconv.Itoa(month), year)
}

func (d Date) with(first, second, year string) (Date, bool) {
	if len(first) > 2 || len(second) > 2 || len(year) != 2 && len(year) != 4 {
		return Date{}, false
	}
	var errs [3]error
	d.first, errs[0] = strconv.Atoi(first)
	d.second, errs[1] = strconv.Atoi(second)
	d.year, errs[2] = strconv.Atoi(year)
	if len(year) == 2 { // as POSIX has it: 69 to 99 are of the last century
		if d.year += 1900; d.year < 1969 {
			d.year += 100
		}
	}
	return d, errs == [3]error{}
}

// Numeric reports whether the order of day and month is open.
func (d Date) Numeric() bool { return d.order == NoOrder }

// Evidence gives the only order in which the digits make a date, or NoOrder.
func (d Date) Evidence() Order {
	switch day, month := d.Possible(DayFirst), d.Possible(MonthFirst); {
	case day == month:
		return NoOrder
	case day:
		return DayFirst
	}
	return MonthFirst
}

// ISO gives the date as 2021-03-04, or "" if there is no such day.
func (d Date) ISO(order Order) string {
	if !d.Possible(order) {
		return ""
	}
	day, month := d.dayAndMonth(order)
	return time.Date(d.year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
}

func (d Date) dayAndMonth(order Order) (day, month int) {
	if d.order != NoOrder {
		order = d.order
	}
	if order == MonthFirst {
		return d.second, d.first
	}
	return d.first, d.second
}

// Possible reports whether the calendar has the date, read in this order.
func (d Date) Possible(order Order) bool {
	day, month := d.dayAndMonth(order)
	_, m, dd := time.Date(d.year, time.Month(month), day, 0, 0, 0, 0, time.UTC).Date()
	return d.year >= 1000 && d.year < 2300 && int(m) == month && dd == day
}
