package local

import (
	"bytes"
	"cmp"
	"context"
	"net/http"
	"path"

	"github.com/crossfoot/crossfoot/internal/output/bundle"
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
	result, err := h.corrected(r.Context(), f)
	if err != nil {
		return err
	}
	var out bytes.Buffer
	if _, err := export.Write(r.Context(), &out, &result.Document, format, result.Export, result.Pictures); err != nil {
		return err
	}
	export.Describe(w.Header(), format.MediaType(), "attachment", path.Base(f.doc.File[:len(f.doc.File)-len(path.Ext(f.doc.File))]+format.Extension()))
	_, _ = out.WriteTo(w) // The client may have left.
	return nil
}

func (h *Host) corrected(ctx context.Context, f file) (bundle.Result, error) {
	if f.item.State != "done" {
		return bundle.Result{}, bundle.Absent{State: f.item.State, Why: cmp.Or(f.item.Error, "it has yet to be read")}
	}
	result, err := h.config.Log.Open(f.doc, h.config.Reading.Options).Result(ctx)
	return bundle.Result{Document: result.Document, Export: h.config.Export, Pictures: batch.PicturesOf(h.config.Reader, f.src)}, err
}

// DownloadBatch answers with the corrected results of a batch.
func (h *Host) DownloadBatch(w http.ResponseWriter, r *http.Request, name string) {
	format, err := export.ParseFormat(r.URL.Query().Get("format"))
	b := bundle.Bundle{Format: format, Combine: r.URL.Query().Get("combine") == "true", Export: h.config.Export}
	h.change(func() {
		b.Skips = append(b.Skips, h.skips[name]...)
		for _, f := range h.files {
			now := *f
			for _, each := range f.namesIn(name) {
				b.Files = append(b.Files, bundle.File{Name: each, ID: f.item.ID, Load: func(ctx context.Context) (bundle.Result, error) { return h.corrected(ctx, now) }})
			}
		}
	})
	if err == nil {
		err = b.Serve(w, r, cmp.Or(name, "all"))
	}
	if err != nil {
		station.Refuse(w, err)
	}
}
