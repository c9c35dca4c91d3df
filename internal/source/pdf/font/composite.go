package font

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/crossfoot/crossfoot/internal/source/pdf/object"
	"github.com/crossfoot/crossfoot/internal/source/pdf/program"
)

// readComposite sets up a Type 0 font from its dictionary and its descendant's.
func (f *Font) readComposite(dict, base object.Value, name string) {
	f.codes = &cmap{parent: dict.Key("Encoding").Name()}
	data, err := f.data(dict.Key("Encoding"))
	if err == nil {
		f.codes = parseCMap(data)
	}
	f.Damaged = f.Damaged || broken(dict.Key("Encoding"), err)
	charset, spaces := predefined(f.codes.parent)
	f.codes.spaces = append(f.codes.spaces, spaces...)
	f.Vertical = f.codes.vertical || strings.HasSuffix(f.codes.parent, "-V")
	widths, usual := readWidths(base.Key("W")), base.Key("DW").FloatOr(1000)
	glyphs, err := f.data(base.Key("CIDToGIDMap"))
	if broken(base.Key("CIDToGIDMap"), err) {
		// The outlines would be those of other glyphs.
		f.program = &program.Program{}
	}
	ordering := base.Key("CIDSystemInfo").Key("Ordering").Text()
	identityText := strings.HasPrefix(dict.Key("ToUnicode").Name(), "Identity")

	f.describe = func(code uint32) description {
		var d description
		cid := int(code)
		if t, ok := f.codes.lookUp(code); ok {
			cid = t.cid
		} else if charset != nil {
			return describeByCharset(code, charset, f.codes.parent, widths, usual)
		}
		d.width = widths.of(cid, usual) / 1000
		if d.glyph = f.program.ByCID(cid); glyphs != nil {
			if d.glyph = 0; cid >= 0 && 2*cid+1 < len(glyphs) {
				d.glyph = int(binary.BigEndian.Uint16(glyphs[2*cid:]))
			}
		}
		if d.text = textOfCID(ordering, cid); identityText {
			d.text = string(rune(code))
		}
		return d
	}
	f.private = privateEncoding(name)
}

// describeByCharset serves the predefined CMaps, whose codes are those of a known
// character set. Their character ids are known only for ASCII; the rest are square.
func describeByCharset(code uint32, charset encoding.Encoding, name string, widths widthRanges, usual float64) description {
	raw := binary.BigEndian.AppendUint32(nil, code)
	if wide := containsAny(name, "UCS2", "UTF16"); wide && code <= 0xffff {
		raw = raw[2:]
	} else {
		raw = bytes.TrimLeft(raw, "\x00")
	}
	text, _ := charset.NewDecoder().Bytes(raw)
	d := description{text: string(text), width: usual / 1000}
	switch r, _ := utf8.DecodeRune(text); {
	case r < 0x7f && strings.HasPrefix(name, "Uni") && !strings.Contains(name, "-HW-"):
		d.width = widths.of(int(r)-31, 500) / 1000
	case r < 0x7f || r >= 0xff61 && r <= 0xff9f:
		d.width = 0.5
	}
	return d
}

func predefined(name string) (encoding.Encoding, []codeSpace) {
	mixed := []codeSpace{{"\x00", "\x80"}, {"\x81\x40", "\xfe\xfe"}}
	switch {
	case containsAny(name, "UCS2", "UTF16"):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
			[]codeSpace{{"\xd8\x00\xdc\x00", "\xdb\xff\xdf\xff"}, {"\x00\x00", "\xff\xff"}}
	case strings.Contains(name, "RKSJ"):
		return japanese.ShiftJIS, append([]codeSpace{{"\xa0", "\xdf"}}, mixed...)
	case strings.HasPrefix(name, "EUC"):
		return japanese.EUCJP, mixed
	case strings.HasPrefix(name, "GB"):
		return simplifiedchinese.GB18030, append(mixed, codeSpace{"\x81\x30\x81\x30", "\xfe\x39\xfe\x39"})
	case strings.HasPrefix(name, "KSC"):
		return korean.EUCKR, mixed
	case strings.Contains(name, "B5"):
		return traditionalchinese.Big5, mixed
	}
	return nil, nil
}

// textOfCID knows where Adobe's CJK collections keep ASCII.
func textOfCID(ordering string, cid int) string {
	switch {
	case !slices.Contains([]string{"Japan1", "GB1", "CNS1", "Korea1"}, ordering):
	case cid >= 1 && cid <= 94 && cid != 61:
		return string(rune(cid + 31))
	case ordering == "Japan1" && cid >= 231 && cid <= 324 && cid != 291:
		return string(rune(cid - 199))
	}
	return ""
}

type widthRange struct {
	first, last int
	width       float64
	// list holds one width for each id, where they differ.
	list object.Value
}

type widthRanges []widthRange

func readWidths(w object.Value) widthRanges {
	var ranges widthRanges
	for i := 0; i+1 < w.Len(); {
		first, second := w.At(i).Int(), w.At(i+1)
		if second.IsArray() {
			ranges, i = append(ranges, widthRange{first: first, last: first + second.Len() - 1, list: second}), i+2
		} else {
			ranges, i = append(ranges, widthRange{first: first, last: second.Int(), width: w.At(i + 2).Float()}), i+3
		}
	}
	slices.SortStableFunc(ranges, func(a, b widthRange) int { return cmp.Compare(a.first, b.first) })
	return ranges
}

func (w widthRanges) of(cid int, usual float64) float64 {
	after := sort.Search(len(w), func(i int) bool { return w[i].first > cid })
	for _, r := range slices.Backward(w[max(after-16, 0):after]) {
		if cid <= r.last {
			return r.list.At(cid - r.first).FloatOr(r.width)
		}
	}
	return usual
}
