package export

import (
	"cmp"
	"mime"
	"net/http"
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
	return SafeName(name)
}

// SafeName is [SafeStem] for a name that has no extension.
func SafeName(name string) string {
	stem := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.L, unicode.M, unicode.N) || strings.ContainsRune(" .,-+()", r) {
			return r
		}
		return '_'
	}, name)
	stem = strings.ToValidUTF8(stem[max(len(stem)-longestStem, 0):], "")
	return cmp.Or(strings.Trim(stem, " .-_"), "document")
}

// Describe sets the headers of a download. Its policy keeps a page that was made from a
// stranger's document away from the server's origin.
func Describe(header http.Header, mediaType, disposition, name string) {
	header.Set("Content-Type", mediaType)
	header.Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": name}))
	header.Set("Content-Security-Policy", "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:")
}
