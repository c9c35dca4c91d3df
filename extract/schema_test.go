package extract_test

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/crossfoot/crossfoot/extract"
	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/testkit/sample"
	"github.com/crossfoot/crossfoot/table"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestResultsMeetTheSchema(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("result.json", must(jsonschema.UnmarshalJSON(strings.NewReader(extract.JSONSchema())))); err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("result.json")
	validate := func(result []byte) error {
		return schema.Validate(must(jsonschema.UnmarshalJSON(bytes.NewReader(result))))
	}

	docs := []*table.Document{
		must(extract.File(t.Context(), "../testdata/demo-scan.pdf", extract.Options{})),
		must(extract.File(t.Context(), "../testdata/torque.pdf", extract.Options{})),
		must(extract.Read(t.Context(), bytes.NewReader(sample.PDF(accounts)), extract.Options{})),
		must(extract.Read(t.Context(), bytes.NewReader(sample.PDF(accounts)), extract.Options{Pages: "2-"})),
		must(extract.Read(t.Context(), bytes.NewReader(sample.PDF(accounts)), extract.Options{Limits: extract.Limits{Words: 6}})),
	}
	for i, doc := range docs {
		var written bytes.Buffer
		must(export.Write(t.Context(), &written, doc, export.JSON, export.Options{}, nil))
		for _, result := range [][]byte{written.Bytes(), must(json.Marshal(doc))} {
			if err := validate(result); err != nil {
				t.Errorf("document %d: %v", i, err)
			}
		}
	}
	var combined bytes.Buffer
	combination := must(export.Combine(&combined, export.JSON, export.Options{}))
	for _, doc := range append(docs, docs[0]) {
		if err := combination.Add(doc); err != nil {
			t.Fatal(err)
		}
	}
	combination.Miss("lost.pdf")
	must(combination.Close())
	if err := validate(combined.Bytes()); err != nil {
		t.Errorf("combined: %v", err)
	}
	docs[0].Tables[0].Cells[5].Value = "1,200"
	if validate(must(json.Marshal(docs[0]))) == nil {
		t.Error("a value that is no decimal passes")
	}
}

type definition struct {
	Properties map[string]json.RawMessage
	Defs       map[string]definition `json:"$defs"`
}

// The schema allows properties that it does not list, so that old copies accept new
// results. This keeps our own copy complete.
func TestSchemaListsEveryField(t *testing.T) {
	var root definition
	if err := json.Unmarshal([]byte(extract.JSONSchema()), &root); err != nil {
		t.Fatal(err)
	}
	var check func(reflect.Type, definition)
	check = func(of reflect.Type, def definition) {
		for field := range of.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if name == "-" || !field.IsExported() {
				continue
			}
			if def.Properties[name] == nil {
				t.Errorf("result.schema.json lacks %q of %s", name, of.Name())
			}
			inner := field.Type
			for inner.Kind() == reflect.Slice || inner.Kind() == reflect.Pointer {
				inner = inner.Elem()
			}
			if inner.Kind() == reflect.Struct && inner.PkgPath() == of.PkgPath() {
				check(inner, root.Defs[strings.ToLower(inner.Name())])
			}
		}
	}
	check(reflect.TypeFor[table.Document](), root)
}
