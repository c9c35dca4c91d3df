package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/pipeline/batch"
	"github.com/crossfoot/crossfoot/internal/pipeline/profile"
	"github.com/crossfoot/crossfoot/table"
)

type profileCmd struct {
	File string `arg:"" help:"A PDF or a picture."`
	Page int    `default:"1" help:"The page to learn from. For facing pages, give --pages."`
	Out  string `short:"o" env:"CROSSFOOT_PROFILE_OUT" placeholder:"P.yaml" help:"Where to write the profile, if not to standard output."`

	readFlags
	correctionFlags
}

func (c *profileCmd) Run(ctx context.Context) error {
	if c.Page < 1 {
		return fault.New(fault.BadOption, "--page is %d; pages count from 1", c.Page)
	}
	if _, err := os.Lstat(c.Out); err == nil {
		return fault.New(fault.BadOption, "%s is there already, and may have been edited; remove it, or give another name", c.Out)
	}
	c.Pages = cmp.Or(c.Pages, strconv.Itoa(c.Page))
	s, err := c.resolve()
	if err != nil {
		return err
	}
	doc, err := c.read(ctx, s)
	var text []byte
	if err == nil {
		text, err = profile.Teach(&doc, s.Profile)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	if c.Out != "" {
		return export.WriteFile(c.Out, text)
	}
	_, err = os.Stdout.Write(text)
	return err
}

// read gives the page's tables with people's corrections.
func (c *profileCmd) read(ctx context.Context, s settings) (doc table.Document, err error) {
	plan := batch.Plan{Options: s.Options}
	if err := c.amend(&plan); err != nil {
		return doc, err
	}
	reader := newReader(s.Jobs)
	defer reader.Close()
	src, err := pipeline.Open(ctx, reader, s.reading().Files(c.File)[0])
	if err != nil {
		return doc, err
	}
	numbers, err := s.Options.SelectPages(src.Pages())
	if err != nil {
		return doc, err
	}
	pages, err := pipeline.Read(ctx, reader, src, numbers, s.Options, s.Jobs, nil)
	if err != nil {
		return doc, err
	}
	if doc, err = pipeline.Assemble(pages, src.SHA256, s.Options); err != nil {
		return doc, err
	}
	for _, p := range doc.Pages {
		if p.Error != "" {
			return doc, fmt.Errorf("page %d: %s", p.Page, p.Error)
		}
	}
	if doc.File = filepath.Base(c.File); plan.Amend == nil {
		return doc, nil
	}
	return plan.Amend(ctx, doc)
}
