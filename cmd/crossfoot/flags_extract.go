package main

import (
	"cmp"
	"context"
	"os"

	"golang.org/x/term"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/pipeline/batch"
	"github.com/crossfoot/crossfoot/internal/pipeline/profile"
)

// extractFlags are the flags that extract and submit share.
type extractFlags struct {
	Format string `short:"f" group:"Output" placeholder:"NAME" help:"table, json, csv, long, xlsx, html, md, records or report (default: table on a terminal, else json)."`
	Out    string `short:"o" group:"Output" placeholder:"DIR" help:"Write DIR/NAME.EXT for each document rather than to standard output."`
	shapeFlags

	AsOne   *bool `group:"Batches" help:"Read each folder of page images, in natural order, as one document."`
	Combine *bool `group:"Batches" help:"Append the like tables of all files into one, and check that statements follow on."`
	Resume  *bool `group:"Batches" help:"Skip the files whose result is in --out already."`
	Quiet   *bool `short:"q" group:"Batches" help:"Print errors only: no progress, remarks or summary."`

	readFlags
}

// shapeFlags say what is written of a result.
type shapeFlags struct {
	Table         string   `group:"Output" placeholder:"1,3|last|largest" help:"Write only these tables of each document."`
	Set           []string `group:"Output" sep:"none" placeholder:"KEY=VALUE" help:"Add a key to each sealed record. May be repeated."`
	AsPrinted     *bool    `group:"Output" help:"Write figures and dates as printed rather than as plain values."`
	DataOnly      *bool    `group:"Output" help:"Leave out section, subtotal, total and carried rows."`
	SourceColumns *bool    `group:"Output" help:"Add each row's file and page."`
	FlagsColumn   *bool    `group:"Output" help:"Add a column that names each row's flagged cells."`
	Delimiter     string   `group:"Output" placeholder:"CHAR|tab" help:"Part CSV fields with this rather than a comma."`
	BOM           *bool    `name:"bom" group:"Output" help:"Begin CSV with a byte-order mark, for Excel."`
}

// resolve lays all flags over the profile. Its errors are wrong usage.
func (f *extractFlags) resolve() (settings, error) {
	s, err := f.readFlags.resolve()
	if err != nil {
		return s, err
	}
	s.Out = cmp.Or(f.Out, s.Out)
	override(&s.AsOne, f.AsOne)
	override(&s.Combine, f.Combine)
	override(&s.Resume, f.Resume)
	override(&s.Quiet, f.Quiet)
	if f.Format != "" {
		if s.Format, err = export.ParseFormat(f.Format); err != nil {
			return s, err
		}
	}
	if s.Format == "" && s.Out == "" && isTerminal(os.Stdout) {
		s.Format = export.Table
	}
	s.Format = cmp.Or(s.Format, export.JSON)
	return s, cmp.Or(f.overExport(&s.Export), s.Export.Validate(s.Format))
}

func (f *shapeFlags) overExport(o *export.Options) (err error) {
	o.Delimiter = cmp.Or(f.Delimiter, o.Delimiter)
	override(&o.AsPrinted, f.AsPrinted)
	override(&o.DataOnly, f.DataOnly)
	override(&o.SourceColumns, f.SourceColumns)
	override(&o.FlagsColumn, f.FlagsColumn)
	override(&o.BOM, f.BOM)
	for _, pair := range f.Set {
		key, value, err := profile.SplitSet(pair)
		if err != nil {
			return fault.New(fault.BadOption, "--set: %v", err)
		}
		put(&o.Set, key, value)
	}
	if f.Table != "" {
		if o.Tables, err = profile.ParseChoice(f.Table); err != nil {
			return fault.New(fault.BadOption, "--table: %v", err)
		}
	}
	return nil
}

// output prepares to deliver that many documents, by a plan that each of changes
// may add to. End it with [finish].
func (s settings) output(inputs int, changes ...func(*batch.Plan) error) (*batch.Output, error) {
	if s.Format == export.XLSX && s.Out == "" && isTerminal(os.Stdout) {
		return nil, fault.New(fault.BadOption, "a workbook cannot be shown on a terminal; give --out DIR, or redirect the output to a file")
	}
	plan := batch.Plan{
		Format: s.Format, Export: s.Export, Options: s.Options,
		Dir: s.Out, Stdout: os.Stdout, Stderr: os.Stderr,
		Combine: s.Combine, Resume: s.Resume, Quiet: s.Quiet, Progress: isTerminal(os.Stderr),
	}
	for _, change := range changes {
		if err := change(&plan); err != nil {
			return nil, err
		}
	}
	return batch.NewOutput(plan, inputs)
}

// finish closes the output and picks the exit status. runErr is what stopped the
// run early, if anything did.
func finish(ctx context.Context, out *batch.Output, runErr error) error {
	switch tally, err := out.Close(ctx, runErr); {
	case err != nil:
		return err
	case tally.FilesFailed+tally.PagesFailed > 0:
		return exitUnread
	case tally.FilesToReview+tally.Breaks > 0:
		return exitNeedsReview
	case tally.Tables() == 0:
		return exitNoTables
	}
	return nil
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
