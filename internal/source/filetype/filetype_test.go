package filetype

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/crossfoot/crossfoot/internal/fault"
)

func TestAFileIsKnownByItsContent(t *testing.T) {
	for head, want := range map[string]Type{
		"%PDF-1.7":                     PDF,
		"HTTP/1.1 200\r\n\r\n%PDF-1.4": PDF,
		"MM\x00+\x00\x08":              TIFF,
		"\xff\xd8\xff\xe0":             JPEG,
		"\x00\x00\x00\x14ftypMiHE\x00\x00\x00\x00heic": HEIF,
		"RIFF\x10\x00\x00\x00WEBPVP8 ":                 WebP,
		"\xff\x4f\xff\x51":                             JPEG2000,
		"GIF89a":                                       GIF,
		"BM123456789012\x28\x00\x00\x00":               BMP,
		"BMW invoices of the year":                     "",
		"\x00\x00\x00\x10ftypisom\x00\x00\x00\x00heic": "",
		"PK\x03\x04 a.pdf %PDF-1.7":                    "",
		"":                                             "",
	} {
		path := filepath.Join(t.TempDir(), "SCAN0001")
		if err := os.WriteFile(path, []byte(head), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := OfFile(path); got != want || (want == "") != (fault.KindOf(err) != "") {
			t.Errorf("%q: got %q, %v", head, got, err)
		}
	}
}
