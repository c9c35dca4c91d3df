package pdf

import (
	"encoding/hex"
	"fmt"
	"image"
	"strings"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/crossfoot/crossfoot/internal/source/pdf/pdftest"
)

func toUnicode(pairs string) string {
	return stream("", "begincmap 1 beginbfchar "+pairs+" endbfchar endcmap")
}

func TestEncodings(t *testing.T) {
	const simple, composite = "/Subtype/Type1/BaseFont/", "/Subtype/Type0/DescendantFonts[<</DW 500>>]/Encoding/"
	for name, c := range map[string]struct{ font, cmap, show, want string }{
		"Windows":                    {simple + "Arial/Encoding/WinAnsiEncoding", "", `(\2005\226)`, "€5–"},
		"Macintosh":                  {simple + "Arial/Encoding/MacRomanEncoding", "", `(\2435)`, "£5"},
		"glyph names":                {simple + "Arial/Encoding<</Differences[1/minus/seven.oldstyle/f_i/uni20B9]>>", "", "<01020304>", "−7fi₹"},
		"meaningless names":          {simple + "Arial/Encoding<</Differences[1/g77]>>", "", "<01>", "\ufffd{unmapped}"},
		"Symbol":                     {simple + "Symbol", "", "(m-)", "µ−"},
		"Dingbats by name":           {simple + "ZapfDingbats/Encoding<</Differences[1/a20/a73]>>", "", "<0102>", "✔■"},
		"Type 3":                     {"/Subtype/Type3/FontMatrix[0.01 0 0 0.01 0 0]/FirstChar 1/Widths[50 50]/Encoding<</Differences[1/four/two]>>", "", "<0102>", "42"},
		"ranges":                     {composite + "Identity-H", stream("", "2 beginbfrange <0010> <0019> <0030> <0001> <0002> [<002E> <FB01>] endbfrange"), "<0011000100150002>", "1.5fi"},
		"no map":                     {composite + "Identity-H", "", "<0011>", "\ufffd{unmapped}"},
		"Shift JIS":                  {composite + "90ms-RKSJ-H", "", "<8d878c763132>", "合計12"},
		"a Chinese collection":       {"/Subtype/Type0/Encoding/Identity-H/DescendantFonts[<</CIDSystemInfo<</Ordering(GB1)>>>>]", "", "<07860839033e>", "合计1"},
		"JIS":                        {composite + "V", "", "<39673757>", "合計"},
		"Big Five":                   {composite + "ETenms-B5-H", "", "<a658ad7031>", "合計1"},
		"a map against the encoding": {simple + "Arial/Encoding/WinAnsiEncoding", toUnicode("<33> <0035>"), "(31)", "51{unmapped}"},
		"a digit sent to a letter":   {simple + "Arial/Encoding/WinAnsiEncoding", toUnicode("<35> <0053>"), "(250)", "2S0{unmapped}"},
		"a comma sent to a point":    {simple + "Arial", toUnicode("<2c> <002e>"), "(1,2)", "1.2{unmapped}"},
		"a broken map":               {simple + "Arial", stream("/Filter/FlateDecode", "x\x9cbroken"), "(12)", "12{unmapped}"},
		"a map that is no stream":    {simple + "Arial", "<</Length 9>> straam", "(12)", "12{unmapped}"},
		"map against name":           {simple + "Arial/Encoding<</Differences[1/minus/five]>>", toUnicode("<01> <0032> <02> <0035>"), "<0102>", "25{unmapped}"},
		"half a ligature":            {simple + "Arial/Encoding<</Differences[1/f_i/ffl]>>", toUnicode("<01> <0069> <02> <006c>"), "<0102>", "fiffl"},
		"control for a minus":        {simple + "Arial/Encoding<</Differences[1/minus/five]>>", toUnicode("<01> <0003> <02> <0035>"), "<0102>", "−5"},
	} {
		t.Run(name, func(t *testing.T) {
			objects := map[int]string{10: "<<" + c.font + ">>"}
			if c.cmap != "" {
				objects[10], objects[11] = "<<"+c.font+"/ToUnicode 11 0 R>>", c.cmap
			}
			content := read(t, pdftest.File{Content: "BT /X 10 Tf 20 200 Td " + c.show + " Tj ET", Fonts: "/X 10 0 R", Objects: objects})
			if got := spelt(content.Page.Words); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

// embedded prints a text in a real TrueType font, whose map claims another, letter for letter.
func embedded(t *testing.T, printed, claimed string) pdftest.File {
	t.Helper()
	face, err := sfnt.Parse(goregular.TTF)
	if err != nil {
		t.Fatal(err)
	}
	var codes, pairs strings.Builder
	for i, r := range []rune(printed) {
		glyph, _ := face.GlyphIndex(nil, r)
		fmt.Fprintf(&codes, "%04x", glyph)
		if claimed != "" {
			fmt.Fprintf(&pairs, "<%04x> <%04x> ", glyph, []rune(claimed)[i])
		}
	}
	return pdftest.File{Content: "BT /X 10 Tf 20 200 Td <" + codes.String() + "> Tj ET", Fonts: "/X 10 0 R", Objects: map[int]string{
		10: "<</Subtype/Type0/Encoding/Identity-H/ToUnicode 11 0 R/DescendantFonts[<</DW 556/FontDescriptor<</FontFile2 12 0 R>>>>]>>",
		11: toUnicode(pairs.String()),
		12: stream("", string(goregular.TTF)),
	}}
}

func TestTheMapIsHeldAgainstTheOutlines(t *testing.T) {
	for name, c := range map[string]struct{ printed, claimed, want string }{
		"an honest map":            {"Total −1,680", "Total −1,680", "Total|−1,680"},
		"no map":                   {"Total −1,680", "", "Total|−1,680"},
		"a no-break space":         {"1\u00a0680", "1\u00a0680", "1|680"},
		"minus sent to a digit":    {"−36.3", "236.3", "−36.3"},
		"minus sent to a space":    {"−36.3", " 36.3", "−36.3"},
		"minus sent to a control":  {"−36.3", "\x0336.3", "−36.3"},
		"point sent to a digit":    {"36.3", "3613", "3613{unmapped}"},
		"two digits changed over":  {"18", "81", "81{unmapped}"},
		"two of as many holes":     {"35 69 27", "53 96 72", "53{unmapped}|96{unmapped}|72{unmapped}"},
		"two sent to one digit":    {"12 17", "12 11", "12|11{unmapped}"},
		"point and comma swapped":  {"1,250 3.5", "1.250 3,5", "1.250{unmapped}|3,5{unmapped}"},
		"a digit sent to a letter": {"1,250 5 34", "1,2S0 S 34", "1,2S0{unmapped}|S{unmapped}|34"},
		"a zero sent to a letter":  {"100 34", "1OO 34", "1OO{unmapped}|34"},
		"letters like digits":      {"Sales OIL 12g", "Sales OIL 12g", "Sales|OIL|12g"},
		"a sign sent to a digit":   {"£120", "2120", "2120{unmapped}"},
		"a scrambled map":          {"Board 1869", "Lxicm 8123", "Lxicm{unmapped}|8123{unmapped}"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := spelt(read(t, embedded(t, c.printed, c.claimed)).Page.Words); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestABitmapDigitIsHeldAgainstTheMap(t *testing.T) {
	typeface, err := opentype.Parse(goregular.TTF)
	if err != nil {
		t.Fatal(err)
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: 50, DPI: 72})
	if err != nil {
		t.Fatal(err)
	}
	three := image.NewAlpha(image.Rect(0, 0, 32, 40))
	(&font.Drawer{Dst: three, Src: image.Opaque, Face: face, Dot: fixed.P(0, 38)}).DrawString("3")
	bits := make([]byte, len(three.Pix)/8)
	for i, alpha := range three.Pix {
		bits[i/8] |= alpha >> 7 << (7 - i%8)
	}
	faxed, _ := hex.DecodeString("93893c0bd07bc9cde5698b77fffa5584a4e0985bc394e386eddf77fffaea6d2e1a5861715ab0a68123001001")
	for _, data := range []string{"/D[1 0] ID " + string(bits), "/F/CCF/DP<</K -1/Columns 32>> ID " + string(faxed)} {
		for claim, want := range map[string]string{"0033": "3", "0035": "5{unmapped}", "0020": "\ufffd{unmapped}"} {
			f := pdftest.File{Content: "BT /X 10 Tf 20 200 Td <01> Tj ET", Fonts: "/X 10 0 R", Objects: map[int]string{
				10: "<</Subtype/Type3/FontMatrix[0.02 0 0 0.02 0 0]/FirstChar 1/Widths[28]/Encoding<</Differences[1/g]>>/CharProcs<</g 12 0 R>>/ToUnicode 11 0 R>>",
				11: toUnicode("<01> <" + claim + ">"),
				12: stream("", "28 0 0 0 32 40 d1 32 0 0 40 0 0 cm BI /IM true/W 32/H 40"+data+" EI"),
			}}
			if got := spelt(read(t, f).Page.Words); got != want {
				t.Errorf("%.6q, claimed as %s: got %s, want %s", data, claim, got, want)
			}
		}
	}
}

func TestADigitOfItsOwnWidthThatIsSentToALetterIsDoubtedAmongDigits(t *testing.T) {
	f := embedded(t, "247 36 3a", "2q7 36 3a")
	face, _ := sfnt.Parse(goregular.TTF)
	four, _ := face.GlyphIndex(nil, '4')
	f.Objects[10] = strings.Replace(f.Objects[10], "/DW 556", fmt.Sprintf("/DW 556/W[%d[580]]", four), 1)
	if got := spelt(read(t, f).Page.Words); got != "2q7{unmapped}|36|3a" {
		t.Errorf("got %s", got)
	}
}
