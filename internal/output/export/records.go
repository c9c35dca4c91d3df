package export

import (
	"encoding/json"
	"io"
	"slices"

	"github.com/crossfoot/crossfoot/internal/output/records"
	"github.com/crossfoot/crossfoot/table"
)

// sealed is a records file. The seal covers Records alone.
type sealed struct {
	Schema int          `json:"schema"`
	File   string       `json:"file"`
	SHA256 string       `json:"sha256,omitempty"`
	Status table.Status `json:"status"`
	// Sources says, for a combined list, how many records each file gave, in order.
	Sources []sealedSource   `json:"sources,omitempty"`
	Records []records.Record `json:"records"`
	Seal    string           `json:"seal"`
}

type sealedSource struct {
	File    string `json:"file"`
	SHA256  string `json:"sha256"`
	Records int    `json:"records"`
}

// writeRecords seals all or nothing. objections are reasons against it that the
// views do not show.
func writeRecords(w io.Writer, views []*view, objections []string, combined bool) error {
	out := sealed{Schema: records.Version, File: CombinedName, Status: table.NoTables, Records: []records.Record{}}
	for _, v := range views {
		switch {
		case v.doc.Status == table.NeedsReview && combined:
			objections = append(objections, v.doc.File+" needs review")
		case v.doc.Status == table.NeedsReview:
			objections = slices.Concat(v.problems, v.outcome().Concerns, []string{"what needs review is not sealed"})
		case len(v.excerpts) == 0 && combined:
			objections = append(objections, v.doc.File+" has no table to seal")
		case len(v.excerpts) == 0:
			objections = []string{"there is no table to seal"}
		}
		before := len(out.Records)
		for _, s := range v.excerpts {
			out.Records = append(out.Records, records.Of(s.Table, v.opts.Set)...)
		}
		out.Status = leastTrusted(out.Status, v.doc.Status)
		if combined {
			out.Sources = append(out.Sources, sealedSource{v.doc.File, v.doc.SHA256, len(out.Records) - before})
		} else {
			out.File, out.SHA256 = v.doc.File, v.doc.SHA256
		}
	}
	if len(objections) > 0 {
		return &Refusal{objections}
	}
	out.Seal = records.Seal(out.Records)
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(out)
}
