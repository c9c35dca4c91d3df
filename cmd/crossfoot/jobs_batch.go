package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"text/tabwriter"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/output/bundle"
	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/review"
)

type jobsBatchesCmd struct {
	Batch string `arg:"" optional:"" help:"One batch, whose skipped files are named too."`
	JSON  bool   `name:"json" help:"Print a line of JSON for each batch."`
}

func (c *jobsBatchesCmd) Run(ctx context.Context, group *jobsCmd) error {
	return group.with(ctx, func(q *jobs.Queue) error {
		if c.Batch == "" {
			accounts, err := q.Batches(ctx)
			if err != nil {
				return err
			}
			return c.print(accounts...)
		}
		account, err := q.Account(ctx, c.Batch)
		if err != nil {
			return err
		}
		skips, err := q.Skipped(ctx, c.Batch)
		for _, skip := range skips {
			say("%s: skipped: %s", skip.Name, skip.Why)
		}
		return cmp.Or(err, c.print(account))
	})
}

func (c *jobsBatchesCmd) print(accounts ...review.Account) error {
	if c.JSON {
		return printJSONLines(accounts)
	}
	columns := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, "FOUND\tSKIPPED\tCOPIES\tUNFINISHED\tFAILED\tCANCELLED\tTO REVIEW\tUNVERIFIED\tREVIEWED\tVERIFIED\tNO TABLES\tDELIVERED\tBATCH")
	for _, a := range accounts {
		for _, count := range []int{a.Found, a.Skipped, a.Copies, a.Queued + a.Running, a.Failed, a.Cancelled, a.ToReview, a.Unverified, a.Reviewed, a.Verified, a.NoTables, a.Delivered} {
			fmt.Fprint(columns, count, "\t")
		}
		fmt.Fprintln(columns, plaintext.Line(a.Batch))
	}
	return columns.Flush()
}

type jobsExportCmd struct {
	Batch   string `arg:"" help:"The name of the batch."`
	Format  string `short:"f" group:"Output" default:"json" placeholder:"NAME" help:"table, json, csv, long, xlsx, html, md, records or report (default: json)."`
	Out     string `short:"o" group:"Output" env:"-" placeholder:"FILE" help:"Write this file rather than to standard output."`
	Combine bool   `group:"Output" help:"Write one combined result rather than a zip."`

	shapeFlags
}

func (c *jobsExportCmd) Run(ctx context.Context, group *jobsCmd) (err error) {
	opts := jobs.Bundling{Combine: c.Combine, Override: c.overExport}
	if opts.Format, err = export.ParseFormat(c.Format); err != nil {
		return err
	}
	if c.Batch == "" {
		return fault.New(fault.BadOption, "the name of the batch is empty; see crossfoot jobs batches")
	}
	if c.Out == "" && isTerminal(os.Stdout) && (!c.Combine || opts.Format == export.XLSX) {
		return fault.New(fault.BadOption, "a zip or a workbook cannot be shown on a terminal; give --out FILE")
	}
	if info, err := os.Stat(c.Out); err == nil && info.IsDir() {
		return fault.New(fault.BadOption, "--out %s is a folder; name the file to write", c.Out)
	}
	return group.with(ctx, func(q *jobs.Queue) error {
		pictures, done, err := picturesFrom(q, opts.Format, settings{})
		if err != nil {
			return err
		}
		defer done()
		opts.Pictures = pictures
		results, err := q.Bundle(ctx, c.Batch, opts)
		if err != nil {
			return err
		}
		outcome, err := c.write(ctx, results)
		return reportExport(outcome, err)
	})
}

func (c *jobsExportCmd) write(ctx context.Context, results *bundle.Bundle) (bundle.Outcome, error) {
	if c.Out == "" {
		return results.Write(ctx, os.Stdout)
	}
	draft, err := export.Draft(c.Out)
	if err != nil {
		return bundle.Outcome{}, err
	}
	defer func() { _ = draft.Cleanup() }() // At worst a hidden file is left.
	outcome, err := results.Write(ctx, draft)
	if err == nil {
		err = draft.CloseAtomicallyReplace()
	}
	return outcome, err
}

// reportExport ends with the statuses of extract.
func reportExport(o bundle.Outcome, err error) error {
	for _, line := range slices.Concat(o.Missing, o.Breaks) {
		say("%s", line)
	}
	if errors.As(err, new(*export.Refusal)) {
		say("%v", err)
		return exitNeedsReview
	} else if err != nil {
		return err
	}
	say("%s, %d to review; %s without a result, %s failed", plaintext.Count(o.Results, "result"), o.ToReview, plaintext.Count(len(o.Missing), "file"), plaintext.Count(o.PagesFailed, "page"))
	switch {
	case len(o.Missing)+o.PagesFailed > 0:
		return exitUnread
	case o.ToReview+len(o.Breaks) > 0:
		return exitNeedsReview
	}
	return nil
}
