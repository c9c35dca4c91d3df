package bundle

import (
	"io"
	"net/http"

	"github.com/crossfoot/crossfoot/internal/output/export"
)

// Serve answers a request with the bundle as a download. It streams, since that may be
// larger than memory and the disk. An error before the first byte is returned, with
// nothing sent. A later one breaks the connection off, so that no part passes for the whole.
func (b *Bundle) Serve(w http.ResponseWriter, r *http.Request, name string) error {
	mediaType, extension := "application/zip", ".zip"
	if b.Combine {
		mediaType, extension = b.Format.MediaType(), b.Format.Extension()
	}
	body := &lateBody{w: w, begin: func() { export.Describe(w.Header(), mediaType, "attachment", export.SafeName(name)+extension) }}
	_, err := b.Write(r.Context(), body)
	if err == nil {
		_, _ = body.Write(nil) // A result may be empty.
	} else if body.begun {
		panic(http.ErrAbortHandler)
	}
	return err
}

// lateBody sets the headers at the first byte.
type lateBody struct {
	w     io.Writer
	begin func()
	begun bool
}

func (b *lateBody) Write(data []byte) (int, error) {
	if !b.begun {
		b.begun = true
		b.begin()
	}
	return b.w.Write(data)
}
