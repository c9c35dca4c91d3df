package batch

import (
	"bytes"

	"github.com/crossfoot/crossfoot/internal/output/export"
)

// target takes a result as it is made. JSON is long and quickly made: it goes straight to its
// file in Dir, or is kept in its pieces for Stdout. The rest is kept until it is whole, so
// that a run which is killed while it draws a report leaves no temporary file.
type target struct {
	file          export.File
	kept          bytes.Buffer
	pieces        [][]byte
	isJSON, toDir bool
}

func (o *Output) newTarget(in Input) *target {
	return &target{file: export.File{Path: o.path(in)}, isJSON: o.plan.Format == export.JSON, toDir: o.plan.Dir != ""}
}

func (t *target) Write(data []byte) (int, error) {
	switch {
	case !t.isJSON:
		return t.kept.Write(data)
	case t.toDir:
		return t.file.Write(data)
	}
	t.pieces = append(t.pieces, bytes.Clone(data))
	return len(data), nil
}

// data is what was kept for Stdout.
func (t *target) data() [][]byte { return append(t.pieces, t.kept.Bytes()) }

// commit puts the file in its place.
func (t *target) commit() error {
	if _, err := t.kept.WriteTo(&t.file); err != nil {
		return err
	}
	return t.file.Commit()
}
