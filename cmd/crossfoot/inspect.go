package main

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"os"

	"github.com/crossfoot/crossfoot/geometry"
	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/output/inspect"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/page"
)

type inspectCmd struct {
	File   string   `arg:"" help:"A PDF or a picture."`
	Page   int      `default:"1" help:"The page to draw."`
	Out    string   `short:"o" env:"CROSSFOOT_INSPECT_OUT" placeholder:"P.png" help:"Where to write the picture. Without it, only the counts are printed."`
	DPI    float64  `name:"dpi" default:"150" help:"The picture's resolution."`
	Layers []string `enum:"words,rules,fills,drawings,tags,cells,aside" placeholder:"LAYER" help:"Draw only these of words, rules, fills, drawings, tags, cells and aside."`

	readFlags
}

func (c *inspectCmd) Run(ctx context.Context) error {
	s, err := c.resolve()
	if err != nil {
		return err
	}
	if c.DPI < 10 || c.DPI > 1200 {
		return fault.New(fault.BadOption, "--dpi is %g; give 10 to 1200", c.DPI)
	}
	if err := c.draw(ctx, s); err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	return nil
}

func (c *inspectCmd) draw(ctx context.Context, s settings) error {
	reader, file := newReader(1), s.reading().Files(c.File)[0]
	defer reader.Close()
	src, err := pipeline.Open(ctx, reader, file)
	if err != nil {
		return err
	}
	p, err := pipeline.ReadPage(ctx, reader, src, c.Page, s.Options)
	if err != nil {
		return err
	}
	doc, err := pipeline.Assemble([]page.Page{p}, src.SHA256, s.Options)
	if err != nil {
		return err
	}
	if failed := doc.Pages[0].Error; failed != "" {
		return fmt.Errorf("page %d: %s", c.Page, failed)
	}
	asides := geometry.SetAside(p, s.Options.Geometry)
	fmt.Fprint(os.Stdout, inspect.Counts(&p, &doc, asides))
	if c.Out == "" {
		return nil
	}
	picture, err := reader.Render(ctx, file, c.Page, c.DPI)
	if err != nil {
		return err
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, inspect.Draw(picture, &p, &doc, asides, c.Layers)); err != nil {
		return err
	}
	return export.WriteFile(c.Out, encoded.Bytes())
}
