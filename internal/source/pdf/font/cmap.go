package font

import (
	"cmp"
	"slices"
	"sort"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/source/pdf/lex"
	"github.com/crossfoot/crossfoot/internal/source/pdf/object"
)

// cmap maps character codes to text (ToUnicode) or to character ids.
type cmap struct {
	spaces []codeSpace
	// singles win over ranges, which are sorted by their first code.
	singles  map[uint32]target
	ranges   []codeRange
	vertical bool
	// parent is the predefined CMap that this one builds on.
	parent     *cmap
	parentName string
	// ordering names the collection that its character ids belong to.
	ordering string
}

// codeSpace admits the codes whose every byte lies between those of low and high.
type codeSpace struct{ low, high string }

type target struct {
	text string
	cid  int
}

type codeRange struct {
	first, last uint32
	target
}

// mostEntries bounds memory. No font has more than 65,536 glyphs.
const mostEntries = 1 << 19

func parseCMap(data []byte) *cmap {
	m := &cmap{singles: map[uint32]target{}}
	s := lex.Scanner{Data: data}
	var operands []lex.Token
	for t := s.Next(); t.Kind != lex.End && len(operands)+len(m.singles)+len(m.ranges) < mostEntries; t = s.Next() {
		if t.Kind != lex.Keyword {
			operands = append(operands, t)
			continue
		}
		m.apply(string(t.Bytes), operands)
		operands = operands[:0]
		s.Recycle()
	}
	slices.SortStableFunc(m.ranges, func(a, b codeRange) int { return cmp.Compare(a.first, b.first) })
	return m
}

func (m *cmap) buildOn(parent *cmap) {
	if m.parent = parent; parent != nil {
		m.spaces, m.ordering, m.vertical = append(m.spaces, parent.spaces...), parent.ordering, m.vertical || parent.vertical
	}
}

func (m *cmap) apply(keyword string, a []lex.Token) {
	switch keyword {
	case "endcodespacerange":
		for ; len(a) >= 2 && len(m.spaces) < 100; a = a[2:] {
			if n := len(a[0].Bytes); n >= 1 && n <= 4 && n == len(a[1].Bytes) {
				m.spaces = append(m.spaces, codeSpace{string(a[0].Bytes), string(a[1].Bytes)})
			}
		}
	case "endbfchar", "endcidchar":
		for ; len(a) >= 2; a = a[2:] {
			m.singles[codeOf(a[0].Bytes)] = targetOf(a[1])
		}
	case "endbfrange", "endcidrange":
		for len(a) >= 3 {
			a = m.addRange(a)
		}
	case "usecmap":
		if len(a) > 0 {
			m.parentName = string(a[len(a)-1].Bytes)
		}
	case "def":
		if len(a) == 2 && a[0].Is(lex.Name, "WMode") {
			m.vertical = a[1].Num == 1
		} else if len(a) == 2 && a[0].Is(lex.Name, "Ordering") {
			m.ordering = string(a[1].Bytes)
		}
	}
}

func (m *cmap) addRange(a []lex.Token) (rest []lex.Token) {
	first, last := codeOf(a[0].Bytes), codeOf(a[1].Bytes)
	if a[2].Kind != lex.ArrayOpen {
		if first == last {
			m.singles[first] = targetOf(a[2])
		} else {
			m.ranges = append(m.ranges, codeRange{first, last, targetOf(a[2])})
		}
		return a[3:]
	}
	for i, t := range a[3:] {
		if t.Kind == lex.ArrayClose {
			return a[4+i:]
		}
		m.singles[first+uint32(i)] = targetOf(t)
	}
	return nil
}

func codeOf(b []byte) (code uint32) {
	for _, c := range b {
		code = code<<8 | uint32(c)
	}
	return code
}

func targetOf(t lex.Token) target {
	switch {
	case t.Kind == lex.Name:
		return target{text: textOfName(string(t.Bytes))}
	case t.Kind != lex.String:
		return target{cid: int(t.Num)}
	case len(t.Bytes) == 2 && t.Bytes[0] < 0xd8:
		return target{text: string(rune(codeOf(t.Bytes)))}
	}
	// The format allows 512 bytes.
	return target{text: object.UTF16(t.Bytes[:min(len(t.Bytes), 512)])}
}

func (m *cmap) lookUp(code uint32) (target, bool) {
	if m == nil {
		return target{}, false
	}
	if t, ok := m.singles[code]; ok {
		return t, true
	}
	after := sort.Search(len(m.ranges), func(i int) bool { return m.ranges[i].first > code })
	// Ranges should not overlap, but a short one is sometimes laid over a long one.
	for _, r := range slices.Backward(m.ranges[max(after-16, 0):after]) {
		if code > r.last {
			continue
		}
		t, step := r.target, code-r.first
		if last, size := utf8.DecodeLastRuneInString(t.text); size > 0 {
			t.text = t.text[:len(t.text)-size] + string(last+rune(step))
		}
		t.cid += int(step)
		return t, true
	}
	return m.parent.lookUp(code)
}

// next cuts the first code off s. With no code spaces, codes have two bytes.
func (m *cmap) next(s []byte) (code uint32, size int) {
	size = 2
	for i, space := range m.spaces {
		if space.admits(s) {
			size = len(space.low)
			break
		}
		if i == 0 || len(space.low) < size {
			size = len(space.low)
		}
	}
	size = min(size, len(s))
	return codeOf(s[:size]), size
}

func (c codeSpace) admits(s []byte) bool {
	for i := range len(c.low) {
		if i >= len(s) || s[i] < c.low[i] || s[i] > c.high[i] {
			return false
		}
	}
	return true
}

func (m *cmap) hasArabic() bool {
	if m == nil {
		return false
	}
	arabic := func(t target) bool { r := firstRune(t.text); return r >= 0x621 && r <= 0x6d3 }
	for _, t := range m.singles {
		if arabic(t) {
			return true
		}
	}
	return slices.ContainsFunc(m.ranges, func(r codeRange) bool { return arabic(r.target) })
}

// codesOfASCII lists the codes that are sent to a printable ASCII character.
func (m *cmap) codesOfASCII() []uint32 {
	var codes []uint32
	for code, t := range m.singles {
		if len(t.text) == 1 {
			codes = append(codes, code)
		}
	}
	for _, r := range m.ranges {
		for code := r.first; len(r.text) == 1 && code <= r.last && code-r.first < 128 && len(codes) < 4096; code++ {
			codes = append(codes, code)
		}
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}
