package font

import (
	_ "embed" // for the glyph lists
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

var (
	//go:embed data/glyphlist.txt
	glyphList string
	//go:embed data/zapfdingbats.txt
	dingbatList string
)

// texNames are the names in TeX's fonts that the Adobe Glyph List lacks.
const texNames = " angbracketleft=⟨ angbracketright=⟩ bardbl=‖ check=✓ checkmark=✓ circledot=⊙ circleminus=⊖ compwordmark=\u200b" +
	" cwm=\u200b diamondmath=⋄ dotlessj=ȷ epsilon1=ε equivasymp=≍ flat=♭ floorleft=⌊ floorright=⌋ ceilingleft=⌈ ceilingright=⌉" +
	" follows=≻ followsequal=≽ greatermuch=≫ greaterorequalslant=⩾ greaterorsimilar=≳ latticetop=⊤ lessmuch=≪" +
	" lessorequalslant=⩽ lessorsimilar=≲ lscript=ℓ mapsto=↦ minusplus=∓ natural=♮ negationslash=\u0338 owner=∋ phi1=φ pi1=ϖ" +
	" precedesequal=≼ prime=′ rho1=ϱ sharp=♯ similarequal=≃ square=□ squaresolid=■ star=⋆ triangle=△ triangleinv=▽" +
	" triangleleft=◁ triangleright=▷ trianglesolid=▲ triangledownsld=▼ turnstileleft=⊢ turnstileright=⊣ vector=\u20d7" +
	" visiblespace=␣ arrownortheast=↗ arrowsoutheast=↘ arrownorthwest=↖ arrowsouthwest=↙ Ifractur=ℑ Rfractur=ℜ hat=ˆ" +
	" nbspace=\u00a0 sfthyphen=- hyphenchar=- rangedash=– punctdash=— euro=€ diamondsolid=◆ "

// textOfName follows the rules of the Adobe Glyph List. It gives "" for a name
// that means nothing.
func textOfName(name string) string {
	if name, _, _ = strings.Cut(name, "."); name == "" {
		return ""
	}
	if !strings.Contains(name, "_") {
		return textOfPart(name)
	}
	var text strings.Builder
	for part := range strings.SplitSeq(name, "_") {
		known := textOfPart(part)
		if known == "" {
			return ""
		}
		text.WriteString(known)
	}
	return text.String()
}

func textOfPart(name string) string {
	if digits, ok := strings.CutPrefix(name, "uni"); ok && len(digits)%4 == 0 && fromHex(digits, 4) != "" {
		return fromHex(digits, 4)
	}
	text := listed(name)
	if r, _ := utf8.DecodeRuneInString(text); text != "" && !isPrivate(r) {
		return text
	}
	if _, rest, ok := strings.Cut(texNames, " "+name+"="); ok {
		text, _, _ = strings.Cut(rest, " ")
		return text
	}
	if digits, ok := strings.CutPrefix(name, "u"); ok && len(digits) >= 4 && len(digits) <= 6 {
		return fromHex(digits, len(digits))
	}
	// Variants of a plain character, in expert sets and in TeX's large symbols.
	for _, suffix := range []string{
		"oldstyle", "small", "superior", "inferior", "fitted", "serif", "sans",
		"big", "Big", "bigg", "Bigg", "text", "display", "wide", "wider", "widest",
	} {
		if plain, ok := strings.CutSuffix(name, suffix); ok && plain != "" {
			return textOfPart(plain)
		}
	}
	return text
}

func isPrivate(r rune) bool { return r >= 0xe000 && r <= 0xf8ff || r >= 0xf0000 }

var glyphLines = sync.OnceValue(func() string {
	return glyphList[strings.Index(glyphList, "\nA;")+1 : strings.LastIndexByte(glyphList, '#')]
})

// listed searches the sorted lines of the glyph list where they lie, which costs
// less than building a map for the few names that a document uses.
func listed(name string) string {
	if len(name) == 1 && (name[0]|0x20)-'a' < 26 {
		return name
	}
	lines := glyphLines()
	for lines != "" {
		start := strings.LastIndexByte(lines[:len(lines)/2], '\n') + 1
		line, rest, _ := strings.Cut(lines[start:], "\n")
		switch key, digits, _ := strings.Cut(line, ";"); {
		case key == name:
			return fromHex(strings.ReplaceAll(digits, " ", ""), 4)
		case key < name:
			lines = rest
		default:
			lines = lines[:start]
		}
	}
	return ""
}

func dingbat(name string) string {
	_, rest, _ := strings.Cut(dingbatList, "\n"+name+";")
	return fromHex(rest[:min(4, len(rest))], 4)
}

func fromHex(digits string, size int) string {
	text := ""
	for ; len(digits) >= size; digits = digits[size:] {
		r, err := strconv.ParseUint(digits[:size], 16, 21)
		if err != nil {
			return ""
		}
		text += string(rune(r))
	}
	return text
}
