package batch

import (
	"bytes"

	"github.com/crossfoot/crossfoot/internal/export"
)

// target takes a result as it is made. JSON goes straight to its file in Dir, since it
// is long and quickly made. The rest is kept until it is whole, so that a run which
// is killed while it draws a report leaves no temporary file.
type target struct {
	file    export.File
	kept    bytes.Buffer
	streams bool
}

func (o *Output) newTarget(in Input) *target {
	return &target{file: export.File{Path: o.path(in)}, streams: o.plan.Dir != "" && o.plan.Format == export.JSON}
}

func (t *target) Write(data []byte) (int, error) {
	if t.streams {
		return t.file.Write(data)
	}
	return t.kept.Write(data)
}

// commit puts the file in its place.
func (t *target) commit() error {
	if _, err := t.kept.WriteTo(&t.file); err != nil {
		return err
	}
	return t.file.Commit()
}
