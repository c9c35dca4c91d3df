package structtree

import (
	"fmt"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/internal/source/pdf"
	"github.com/crossfoot/crossfoot/internal/source/pdf/pdftest"
	"github.com/crossfoot/crossfoot/page"
)

func marked(id int, content string) string {
	return fmt.Sprintf("/P<</MCID %d>>BDC %s EMC ", id, content)
}

// letters shows a, b, c and d as the marked contents 0 to 3.
var letters = marked(0, pdftest.Text(20, 200, "a")) + marked(1, pdftest.Text(80, 200, "b")) +
	marked(2, pdftest.Text(20, 180, "c")) + marked(3, pdftest.Text(80, 180, "d"))

// tagged makes a file whose tree is the given element, as object 11.
func tagged(content, element string) pdftest.File {
	return pdftest.File{Content: content, Catalog: "/StructTreeRoot 10 0 R", Objects: map[int]string{
		10: "<</K<</S/Document/Pg 3 0 R/K[11 0 R]>>/RoleMap<</Sheet/Grid/Grid/Table/Cell/TD/Loop/Loop>>/ClassMap<</Wide<</ColSpan 2>>>>>>",
		11: element,
	}}
}

// element spells a structure element. Its kind may be followed by further entries.
func element(kind string, kids ...string) string {
	return "<</S/" + kind + "/K[" + strings.Join(kids, " ") + "]>>"
}

func tr(cells ...string) string { return element("TR", cells...) }
func td(kids ...string) string  { return element("TD", kids...) }

func readPage(t *testing.T, f pdftest.File, number int) page.Page {
	t.Helper()
	doc, err := pdf.Open(f.Bytes(), nil, limit.Limits{}, func() {})
	if err != nil {
		t.Fatal(err)
	}
	content, err := doc.Page(number)
	if err != nil {
		t.Fatal(err)
	}
	if err := New(doc).Tag(content); err != nil {
		content.Page.Error = err.Error()
	}
	return content.Page
}

// drawn writes each cell as table:row,column, then what is special about it, then its words.
func drawn(p page.Page) string {
	if p.Error != "" {
		return p.Error
	}
	var cells []string
	for i, c := range p.Tagged {
		s := fmt.Sprintf("%d:%d,%d%s", c.Table, c.Row, c.Col, c.Band)
		if c.RowSpan*c.ColSpan != 1 {
			s += fmt.Sprintf("(%dx%d)", c.RowSpan, c.ColSpan)
		}
		if c.Header {
			s += "TH"
		}
		for _, w := range p.Words {
			if w.Cell == i+1 {
				s += "=" + w.Text
			}
		}
		cells = append(cells, s)
	}
	return strings.Join(cells, " ")
}

var trees = map[string]struct{ tree, want string }{
	"a grid":                    {element("Table", tr(td("0"), td("1")), tr(td("2"), td("3"))), "1:0,0=a 1:0,1=b 1:1,0=c 1:1,1=d"},
	"bands":                     {element("Table", element("THead", tr(element("TH", "0"))), element("TBody", tr(td("1"))), element("TFoot", tr(td("2")))), "1:0,0headTH=a 1:1,0body=b 1:2,0foot=c"},
	"empty cells":               {element("Table", tr(td(), td("1")), tr(td()), tr(td("2"))), "1:0,0 1:0,1=b 1:1,0 1:2,0=c"},
	"a row span":                {element("Table", tr(element("TD/A[<</O/Layout>> 0 <</RowSpan 9>>]", "0"), td("1")), tr(td("3"))), "1:0,0(2x1)=a 1:0,1=b 1:1,1=d"},
	"a span by class":           {element("Table", tr(element("TD/C/Wide", "0"), td("1"))), "1:0,0(1x2)=a 1:0,2=b"},
	"absurd spans":              {element("Table", tr(element("TD/A<</RowSpan -1/ColSpan 999999999>>", "0"))), "1:0,0(1x4096)=a"},
	"mapped roles":              {element("Sheet", element("Loop", tr(element("Cell", "0")))), "1:0,0=a"},
	"content further in":        {element("Table", tr(td(element("P", "0", "<</Type/MCR/MCID 2/Pg 3 0 R>>")))), "1:0,0=a=c"},
	"a table in a cell":         {element("Table", tr(td("0", element("Table", tr(td("1")))))), "1:0,0=a 2:0,0=b"},
	"cells with no row":         {element("Table", td("0"), td("1")), "1:0,0=a 1:0,1=b"},
	"cells with no table":       {element("Div", td("0")), ""},
	"a loop":                    {element("Table", tr(td("0", "11 0 R")), "11 0 R", "10 0 R"), "1:0,0=a"},
	"a lost kid":                {element("Table", tr("99 0 R", td("0"))), ""},
	"nested too deep":           {strings.Repeat("<</K", 150) + element("Table", tr(td("0"))) + strings.Repeat(">>", 150), "its objects are nested too deep, over the limit of 100; raise it with --max-nesting"},
	"brackets in strings":       {element("Table", tr(element("TD/Alt(>>])/A[<</Headers[(a]\\))<5D>]%]\n/ColSpan 2>>]", "0"), td("1"))), "1:0,0(1x2)=a 1:0,2=b"},
	"a number with an exponent": {element("Table", tr(element("TD/A<</Width 1e-05/ColSpan 2>>", "0"))), "1:0,0(1x2)=a"},
	"escaped names":             {element("Table", tr(element("T#44/A<</Col#53pan 2>>", "0"))), "1:0,0(1x2)=a"},
	"loose references":          {element("Table", tr(element("TD/Pg 3\r\n0  R", "0"), element("TD/Pg 3 0 R", "1"))), "1:0,0=a 1:0,1=b"},
	"content claimed twice":     {element("Table", tr(td("1", "0"), td("0"))), "1:0,0=b 1:0,1=a"},
	"plain print stays":         {element("Table", tr(element("TD/ActualText(z)", "0"))), "1:0,0=a"},
}

func TestTrees(t *testing.T) {
	for name, c := range trees {
		for _, packed := range []bool{false, true} {
			t.Run(fmt.Sprint(name, " packed ", packed), func(t *testing.T) {
				f := tagged(letters, c.tree)
				f.Packed = packed
				p := readPage(t, f, 1)
				if got := drawn(p); got != c.want || len(p.Words) != 4 || (p.Source == page.SourceTags) != (got != p.Error) {
					t.Errorf("got %s from %s with %d words, want %s", got, p.Source, len(p.Words), c.want)
				}
			})
		}
	}
}

func TestOnlyDamageToATablesTagsPutsThePageInDoubt(t *testing.T) {
	for second, doubts := range map[string]int{"99 0 R": 0, td("1 2> 0 R"): 1, "12 0 R": 1, "<</S/TD/K 12 0 R>>": 1, "<</S/TD/A<</ColSpan>>>>": 1} {
		f := tagged(letters, element("Table", tr(td("0"), "13 0 R")))
		f.Objects[12], f.Objects[13] = "<</S/TD/K[1", second
		if p := readPage(t, f, 1); len(p.Doubts) != doubts || p.Tagged != nil {
			t.Errorf("%s: the doubts are %v, and the cells %s", second, p.Doubts, drawn(p))
		}
	}
	if p := readPage(t, tagged(letters, "<</S/Table/K[1"), 1); len(p.Doubts) != 1 {
		t.Errorf("with the whole table lost, the doubts are %v", p.Doubts)
	}
}

func TestDamageInAListOfKidsThatIsAnObjectPutsThePageInDoubt(t *testing.T) {
	for kids, doubts := range map[string]int{"[<</Pg 3 0 R/MCID 1>>]": 0, "[<</Pg 3 0 R/MCID x>>]": 1, "[<</Pg 3/0 R/MCID 1>>]": 1} {
		f := tagged(letters, element("Table", tr(td("0"), "<</S/TD/K 12 0 R>>")))
		f.Objects[12] = kids
		if p := readPage(t, f, 1); len(p.Doubts) != doubts {
			t.Errorf("%s: the doubts are %v", kids, p.Doubts)
		}
	}
}

func TestANumberThatIsAnObjectServesMoreThanOnce(t *testing.T) {
	f := tagged(letters, element("Table", tr(element("TD/Pg 99 0 R", "12 0 R"), td("12 0 R"))))
	f.Objects[12] = "1"
	if got := drawn(readPage(t, f, 1)); got != "1:0,0 1:0,1=b" {
		t.Errorf("got %s", got)
	}
}

func TestWordsAndTheirCells(t *testing.T) {
	touching := "BT /F 10 Tf 20 200 Td " + marked(0, "(12) Tj") + marked(1, "(34) Tj") + "ET"
	for name, c := range map[string]struct{ content, row, want string }{
		"two cells that touch":    {touching, tr(td("0"), td("1")), "1:0,0=12 1:0,1=34"},
		"a word in two spans":     {touching, tr(td("0", "1")), "1:0,0=1234"},
		"text for unknown glyphs": {marked(0, "BT /None 10 Tf 20 200 Td (xyz) Tj ET"), tr(element("TD/ActualText(1 200)", "0")), "1:0,0=1=200"},
		"text for a picture":      {marked(0, "9 9 m 19 29 l S"), tr(td(element("Figure/ActualText(Yes)", "0"))), "1:0,0=Yes"},
	} {
		t.Run(name, func(t *testing.T) {
			if got := drawn(readPage(t, tagged(c.content, element("Table", c.row)), 1)); got != c.want {
				t.Errorf("got %s, want %s", got, c.want)
			}
		})
	}
}

func TestATableOverTwoPagesAndAForm(t *testing.T) {
	f := tagged(letters, element("Table", tr(td("0")), element("TR/Pg 12 0 R", td("1"), td("<</MCID 1/Stm 14 0 R>>"))))
	f.Objects[2] = "<</Type/Pages/Kids[3 0 R 12 0 R]/Resources<</Font<</F 5 0 R>>/XObject<</X 14 0 R>>>>>>"
	f.Objects[12] = "<</Type/Page/Contents 13 0 R>>"
	f.Objects[13] = pdftest.Stream("", letters+"/X Do")
	f.Objects[14] = pdftest.Stream("/Subtype/Form/StructParents 2", marked(1, pdftest.Text(150, 200, "e")))
	for number, want := range map[int]string{1: "1:0,0=a", 2: "1:1,0=b 1:1,1=e"} {
		if p := readPage(t, f, number); drawn(p) != want || p.Tagged[0].Box != p.Words[number-1].Box {
			t.Errorf("page %d: got %s in %v, want %s", number, drawn(p), p.Tagged[0].Box, want)
		}
	}
}

func FuzzTree(f *testing.F) {
	for _, c := range trees {
		f.Add(c.tree)
	}
	f.Fuzz(func(t *testing.T, tree string) {
		p := readPage(t, tagged(letters, tree), 1)
		if len(p.Words) != 4 {
			t.Fatalf("tags changed the words: %+v", p.Words)
		}
		for _, c := range p.Tagged {
			if min(c.Table, c.RowSpan, c.ColSpan) < 1 || min(c.Row, c.Col) < 0 {
				t.Fatalf("improper cell %+v", c)
			}
		}
	})
}
