package web

import (
	"io"
	"net/http"
	"slices"
	"strconv"

	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/output/spill"
	"github.com/crossfoot/crossfoot/internal/pipeline/profile"
)

// download is how a result is wanted.
type download struct {
	export.Options
	format  export.Format
	name    string
	combine bool
}

var downloadParameters = parameters[download]{
	"format":         func(d *download, v string) (err error) { d.format, err = export.ParseFormat(v); return err },
	"table":          func(d *download, v string) (err error) { d.Tables, err = profile.ParseChoice(v); return err },
	"name":           func(d *download, v string) error { d.name = v; return nil },
	"delimiter":      func(d *download, v string) error { d.Delimiter = v; return nil },
	"set":            func(d *download, v string) error { return setPair(&d.Set, v, profile.SplitSet) },
	"as_printed":     func(d *download, v string) error { return setBool(&d.AsPrinted, v) },
	"data_only":      func(d *download, v string) error { return setBool(&d.DataOnly, v) },
	"source_columns": func(d *download, v string) error { return setBool(&d.SourceColumns, v) },
	"flags_column":   func(d *download, v string) error { return setBool(&d.FlagsColumn, v) },
	"bom":            func(d *download, v string) error { return setBool(&d.BOM, v) },
}

func (s *Server) result(w http.ResponseWriter, r *http.Request) error {
	return s.download(w, r, r.PathValue("id"), "inline")
}

func (s *Server) download(w http.ResponseWriter, r *http.Request, id, disposition string) error {
	record, err := s.queue.Load(r.Context(), id)
	if err != nil {
		return err
	}
	d := download{Options: record.Spec.Settings.Export, format: export.JSON, name: record.Spec.Name}
	if err := downloadParameters.applyQuery(&d, r); err != nil {
		return err
	}
	if !slices.Contains(record.Names, d.name) {
		return badRequest("name: the file never came under the name %q; see the job's names", d.name)
	}
	result, err := s.queue.Result(r.Context(), record)
	if err != nil {
		return err
	}
	result.Document.File = d.name
	var body spill.Buffer
	defer body.Close()
	outcome, err := export.Write(r.Context(), &body, &result.Document, d.format, d.Options, s.config.Inputs.Pictures(record))
	if err != nil {
		return err
	}
	export.Describe(w.Header(), d.format.MediaType(), disposition, export.SafeStem(d.name)+d.format.Extension())
	w.Header().Set("Content-Length", strconv.FormatInt(body.Reader().Size(), 10))
	w.Header().Set("Crossfoot-Status", string(outcome.Status))
	_, _ = io.Copy(w, body.Reader()) // The client may have left.
	return nil
}
