package bundle

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/output/spill"
	"github.com/crossfoot/crossfoot/table"
)

// accountName is that of the list in a zip.
const accountName = "batch.account.csv"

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
	for _, f := range b.Files {
		var status table.Status
		var path string
		result, err := f.load(ctx)
		if err == nil {
			status, path, err = p.add(ctx, result, f.ID)
		}
		if failure := o.count(&result.Document, status, err); failure != nil {
			return o, failure
		}
		outcome, remark := string(status), ""
		if absent, _ := errors.AsType[Absent](err); err != nil {
			outcome, remark = cmp.Or(absent.State, outcome, "failed"), err.Error()
		}
		account = append(account, []string{f.Name, f.ID, outcome, path, remark})
	}
	for _, skip := range b.Skips {
		account = append(account, []string{skip.Name, "", "skipped", "", skip.Why})
	}
	list, err := p.create(accountName)
	if err != nil {
		return o, err
	}
	return o, cmp.Or(export.WriteList(list, account, b.Export), p.zip.Close())
}

// add writes a result whole or not at all.
func (p packer) add(ctx context.Context, result *Result, id string) (status table.Status, path string, err error) {
	var whole spill.Buffer
	defer whole.Close()
	outcome, err := export.Write(ctx, &whole, &result.Document, p.Format, result.Export, result.Pictures)
	if err != nil {
		return outcome.Status, "", err
	}
	path = p.pathFor(result.Document.File, id)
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
// two names would meet, the later gets the start of its id.
func (p packer) pathFor(name, id string) string {
	parts := strings.Split(name, "/")
	for i, part := range parts {
		if parts[i] = export.SafeName(part); i == len(parts)-1 {
			parts[i] = export.SafeStem(part)
		}
	}
	stem := strings.Join(parts, "/")
	for p.taken[strings.ToLower(stem+p.Format.Extension())] {
		stem += "." + export.SafeName(id[:min(len(id), 12)])
	}
	path := stem + p.Format.Extension()
	p.taken[strings.ToLower(path)] = true
	return path
}
