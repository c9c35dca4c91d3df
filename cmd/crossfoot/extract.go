package main

import (
	"context"

	"github.com/crossfoot/crossfoot/internal/pipeline/batch"
)

type extractCmd struct {
	Paths []string `arg:"" name:"file-or-folder" help:"PDFs and pictures, folders of them, or - for standard input."`

	extractFlags
	correctionFlags
	NoCorrections bool `group:"Corrections" help:"Give the machine's reading, without corrections."`
}

func (c *extractCmd) Run(ctx context.Context) error {
	s, err := c.resolve()
	if err != nil {
		return err
	}
	inputs, passed := batch.Find(c.Paths, s.AsOne)
	out, err := s.output(len(inputs), c.correct)
	if err != nil {
		return err
	}
	out.PassOver(passed)
	reader := newReader(s.Jobs)
	defer reader.Close()
	return finish(ctx, out, batch.Run(ctx, reader, inputs, s.reading(), out))
}

func (c *extractCmd) correct(plan *batch.Plan) error {
	if c.NoCorrections {
		return nil
	}
	return c.amend(plan)
}
