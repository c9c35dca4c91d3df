package font

import (
	"embed"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/encoding/charmap"
)

//go:embed data/*.afm
var afmFiles embed.FS

// metrics are those of one of the fonts that every viewer has.
type metrics struct {
	// widths are by text, in thousandths of the type size.
	widths map[string]float64
	// encoding is the font's own, as text by code.
	encoding [256]string
	names    map[string]string
}

func lazyMetrics(file string) func() *metrics {
	return sync.OnceValue(func() *metrics {
		m := &metrics{widths: map[string]float64{}, names: map[string]string{}}
		data, _ := afmFiles.ReadFile("data/" + file + ".afm")
		for line := range strings.Lines(string(data)) {
			// C 65 ; WX 667 ; N A ;
			fields := strings.Fields(line)
			if len(fields) < 8 || fields[0] != "C" {
				continue
			}
			name, text := fields[7], textOfName(fields[7])
			if file == "ZapfDingbats" && name != "space" {
				text = dingbat(name)
			}
			m.widths[text], _ = strconv.ParseFloat(fields[4], 64)
			m.names[text] = name
			if code, _ := strconv.Atoi(fields[1]); code >= 0 {
				m.encoding[code] = text
			}
		}
		return m
	})
}

var (
	helvetica       = lazyMetrics("Helvetica")
	helveticaBold   = lazyMetrics("Helvetica-Bold")
	times           = lazyMetrics("Times-Roman")
	timesBold       = lazyMetrics("Times-Bold")
	timesItalic     = lazyMetrics("Times-Italic")
	timesBoldItalic = lazyMetrics("Times-BoldItalic")
	symbol          = lazyMetrics("Symbol")
	dingbats        = lazyMetrics("ZapfDingbats")
)

// standardMetrics picks the stand-in for a font that gives no widths.
func standardMetrics(name string, bold, italic bool) func() *metrics {
	serif := strings.Contains(name, "times")
	switch {
	case strings.HasPrefix(name, "symbol"):
		return symbol
	case strings.Contains(name, "dingbats"):
		return dingbats
	case serif && bold && italic:
		return timesBoldItalic
	case serif && bold:
		return timesBold
	case serif && italic:
		return timesItalic
	case serif:
		return times
	case bold:
		return helveticaBold
	}
	return helvetica
}

// nameOfText is the usual glyph name of a Latin character.
func nameOfText(text string) string { return helvetica().names[text] }

func namedEncoding(name string) func(byte) string {
	switch name {
	case "WinAnsiEncoding":
		return winAnsi
	case "MacRomanEncoding":
		return macRoman
	case "StandardEncoding":
		return standardEncoding
	}
	return nil
}

func standardEncoding(code byte) string { return helvetica().encoding[code] }

func macRoman(code byte) string { return string(charmap.Macintosh.DecodeByte(code)) }

// winAnsi shows a bullet for the codes that Windows leaves out.
func winAnsi(code byte) string {
	if r := charmap.Windows1252.DecodeByte(code); r != '\ufffd' && (r < 0x7f || r > 0x9f) {
		return string(r)
	}
	return "•"
}

// texEncoding is ASCII with the ligatures and dashes of TeX's text fonts, old and
// new. Code 0 is the minus of its symbol font.
func texEncoding(code byte) string {
	switch {
	case code == 0:
		return "−"
	case code >= 11 && code <= 15:
		return []string{"ff", "fi", "fl", "ffi", "ffl"}[code-11]
	case code >= 27 && code <= 31:
		return []string{"ff", "fi", "fl", "ffi", "ffl"}[code-27]
	case code == 21 || code == '{':
		return "–"
	case code == 22 || code == '|':
		return "—"
	case code >= 0xc0:
		return string(rune(code))
	}
	return standardEncoding(code)
}

// privateEncoding is the encoding of a font of symbols, or nil for any other font.
func privateEncoding(name string) func(byte) string {
	switch {
	case strings.HasPrefix(name, "symbol"):
		return func(code byte) string { return symbol().encoding[code] }
	case isDingbats(name):
		return func(code byte) string { return dingbats().encoding[code] }
	case containsAny(name, "wingdings", "webdings"):
		return wingding
	}
	return nil
}

func isDingbats(name string) bool { return containsAny(name, "dingbats", "monotypesorts") }

// wingding knows the marks that tables use. The other pictures serve as bullets.
func wingding(code byte) string {
	switch code {
	case ' ':
		return " "
	case 0xfb:
		return "✗"
	case 0xfc:
		return "✓"
	case 0xfd, 'x':
		return "☒"
	case 0xfe:
		return "☑"
	case 0xa8, 'o', 'p', 'q', 'r':
		return "☐"
	case 'n':
		return "■"
	case 0xa7:
		return "▪"
	case 0xdf, 0xe0, 0xe1, 0xe2:
		return string([]rune("←→↑↓")[code-0xdf])
	case 0xe7, 0xe8, 0xe9, 0xea:
		return string([]rune("←→↑↓")[code-0xe7])
	}
	return "•"
}
