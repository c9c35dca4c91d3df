package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"text/tabwriter"
	"time"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
)

type jobsListCmd struct {
	Limit *int `placeholder:"N" help:"List this many at most; 0 is all (default: 50 on a terminal, else all)."`
	JSON  bool `name:"json" help:"Print a line of JSON for each job."`

	filterFlags
}

func (c *jobsListCmd) Run(ctx context.Context, group *jobsCmd) error {
	filter, err := c.filter()
	if err != nil {
		return err
	}
	limit := 0
	if c.Limit != nil {
		limit = *c.Limit
	} else if isTerminal(os.Stdout) {
		limit = 50
	}
	if limit < 0 {
		return fault.New(fault.BadOption, "--limit cannot be negative")
	}
	return group.with(ctx, func(q *jobs.Queue) error {
		page, err := q.List(ctx, filter, limit)
		if err != nil {
			return err
		}
		if err := c.print(page.Jobs); err != nil {
			return err
		}
		if page.Next != "" {
			say("there are more; see them all with --limit 0")
		}
		return nil
	})
}

func (c *jobsListCmd) print(listed []jobs.Job) error {
	if c.JSON {
		return printJSONLines(listed)
	}
	out := bufio.NewWriter(os.Stdout)
	columns := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, "ID\tSTATE\tPAGES\tSTATUS\tSUBMITTED\tNAME")
	for _, job := range listed {
		fmt.Fprintf(columns, "%s\t%s\t%d/%d\t%s\t%s\t%s\n", job.ID, job.State, job.PagesRead, job.Pages,
			cmp.Or(string(job.Status()), "-"), job.Created.Local().Format(time.DateTime), plaintext.Line(job.Names[0]+remark(job)))
	}
	return cmp.Or(columns.Flush(), out.Flush())
}

func printJSONLines[T any](items []T) error {
	out := bufio.NewWriter(os.Stdout)
	for _, item := range items {
		_ = json.NewEncoder(out).Encode(item) // Flush reports a failed write.
	}
	return out.Flush()
}

// remark says what is wrong with a job, if anything is.
func remark(job jobs.Job) string {
	switch {
	case job.Error != "":
		return ": " + job.Error
	case job.Summary != nil && len(job.Summary.FailedPages) > 0:
		return ": " + plaintext.Count(len(job.Summary.FailedPages), "page") + " failed"
	case !job.State.Ended() && job.Engine != pipeline.Engine:
		return ": needs a worker of version " + job.Engine + ", or jobs rerun"
	}
	return ""
}

type jobsShowCmd struct {
	IDs []string `arg:"" name:"id" help:"Job ids, or their first characters."`
}

func (c *jobsShowCmd) Run(ctx context.Context, group *jobsCmd) error {
	return group.with(ctx, func(q *jobs.Queue) error {
		return actOn(ctx, q, c.IDs, func(q *jobs.Queue, id string) (string, error) {
			job, err := q.Get(ctx, id)
			if err != nil {
				return "", err
			}
			text, err := json.MarshalIndent(job, "", "  ")
			return string(text), err
		})
	})
}
