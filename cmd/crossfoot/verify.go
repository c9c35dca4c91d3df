package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/records"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/pipeline/batch"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/internal/source/limit"
)

type verifyCmd struct {
	Files  []string `arg:"" name:"records.json" help:"Files written by extract --format records, or - for standard input."`
	Seal   string   `placeholder:"HEX" help:"The seal that was noted down, or its first 12 digits or more."`
	Source string   `placeholder:"FILE" help:"The document that the records should have come from."`
}

// shortestSeal is the least of a seal that is too long to match by chance.
const shortestSeal = 12

func (c *verifyCmd) Run(ctx context.Context) error {
	if c.Seal = strings.ToLower(strings.TrimSpace(c.Seal)); c.Seal != "" && len(c.Seal) < shortestSeal {
		return fault.New(fault.BadOption, "--seal has %d digits; give at least %d", len(c.Seal), shortestSeal)
	}
	var source string
	if c.Source != "" {
		var err error
		if source, err = pipeline.Hash(pipeline.File{Path: c.Source}); err != nil {
			return fmt.Errorf("%s: %w", c.Source, err)
		}
	}
	var status error
	for _, path := range c.Files {
		if err := c.verify(ctx, path, source); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			fmt.Fprintln(os.Stderr, plaintext.Line(fmt.Sprintf("crossfoot: %s: %v", path, err)))
			status = exitUnread
		}
	}
	return status
}

func (c *verifyCmd) verify(ctx context.Context, path, source string) error {
	verdicts, err := readVerdicts(ctx, path)
	for _, v := range verdicts {
		switch {
		case !v.Intact():
			return fmt.Errorf("the seal is broken: the file says %s, and its records give %s", v.Stated, v.Computed)
		case !strings.HasPrefix(v.Computed, c.Seal):
			return fmt.Errorf("these are other records: their seal is %s, not %s", v.Computed, c.Seal)
		case source != "" && !strings.EqualFold(source, v.Source):
			return fmt.Errorf("the records name another source than %s: its hash is %s, not %s", c.Source, source, v.Source)
		}
		fmt.Printf("%s: %s, seal %s is intact\n", plaintext.Line(path), plaintext.Count(v.Records, "record"), v.Computed)
	}
	return err
}

func readVerdicts(ctx context.Context, path string) ([]records.Verdict, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, errors.New("it is a folder; name the records files in it")
	}
	paths, remove, err := batch.Input{Paths: []string{path}}.Spool(ctx, limit.Limits{})
	if err != nil {
		return nil, err
	}
	defer remove()
	file, err := os.Open(paths[0])
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("there is no such file; check the name")
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	return records.Verify(file)
}
