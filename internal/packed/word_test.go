package packed

import (
	"reflect"
	"slices"
	"testing"

	"github.com/crossfoot/crossfoot/page"
)

// A field that is added to page.Word fails here until it is packed too.
func TestEachFieldOfAWordIsKept(t *testing.T) {
	for field := range reflect.TypeFor[page.Word]().Fields() {
		var word page.Word
		want := reflect.Indirect(fill(reflect.ValueOf(&word).Elem().FieldByIndex(field.Index)))
		w := WordOf(&word)
		got := reflect.ValueOf(w).FieldByName(field.Name)
		if method := reflect.ValueOf(&w).MethodByName(field.Name); method.IsValid() {
			got = method.Call(nil)[0]
		}
		if !got.IsValid() || !reflect.DeepEqual(got.Interface(), want.Interface()) {
			t.Errorf("%s is %v, not %v", field.Name, got, want)
		}
	}
}

func TestANoteOnACopyLeavesTheWordAlone(t *testing.T) {
	for _, from := range []page.Word{{}, {Confidence: 0.5}} {
		word := WordOf(&from)
		other := word
		other.Note().Readings = []string{"7"}
		if word.Readings() != nil || len(other.Readings()) != 1 || other.Confidence() != from.Confidence {
			t.Errorf("got %+v and %+v", word.notes, other.notes)
		}
	}
}

func TestEachPageKeepsItsOwnWords(t *testing.T) {
	sizes := []int{0, 3, mostAtOnce + 1, 0, mostAtOnce / 2, mostAtOnce / 3, mostAtOnce / 3, 1}
	pages := make([]page.Page, len(sizes))
	for i, size := range sizes {
		pages[i] = page.Page{Number: i, Words: slices.Repeat([]page.Word{{Run: i}}, size)}
	}
	for i, p := range Pages(pages, func(p *page.Page) { *p = page.Page{} }) {
		if p.Number != i || p.Page.Words != nil || !slices.Equal(p.Words, slices.Repeat([]Word{{Run: i}}, sizes[i])) {
			t.Errorf("page %d has the number %d and %d words", i, p.Number, len(p.Words))
		}
	}
}
