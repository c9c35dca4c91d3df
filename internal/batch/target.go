package batch

import (
	"bufio"
	"bytes"
	"io"

	"github.com/crossfoot/crossfoot/internal/export"
)

// target takes a result as it is made: a file in Dir, or else memory until it is its turn on Stdout.
type target struct {
	io.Writer
	file export.File
	disk *bufio.Writer
	kept bytes.Buffer
}

func (o *Output) newTarget(in Input) *target {
	t := &target{file: export.File{Path: o.path(in)}}
	if t.Writer = &t.kept; o.plan.Dir != "" {
		t.disk = bufio.NewWriter(&t.file)
		t.Writer = t.disk
	}
	return t
}
