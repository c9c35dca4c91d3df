package jobs

import (
	"cmp"
	"path"
	"strings"
	"unicode"
)

// longestStem leaves room in a file name for an id, an extension and a draft's mark.
const longestStem = 150

// SafeStem makes one harmless file name, without its extension, of any name.
func SafeStem(name string) string {
	if extension := path.Ext(name); len(extension) <= len(".jpeg") {
		name = strings.TrimSuffix(name, extension)
	}
	stem := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.L, unicode.M, unicode.N) || strings.ContainsRune(" .,-+()", r) {
			return r
		}
		return '_'
	}, name)
	stem = strings.ToValidUTF8(stem[max(len(stem)-longestStem, 0):], "")
	return cmp.Or(strings.Trim(stem, " .-_"), "document")
}
