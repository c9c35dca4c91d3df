package tesseract

import (
	"slices"
	"strings"
	"sync"

	"github.com/otiai10/gosseract/v2"

	"github.com/crossfoot/crossfoot/internal/fault"
)

// languages lists those that are installed.
var languages = sync.OnceValues(func() ([]string, error) {
	starting.Lock()
	defer starting.Unlock()
	return gosseract.GetAvailableLanguages()
})

// Version is that of the library.
func Version() string { return gosseract.Version() }

// CheckLanguages names the package to install for the first missing language of a
// list such as "eng+deu". Tesseract itself would go on without it.
func CheckLanguages(list string) error {
	installed, err := languages()
	if err != nil {
		return err
	}
	for lang := range strings.SplitSeq(list, "+") {
		if lang == "" || lang == "osd" {
			return fault.New(fault.BadOption, "--lang %q names no language; write it as eng or eng+deu", list)
		}
		if !slices.Contains(installed, lang) {
			return fault.New(fault.BadOption, "Tesseract has no language %q (it has %s); install the package tesseract-ocr-%s",
				lang, strings.Join(installed, ", "), strings.ToLower(strings.ReplaceAll(lang, "_", "-")))
		}
	}
	return nil
}
