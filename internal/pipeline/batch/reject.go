package batch

import (
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/source/filetype"
)

var extensions = strings.Fields(".pdf .png .jpg .jpeg .jpe .jfif .tif .tiff .bmp .gif .webp .jp2 .j2k .jpx .heic .heif .avif")

func namedAsDocument(name string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}

// Reject says why a file in a folder is taken for no document, or nothing if it is one.
// The content decides. A file that only its name, or nothing, shows to be a document is
// taken too, so that it fails where people look.
//
// mayBePage says that the file may be a page in a format that cannot be read. Notes and
// the lists that scanners and desktops leave among pages are not.
func Reject(path string, kind fs.FileMode) (why string, mayBePage bool) {
	name := filepath.Base(path)
	switch {
	case strings.HasPrefix(name, "."):
		return "it is hidden", false
	case !kind.IsRegular():
		return "it is no ordinary file", false
	case namedAsDocument(name):
		return "", true
	}
	_, err := filetype.OfFile(path)
	if fault.KindOf(err) == "" {
		return "", true
	}
	return err.Error(), !strings.EqualFold(name, "Thumbs.db") && !isText(path)
}

func isText(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head := make([]byte, 512)
	n, _ := file.Read(head) // What cannot be read is no text.
	return n > 0 && strings.HasPrefix(http.DetectContentType(head[:n]), "text/")
}
