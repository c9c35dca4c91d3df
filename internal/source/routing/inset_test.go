package routing

import (
	"testing"

	"github.com/crossfoot/crossfoot/page"
)

func TestWhichPicturesAreIllegible(t *testing.T) {
	prose, blot := []page.Box{{X1: 300, Bottom: 90}}, page.Word{Doubts: []page.Doubt{page.Unreadable}}
	for name, c := range map[string]struct {
		scan page.Page
		want bool
	}{
		"nothing was found":  {page.Page{}, true},
		"only prose":         {page.Page{Prose: prose}, false},
		"blots beside prose": {page.Page{Prose: prose, Words: []page.Word{blot}}, true},
		"mostly read":        {page.Page{Words: []page.Word{{Text: "12"}, {Text: "31"}, blot}}, false},
	} {
		if got := isIllegible(&c.scan); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
