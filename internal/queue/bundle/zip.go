package bundle

import (
	"archive/zip"
	"cmp"
	"context"
	"io"
	"strings"
	"time"

	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/output/spill"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/table"
)

// packer writes a zip.
type packer struct {
	*Bundle
	zip *zip.Writer
	// taken holds the paths in it, in lower case.
	taken map[string]bool
}

func (b *Bundle) writeZip(ctx context.Context, w io.Writer) (o Outcome, err error) {
	p := packer{b, zip.NewWriter(w), map[string]bool{accountName: true}}
	account := [][]string{{"file", "job", "outcome", "result", "remark"}}
	for _, f := range b.files {
		record, doc, err := b.result(ctx, f)
		var status table.Status
		var path string
		if err == nil {
			status, path, err = p.add(ctx, record, doc)
		}
		if failure := o.count(f, doc, status, err); failure != nil {
			return o, failure
		}
		line := []string{f.name, f.job, string(status), path, ""}
		if err != nil {
			if line[4] = err.Error(); record != nil && status == "" {
				line[2] = string(record.Job().State)
			}
		}
		account = append(account, line)
	}
	for _, skip := range b.skips {
		account = append(account, []string{skip.Name, "", "skipped", "", skip.Why})
	}
	list, err := p.create(accountName)
	if err != nil {
		return o, err
	}
	return o, cmp.Or(export.WriteList(list, account, b.export), p.zip.Close())
}

// add writes a result whole or not at all.
func (p packer) add(ctx context.Context, record *jobs.Record, doc *table.Document) (status table.Status, path string, err error) {
	opts := record.Spec.Settings.Export
	if err := p.opts.Override(&opts); err != nil {
		return "", "", err
	}
	var pictures export.Pictures
	if p.opts.Pictures != nil {
		pictures = p.opts.Pictures(record)
	}
	var whole spill.Buffer
	defer whole.Close()
	outcome, err := export.Write(ctx, &whole, doc, p.opts.Format, opts, pictures)
	if err != nil {
		return outcome.Status, "", err
	}
	path = p.pathFor(doc.File, record.ID)
	entry, err := p.create(path)
	if err == nil {
		_, err = io.Copy(entry, whole.Reader())
	}
	return outcome.Status, path, err
}

// create gives every entry one time, so that the same results give the same bytes.
func (p packer) create(path string) (io.Writer, error) {
	return p.zip.CreateHeader(&zip.FileHeader{Name: path, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)})
}

// pathFor keeps a name's folders, but nothing that could lead out of the zip. Where
// two names would meet, the later gets the start of its job's id.
func (p packer) pathFor(name, id string) string {
	parts := strings.Split(name, "/")
	for i := range parts[:len(parts)-1] {
		parts[i] += ".dir" // SafeStem would drop a folder's own ending.
	}
	for i, part := range parts {
		parts[i] = jobs.SafeStem(part)
	}
	stem := strings.Join(parts, "/")
	for p.taken[strings.ToLower(stem+p.opts.Format.Extension())] {
		stem += "." + id[:12]
	}
	path := stem + p.opts.Format.Extension()
	p.taken[strings.ToLower(path)] = true
	return path
}
