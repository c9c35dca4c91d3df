package tesseract

import "testing"

func TestKnowsTheWordsOfItsLanguage(t *testing.T) {
	for _, c := range []struct {
		word, lang string
		known      bool
	}{{"Scranton", "eng", true}, {"Seranton", "eng", false}, {"TOTAL", "eng", true}, {"Gebühren", "deu", true}, {"Gcbühren", "deu", false}} {
		if known, err := Knows(c.word, c.lang); known != c.known || err != nil {
			t.Errorf("%s in %s: %v, %v", c.word, c.lang, known, err)
		}
	}
}
