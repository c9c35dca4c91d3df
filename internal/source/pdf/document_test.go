package pdf

import (
	"bytes"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/pdfcpu/pdfcpu/pkg/api"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/internal/source/pdf/pdftest"
	"github.com/crossfoot/crossfoot/page"
)

var total = text(20, 200, "Total 12")

func replaced(data []byte, old, with string) []byte {
	return bytes.Replace(data, []byte(old), []byte(with), 1)
}

func withContent(object string) []byte {
	return pdftest.File{Objects: map[int]string{4: object}}.Bytes()
}

// revised appends a revision that replaces the page's content.
func revised(data []byte, content string) []byte {
	previous := bytes.LastIndex(data, []byte("\nxref")) + 1
	out := fmt.Appendf(slices.Clone(data), "4 0 obj\n%s\nendobj\n", stream("", content))
	return fmt.Appendf(out, "xref\n4 1\n%010d 00000 n \ntrailer\n<</Size 8/Root 1 0 R/Prev %d>>\nstartxref\n%d\n%%%%EOF\n", len(data), previous, len(out))
}

// hybrid appends an empty revision with both a table and a stream, each of which points back.
func hybrid(data []byte) []byte {
	previous := bytes.LastIndex(data, []byte("\nxref")) + 1
	out := fmt.Appendf(slices.Clone(data), "8 0 obj\n%s\nendobj\n", stream(fmt.Sprintf("/Type/XRef/W[1 1 1]/Size 9/Index[8 1]/Prev %d", previous), "\x00\x00\x00"))
	return fmt.Appendf(out, "xref\n0 0\ntrailer\n<</Size 9/Root 1 0 R/Prev %d/XRefStm %d>>\nstartxref\n%d\n%%%%EOF\n", previous, len(data), len(out))
}

func TestFilesAsTheyAreSaved(t *testing.T) {
	plain := pdftest.File{Content: total}.Bytes()
	for name, data := range map[string][]byte{
		"plain":                 plain,
		"object streams":        pdftest.File{Content: total, Packed: true}.Bytes(),
		"revised":               revised(pdftest.File{Content: text(20, 200, "Draft")}.Bytes(), total),
		"revised as a hybrid":   hybrid(plain),
		"junk before":           append([]byte("Content-Type: application/pdf\r\n\r\n"), plain...),
		"revised, amid junk":    slices.Concat([]byte("HTTP/1.1 200\r\n\r\n"), revised(pdftest.File{}.Bytes(), total), make([]byte, 5000)),
		"junk after":            append(slices.Clone(plain), strings.Repeat("\x00", 5000)...),
		"junk and no startxref": append([]byte(strings.Repeat("junk ", 20)), replaced(plain, "startxref", "         ")...),
		"offsets shifted":       replaced(plain, "%PDF-1.7\n", "%PDF-1.7\n% a comment put in later, by hand\n"),
		"no startxref":          replaced(plain, "startxref", "         "),
		"deflated":              withContent(stream("/Filter/FlateDecode", pdftest.Deflate(total))),
		"two filters":           withContent(stream("/Filter[/ASCIIHexDecode/FlateDecode]", fmt.Sprintf("%x>", pdftest.Deflate(total)))),
		"length too short":      withContent("<</Length 9>>\nstream\n" + total + "\nendstream"),
		"length too long":       withContent("<</Length 99999>>\nstream\n" + total + "\nendstream"),
		"length is the stream":  withContent("<</Length 4 0 R>>\nstream\n" + total + "\nendstream"),
		"EI within an image":    pdftest.File{Content: "q BI /W 4 /H 1 /BPC 8 /CS/G ID  EI \nEI Q" + total}.Bytes(),
		"unknown operators":     pdftest.File{Content: "1 zz Q Q EMC BX (a) zz EX" + total}.Bytes(),
		"content in two parts":  pdftest.File{Objects: map[int]string{4: "[10 0 R 11 0 R]", 10: stream("", "BT /F 10 Tf 20 200"), 11: stream("", "Td (Total 12) Tj ET")}}.Bytes(),
		"an empty branch twice": pdftest.File{Content: total, Page: "/Resources<</Font<</F 5 0 R>>>>",
			Objects: map[int]string{2: "<</Type/Pages/Kids[10 0 R 3 0 R 10 0 R]/Count 1>>", 10: "<</Type/Pages/Kids[11 0 R 11 0 R]>>", 11: "<</Type/Pages/Kids[]>>"}}.Bytes(),
		"a form in itself": pdftest.File{Content: "/X Do", Resources: "/XObject<</X 10 0 R>>",
			Objects: map[int]string{10: stream("/Subtype/Form", total+"1 0 0 1 0 -20 cm /X Do")}}.Bytes(),
	} {
		t.Run(name, func(t *testing.T) {
			c, err := firstPage(data, limit.Limits{})
			if err != nil || spelt(c.Page.Words) != "Total|12" || c.Page.Doubts != nil {
				t.Errorf("got %+v, %v", c, err)
			}
		})
	}
}

func TestDamageIsNeverAShorterPage(t *testing.T) {
	deflated := pdftest.Deflate(strings.Repeat(total, 3))
	tree := func(kids string) []byte {
		return pdftest.File{Objects: map[int]string{2: "<</Type/Pages" + kids + ">>"}}.Bytes()
	}
	for name, data := range map[string][]byte{
		"not a PDF":        []byte("%PDF-1.4\nnothing"),
		"stream cut short": withContent(stream("/Filter/FlateDecode", deflated[:len(deflated)-12])),
		"wrong checksum":   withContent(stream("/Filter/FlateDecode", deflated[:len(deflated)-4]+"\x01\x02\x03\x04")),
		"text cut short":   pdftest.File{Content: total + "BT (34"}.Bytes(),
		"image cut short":  pdftest.File{Content: "BI /W 9 /H 9 ID abc" + total}.Bytes(),
		"page overwritten": replaced(pdftest.File{Content: total, Objects: map[int]string{
			2: "<</Type/Pages/Kids[10 0 R 11 0 R]/Count 2>>", 10: "<<>>", 11: "<</Type/Page/Contents 4 0 R>>",
		}}.Bytes(), "10 0 obj\n<<>>\nendobj", strings.Repeat("x", 18)+"4\n"),
		"content missing":       replaced(pdftest.File{}.Bytes(), "/Contents 4", "/Contents 9"),
		"form missing":          pdftest.File{Content: total + "/X Do", Resources: "/XObject<</X 99 0 R>>"}.Bytes(),
		"font missing":          pdftest.File{Content: "/X 9 Tf" + total, Fonts: "/X 99 0 R"}.Bytes(),
		"widths missing":        pdftest.File{Content: "/X 9 Tf" + total, Fonts: "/X<</Subtype/Type1/Widths 99 0 R>>"}.Bytes(),
		"page missing":          tree("/Kids[99 0 R]/Count 1"),
		"fewer pages than said": tree("/Kids[3 0 R]/Count 2"),
		"page tree loops":       tree("/Kids[3 0 R 2 0 R]/Count 1"),
	} {
		t.Run(name, func(t *testing.T) {
			if c, err := firstPage(data, limit.Limits{}); fault.KindOf(err) != fault.Damaged {
				t.Errorf("got %+v, %v", c, err)
			}
		})
	}
}

func TestWhatViewersPassOverPutsThePageInDoubt(t *testing.T) {
	for _, content := range []string{"BT (34) Tk ET", "\x01\xfe", "/Unnamed Do", "/G gs", "/G cs"} {
		p := read(t, pdftest.File{
			Content: total + content, Resources: "/ExtGState<</G 10 0 R>>/ColorSpace<</G 10 0 R>>", Objects: map[int]string{10: "<</ca 0 x>>"},
		}).Page
		if spelt(p.Words) != "Total|12" || !slices.Equal(p.Doubts, []page.Doubt{page.DamagedPage}) {
			t.Errorf("%q: got %+v", content, p)
		}
	}
}

func TestAnEarlierRevisionIsInDoubt(t *testing.T) {
	data := revised(pdftest.File{Content: text(20, 200, "Draft")}.Bytes(), total)
	for name, data := range map[string][]byte{
		"cut":        data[:bytes.LastIndex(data, []byte("Total"))],
		"bytes lost": replaced(data, "BT /F 10 Tf 20 200 Td (Total", "("),
	} {
		if c, err := firstPage(data, limit.Limits{}); err != nil || !slices.Equal(c.Page.Doubts, []page.Doubt{page.DamagedPage}) {
			t.Errorf("%s: got %+v, %v", name, c, err)
		}
	}
}

// nestedForms makes forms that each run the next so many times.
func nestedForms(depth, times int) pdftest.File {
	f := pdftest.File{Content: "/X Do", Resources: "/XObject<</X 10 0 R>>", Objects: map[int]string{10 + depth: stream("/Subtype/Form", "")}}
	for n := 10; n < 10+depth; n++ {
		f.Objects[n] = stream(fmt.Sprintf("/Subtype/Form/Resources<</XObject<</X %d 0 R>>>>", n+1), strings.Repeat("/X Do ", times))
	}
	return f
}

func TestLimitsNameTheirFlags(t *testing.T) {
	blanks := strings.Repeat(" ", 2<<20)
	swelling := stream("/Filter/FlateDecode", pdftest.Deflate(blanks))
	bomb := pdftest.File{Objects: map[int]string{4: swelling}}
	deep := "/Deep" + strings.Repeat("[", 30) + strings.Repeat("]", 30)
	for name, c := range map[string]struct {
		file pdftest.File
		flag string
	}{
		"a stream that swells": {bomb, "--max-stream-mb"},
		"a font that swells":   {pdftest.File{Content: "/X 9 Tf", Fonts: "/X<</ToUnicode 10 0 R>>", Objects: map[int]string{10: swelling}}, "--max-stream-mb"},
		"objects that swell":   {pdftest.File{Packed: true, Page: blanks}, "--max-stream-mb"},
		"a deep page":          {pdftest.File{Page: deep}, "--max-nesting"},
		"a deep catalog":       {pdftest.File{Catalog: deep}, "--max-nesting"},
		"a deep packed page":   {pdftest.File{Packed: true, Page: deep}, "--max-nesting"},
		"styles":               {pdftest.File{Content: strings.Repeat("/F 9 Tf () Tj /F 8 Tf () Tj ", 99)}, "--max-words"},
		"forms that multiply":  {nestedForms(9, 50), "--max-stream-mb"},
		"forms within forms":   {nestedForms(30, 1), "--max-nesting"},
		"words":                {pdftest.File{Content: text(5, 5, "a b c d e f")}, "--max-words"},
		"glyphs":               {pdftest.File{Content: text(5, 5, strings.Repeat("a", 99))}, "--max-words"},
		"shapes":               {pdftest.File{Content: strings.Repeat("0 0 9 9 re f ", 99)}, "--max-words"},
		"pages":                {pdftest.File{Objects: map[int]string{2: "<</Kids[3 0 R 3 0 R 3 0 R]>>"}}, "--max-pages"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := firstPage(c.file.Bytes(), limit.Limits{StreamMB: 1, Nesting: 20, Words: 5, Pages: 2})
			if fault.KindOf(err) != fault.OverLimit || !strings.Contains(err.Error(), c.flag) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestALongStreamIsCountedBeforeItIsKept(t *testing.T) {
	data := withContent(stream("/Filter/FlateDecode", pdftest.Deflate(strings.Repeat(" ", 40<<20)+total)))
	if c, err := firstPage(data, limit.Limits{StreamMB: 41}); err != nil || spelt(c.Page.Words) != "Total|12" {
		t.Errorf("within the limit: %+v, %v", c, err)
	}
	if _, err := firstPage(data, limit.Limits{StreamMB: 40}); fault.KindOf(err) != fault.OverLimit {
		t.Errorf("past the limit: %v", err)
	}
}

func TestPasswords(t *testing.T) {
	for _, bits := range []int{128, 256} {
		lock := func(user string) []byte {
			conf := model.NewStatelessConfiguration()
			conf.Offline, conf.UserPW, conf.OwnerPW, conf.EncryptUsingAES, conf.EncryptKeyLength = true, user, "owner", bits == 256, bits
			var out bytes.Buffer
			if err := api.Encrypt(t.Context(), bytes.NewReader(pdftest.File{Content: total}.Bytes()), &out, conf); err != nil {
				t.Fatal(err)
			}
			return out.Bytes()
		}
		for _, c := range []struct {
			user  string
			given []string
			opens bool
		}{{"", []string{"wrong"}, true}, {"user", []string{"wröng\t", "user"}, true}, {"user", []string{"owner"}, true}, {"user", nil, false}, {"user", []string{"wröng"}, false}} {
			doc, err := Open(append([]byte(strings.Repeat("junk ", 9*len(c.given))), lock(c.user)...), c.given, limit.Limits{}, func() {})
			if c.opens != (err == nil) || err != nil && fault.KindOf(err) != fault.Locked {
				t.Fatalf("%d bits, %+v: got %v", bits, c, err)
			}
			if err != nil {
				continue
			}
			if content, err := doc.Page(1); err != nil || spelt(content.Page.Words) != "Total|12" {
				t.Errorf("%d bits, %+v: got %+v, %v", bits, c, content, err)
			}
		}
	}
}

func TestAPasswordOpensHoweverItsLettersAreCoded(t *testing.T) {
	data, err := os.ReadFile("testdata/umlaut-password.pdf")
	if err != nil {
		t.Fatal(err)
	}
	for password, opens := range map[string]bool{"Müller": true, "Mu\u0308ller": true, "M\xfcller": true, "Muller": false} {
		if _, err := Open(data, []string{password}, limit.Limits{}, func() {}); opens != (err == nil) {
			t.Errorf("%q: got %v", password, err)
		}
	}
}

func TestPagesAreReadAtOnceWithFontsParsedOnce(t *testing.T) {
	f := embedded(t, "Total 1,680", "Total 1,680")
	f.Packed = true
	want := read(t, f).Page
	doc, err := Open(f.Bytes(), nil, limit.Limits{}, func() {})
	if err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if c, err := doc.Page(1); err != nil || !reflect.DeepEqual(c.Page, want) {
				t.Errorf("got %+v, %v", c, err)
			}
		})
	}
	if group.Wait(); len(doc.fonts) != 1 {
		t.Errorf("%d fonts were parsed", len(doc.fonts))
	}
}

func TestEveryCutAndEveryLostByteIsNoticed(t *testing.T) {
	for _, packed := range []bool{false, true} {
		whole := pdftest.File{Packed: packed, Objects: map[int]string{4: stream("/Filter/FlateDecode", pdftest.Deflate(total))}}.Bytes()
		for at := range whole {
			for _, data := range [][]byte{whole[:at], slices.Delete(slices.Clone(whole), at, at+1)} {
				c, err := firstPage(data, limit.Limits{})
				switch {
				case err != nil && fault.KindOf(err) == "":
					t.Errorf("at %d: unclear error %v", at, err)
				case err == nil && c.Page.Width*c.Page.Height != 300*300:
					// A digit less in the page's size makes a sound file of a smaller page.
				case err != nil || spelt(c.Page.Words) == "Total|12" || c.Page.Doubts != nil || strings.Contains(spelt(c.Page.Words), "{unmapped}"):
				default:
					t.Errorf("%d bytes, changed after %q: got %q", len(data), whole[max(at-20, 0):at], spelt(c.Page.Words))
				}
			}
		}
	}
}

func TestAFileWhosePagesAreOnlyANoticeIsRefused(t *testing.T) {
	for catalog, want := range map[string]string{
		"/NeedsRendering true/AcroForm<</XFA[]>>":     "XFA form",
		"/Collection<<>>/Names<</EmbeddedFiles<<>>>>": "portfolio",
	} {
		if _, err := firstPage(pdftest.File{Catalog: catalog}.Bytes(), limit.Limits{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", catalog, err)
		}
	}
}
