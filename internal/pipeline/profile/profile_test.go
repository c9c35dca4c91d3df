package profile

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/output/records"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/source/limit"
	"github.com/crossfoot/crossfoot/internal/testkit/sample"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/reconcile"
)

const clean = `# Relevés
format: records
pages: [1, 3-5]
lang: [eng, fra]
area: 10,20,300,400.5
columns: [200, 100]
no-stitch: yes
snap_tolerance: 2.5
expect_rows: 0
expect_total:
  Débit: 1234.50
labels:
  total: [Récapitulatif]
set: [site=no]
table:
  title: Opérations
  take: last
max_page_time: 90s
records:
  fields:
    libellé: [Opération: Libellé, No]
    débit:
      type: Number
      headers: "Débit"
  rules:
    - débit >= 0
`

func TestEveryWayOfSavingReadsTheSame(t *testing.T) {
	want := Profile{
		Format: export.Records,
		Options: pipeline.Options{
			Pages: "1,3-5", Lang: "eng+fra",
			Geometry: geometry.Options{Area: page.Box{X0: 10, Top: 20, X1: 300, Bottom: 400.5}, Columns: []float64{100, 200}, NoStitch: true, SnapTolerance: 2.5},
			Reconcile: reconcile.Options{
				ExpectRows: new(0), ExpectTotals: map[string]string{"Débit": "1234.50"}, Labels: map[string][]string{"total": {"Récapitulatif"}},
			},
		},
		Limits: limit.Limits{PageTime: 90 * time.Second},
		Export: export.Options{
			Set: map[string]string{"site": "no"}, Tables: export.Choice{Title: "Opérations", Numbers: []int{-1}},
			Records: &records.Schema{Rules: []string{"débit >= 0"}, Fields: []records.Field{
				{Name: "libellé", Headers: []string{"Opération: Libellé", "No"}}, {Name: "débit", Type: records.Number, Headers: []string{"Débit"}},
			}},
		},
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"clean":              clean,
		"Windows line ends":  strings.ReplaceAll(clean, "\n", "\r\n"),
		"a byte-order mark":  "\ufeff" + clean,
		"UTF-16":             utf16,
		"decomposed accents": norm.NFD.String(clean),
		"stray spaces":       strings.NewReplacer("\n", " \t\n\n", ": ", " :  ").Replace(clean),
		"no-break spaces":    strings.ReplaceAll(clean, " ", "\u00a0"),
		"curly quotes":       strings.Replace(clean, `"Débit"`, "“Débit”", 1),
		"document marks":     "---\n" + clean + "---\n",
	} {
		if got, err := Parse([]byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v\n got %+v\nwant %+v", name, err, got, want)
		}
	}
}

var mistakes = map[string]string{
	"format: csv\r\n\r\npagse: 1":                          `line 3: unknown key "pagse"; did you mean pages?`,
	"records:\n  fields:\n    a:\n      colour: red":       `line 4: unknown key "colour"; the keys here are context,`,
	"records:\n  fields:\n    a:\n    b:\n      type: big": `line 4: field b has the type "big"`,
	"records:\n  rules:\n  - a < b\n  fields: {a: A}":      `line 3: the rule "a < b" cannot be used: "b" is no field`,
	"no_stitch: true\nno-stitch: false":                    "line 2: no-stitch is there twice",
	"jobs: 2\nocr: sometimes":                              "line 2: ocr: ",
	"area: [1, 2, 3]":                                      "line 1: area: it takes four numbers",
	"snap_tolerance: 2,5":                                  `"2,5" is not a number such as 12.5`,
	"bom: perhaps":                                         "neither true nor false",
	"format:csv":                                           "a space after the colon",
	"records:\n\tfields: {}":                               "indent with spaces",
	"format: records":                                      "needs a schema",
	"jobs: 1\n---\njobs: 2":                                "a second YAML document",
	"pages: &a [*a]":                                       "refer to themselves",
	"set:\nexpect_rows:":                                   "line 2: expect_rows: the value is missing",
	"version: 2":                                           "upgrade crossfoot",
	"locale: caf\xe9":                                      "save it as UTF-8",
	"# nothing":                                            "it is empty",
}

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range mistakes {
		if _, err := Parse([]byte(text)); fault.KindOf(err) != fault.BadOption || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func saved(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestPathsAreBesideTheProfile(t *testing.T) {
	path := saved(t, "password_file: keys.txt\nout: /srv/out")
	p, err := Load(path)
	if err != nil || p.PasswordFile != filepath.Join(filepath.Dir(path), "keys.txt") || p.Out != "/srv/out" {
		t.Errorf("got %+v, %v", p, err)
	}
}

func TestPasswords(t *testing.T) {
	got, err := Passwords(saved(t, "\ufeffsésame\r\n\r\n two words \r\n"))
	if want := []string{"sésame", " two words ", "two words"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	if _, err := Passwords(saved(t, "\n")); !strings.Contains(fmt.Sprint(err), "it is empty") {
		t.Errorf("got %v", err)
	}
}

// FuzzParse holds that a profile is refused with a fault, or can be used.
func FuzzParse(f *testing.F) {
	f.Add([]byte(clean))
	f.Add([]byte("records:\n fields:\n  a: {type: number, plus: b, minus: c}\n  d: {unit_of: a, pattern: x+, fill_down: on}\n rules: [-a * (a + 1) < 2]"))
	for text := range mistakes {
		f.Add([]byte(text))
	}
	doc := sample.Document("a.pdf", sample.Table("a | b | c | d\n=\n1 | 2.5 | | x\n| | -3 |\n[total]y | < | 4? | 2024-01-02"))
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := Parse(data)
		if err != nil {
			if fault.KindOf(err) != fault.BadOption {
				t.Fatalf("%v is no fault", err)
			}
			return
		}
		if _, err := export.Write(t.Context(), io.Discard, doc, export.CSV, p.Export, nil); fault.KindOf(err) != "" || p.Options.Validate() != nil {
			t.Fatalf("it was accepted, and cannot be used: %v", err)
		}
	})
}
