package font

import (
	"cmp"
	"encoding/binary"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/crossfoot/crossfoot/internal/source/pdf/object"
	"github.com/crossfoot/crossfoot/internal/source/pdf/program"
)

// readComposite sets up a Type 0 font from its dictionary and its descendant's.
func (f *Font) readComposite(dict, base object.Value, name string) {
	encoding := dict.Key("Encoding")
	f.codes = &cmap{}
	data, err := f.data(encoding)
	if err == nil {
		f.codes = parseCMap(data)
	}
	f.Damaged = f.Damaged || broken(encoding, err)
	parent := cmp.Or(encoding.Name(), f.codes.parentName, encoding.Key("UseCMap").Name())
	f.codes.buildOn(predefined(parent))
	f.Vertical = f.codes.vertical || strings.HasSuffix(parent, "-V")
	widths, usual := readWidths(base.Key("W")), base.Key("DW").FloatOr(1000)
	glyphs, err := f.data(base.Key("CIDToGIDMap"))
	// The outlines would be those of other glyphs.
	unknownMap := parent != "" && f.codes.parent == nil && !strings.HasPrefix(parent, "Identity")
	if broken(base.Key("CIDToGIDMap"), err) || unknownMap {
		f.program = &program.Program{}
	}
	ordering := base.Key("CIDSystemInfo").Key("Ordering").Text()
	if f.codes.parent != nil {
		ordering = f.codes.ordering
	}
	texts := sync.OnceValue(func() *cmap { return collection(ordering) })
	codesAreText := strings.HasPrefix(dict.Key("ToUnicode").Name(), "Identity") || containsAny(parent, "UCS2", "UTF16")
	// A TrueType font's ids are often its own glyph numbers, whatever collection is named.
	ownNumbers := f.codes.parent == nil && glyphs == nil && base.Key("Subtype").Name() == "CIDFontType2"

	f.describe = func(code uint32) description {
		cid := int(code)
		if t, ok := f.codes.lookUp(code); ok || f.codes.parent != nil {
			cid = t.cid
		}
		d := description{width: widths.of(cid, -1) / 1000, glyph: f.program.ByCID(cid)}
		if glyphs != nil {
			if d.glyph = 0; cid >= 0 && 2*cid+1 < len(glyphs) {
				d.glyph = int(binary.BigEndian.Uint16(glyphs[2*cid:]))
			}
		}
		switch claim, _ := f.toUnicode.lookUp(code); {
		case codesAreText && code <= 0xffff:
			d.text = string(rune(code))
		// A collection takes milliseconds to unpack, and so is not asked in vain.
		case f.printable(claim.text) != "" && (f.codes.parent == nil || !isDigit(claim.text)), unknownMap, texts() == nil:
		case !ownNumbers || f.program.Rune(d.glyph) == 0:
			t, _ := texts().lookUp(uint32(cid))
			d.text = t.text
		}
		if d.width < 0 {
			// Producers that embed no font leave out the widths of its half-width characters.
			if d.width = usual / 1000; f.codes.parent != nil && len(d.text) == 1 && !f.program.HasOutlines() {
				d.width = min(d.width, 0.5)
			}
		}
		return d
	}
	f.private = privateEncoding(name)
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
