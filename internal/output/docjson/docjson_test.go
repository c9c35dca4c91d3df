package docjson

import (
	"bytes"
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/crossfoot/crossfoot/internal/packed"
	"github.com/crossfoot/crossfoot/internal/testkit/sample"
	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

type pieces struct {
	bytes.Buffer
	longest int
}

func (p *pieces) Write(data []byte) (int, error) {
	p.longest = max(p.longest, len(data))
	return p.Buffer.Write(data)
}

func TestTheStreamIsThatOfEncodingJSONAndReadsBack(t *testing.T) {
	long, unchecked := sample.Table("Lot | Note\n=\n"+strings.Repeat("7 | <a&b>\u2028\x01é?\n", 2000)), sample.Table("1 | 2")
	long.Cells[3].BBox, long.Cells[3].ReadConfidence, unchecked.Checks = page.Box{X0: 1.5, Top: -2, X1: 1e-7, Bottom: 4}, 1e-9, nil
	doc := sample.Document("a.pdf", long, unchecked)
	var want bytes.Buffer
	encoder := json.NewEncoder(&want)
	encoder.SetEscapeHTML(false)
	var got pieces
	if encoder.Encode(doc) != nil || Write(&got, doc) != nil || got.String() != want.String() {
		t.Fatalf("got  %.600s\nwant %.600s", &got.Buffer, &want)
	}
	var fromPacked bytes.Buffer
	if err := WritePacked(&fromPacked, packed.Pack(doc)); err != nil || fromPacked.String() != want.String() {
		t.Errorf("packed, it is %.600s, %v", &fromPacked, err)
	}
	if got.longest > got.Len()/4 {
		t.Errorf("%d of %d bytes were held at once", got.longest, got.Len())
	}
	back, err := Read(&got)
	if err != nil || !reflect.DeepEqual(&back, doc) || cap(back.Tables[0].Cells) != len(long.Cells) {
		t.Errorf("it reads back as another document, %v", err)
	}
	if _, err := Read(bytes.NewReader(want.Bytes()[:want.Len()/2])); err == nil {
		t.Error("half a text passes for a document")
	}
}

func TestALongTableReadsBackWithAllItsChecks(t *testing.T) {
	for _, checks := range []int{0, 3, 20} {
		long := table.Table{Rows: make([]table.Row, 16), Cells: make([]table.Cell, manyCells+1), Checks: make([]table.Check, checks)}
		for i := range long.Checks {
			long.Checks[i].Target = &table.Position{Row: i}
		}
		doc := table.Document{Tables: []table.Table{long}}
		var text bytes.Buffer
		if err := Write(&text, &doc); err != nil {
			t.Fatal(err)
		}
		if back, err := Read(&text); err != nil || !reflect.DeepEqual(back.Tables[0].Checks, long.Checks) {
			t.Errorf("%d checks do not read back, %v", checks, err)
		}
	}
}
