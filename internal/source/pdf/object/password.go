package object

import (
	"slices"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// Spellings gives the bytes that each password may have been when a file was locked with it.
// Before AES-256 that was PDFDocEncoding by the standard, and the system's code page in practice.
func Spellings(passwords []string) (all []string) {
	for _, password := range passwords {
		composed := norm.NFC.String(password)
		spellings := []string{password, composed}
		if b, ok := inDocEncoding(composed); ok {
			spellings = append(spellings, string(b))
		}
		for _, codePage := range []*charmap.Charmap{charmap.Windows1252, charmap.Windows1250, charmap.Windows1251} {
			if spelt, err := codePage.NewEncoder().String(composed); err == nil {
				spellings = append(spellings, spelt)
			}
		}
		for _, spelt := range spellings {
			if !slices.Contains(all, spelt) {
				all = append(all, spelt)
			}
		}
	}
	return all
}

func inDocEncoding(text string) (b []byte, ok bool) {
	for _, r := range text {
		if at := slices.Index(docEncoding, r); at >= 0 {
			r = 0x80 + rune(at)
		}
		if r > 0xff {
			return nil, false
		}
		b = append(b, byte(r))
	}
	return b, true
}
