package isolate

import (
	"errors"
	"image"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/page"
)

// childMark is the variable that tells a process that it is a child.
const childMark = "CROSSFOOT_READER_CHILD"

type operation int

const (
	opCount operation = iota
	opRead
	opRender
	// opAssemble is followed by an opPage for each of its pages.
	opAssemble
	opPage
	// opRelease gets no reply, so it can be sent while the child is busy.
	opRelease
)

type request struct {
	Op       operation
	File     pipeline.File
	Number   int
	Options  pipeline.ReadOptions
	DPI      float64
	Assembly pipeline.Assembly
	Page     page.Page
}

type reply struct {
	Count   int
	Page    page.Page
	Picture *image.Gray
	// Piece is a part of an assembled document's JSON. Another reply follows it.
	Piece []byte
	// Kind is empty for an error that is no fault.
	Kind  fault.Kind
	Error string
}

func failure(err error) *reply { return &reply{Kind: fault.KindOf(err), Error: err.Error()} }

func (r *reply) err() error {
	switch {
	case r.Kind != "":
		return &fault.Error{Kind: r.Kind, Message: r.Error}
	case r.Error != "":
		return errors.New(r.Error)
	}
	return nil
}
