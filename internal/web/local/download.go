package local

import (
	"bytes"
	"cmp"
	"mime"
	"net/http"
	"path"
	"strings"

	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/pipeline/batch"
	"github.com/crossfoot/crossfoot/internal/web/station"
)

// Download answers with the corrected result.
func (h *Host) Download(w http.ResponseWriter, r *http.Request, id string) {
	if err := h.download(w, r, id); err != nil {
		station.Refuse(w, err)
	}
}

func (h *Host) download(w http.ResponseWriter, r *http.Request, id string) error {
	format, formatErr := export.ParseFormat(r.URL.Query().Get("format"))
	f, err := h.find(id)
	if err := cmp.Or(err, formatErr); err != nil {
		return err
	}
	result, err := h.config.Log.Correct(r.Context(), f.doc, h.config.Reading.Options)
	if err != nil {
		return err
	}
	var out bytes.Buffer
	if _, err := export.Write(r.Context(), &out, &result.Document, format, h.config.Export, batch.PicturesOf(h.config.Reader, f.src)); err != nil {
		return err
	}
	name := path.Base(strings.TrimSuffix(f.doc.File, path.Ext(f.doc.File)) + format.Extension())
	w.Header().Set("Content-Type", format.MediaType())
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	_, _ = out.WriteTo(w) // The client may have left.
	return nil
}
