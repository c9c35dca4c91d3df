package main

import (
	"context"
	"os"
	"slices"

	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/pipeline/batch"
	"github.com/crossfoot/crossfoot/internal/queue/inputs"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/table"
)

func (c *submitCmd) submitAndWait(ctx context.Context, q *jobs.Queue, s settings, found []batch.Input, passed []batch.Passed) error {
	out, err := s.output(len(found), func(plan *batch.Plan) error {
		// Results come corrected, but --resume must still see new corrections.
		amendFrom(review.NewLog(q.Store), plan)
		plan.Amend = nil
		return nil
	})
	if err != nil {
		return err
	}
	out.PassOver(passed)
	found = slices.DeleteFunc(found, func(in batch.Input) bool {
		return in.Err == nil && !slices.ContainsFunc(in.Paths, isNoFile) && out.Skip(ctx, in, s.reading().Files(in.Paths...))
	})
	// Where standard output takes the results, it takes no ids.
	tickets, err := c.submitAll(ctx, q, s, found, s.Out != "")
	if err == nil {
		err = c.collect(ctx, q, s, tickets, out)
	}
	return finish(ctx, out, err)
}

// isNoFile is true of a pipe, which looking at would use up.
func isNoFile(path string) bool {
	info, err := os.Stat(path)
	return err != nil || !info.Mode().IsRegular()
}

// collect waits for each job in turn, and puts its result as extract would.
func (c *submitCmd) collect(ctx context.Context, q *jobs.Queue, s settings, tickets []ticket, out *batch.Output) error {
	pictures, done, err := picturesFrom(q, s.Format, s)
	if err != nil {
		return err
	}
	defer done()
	for _, t := range tickets {
		if t.err != nil {
			out.Fail(t.in, t.err)
			continue
		}
		record, doc, err := c.await(ctx, q, t.id, out.Meter())
		if jobs.Final(err) {
			out.Fail(t.in, err)
			continue
		}
		if err == nil {
			err = out.Put(ctx, t.in, doc, pictures(record))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// picturesFrom draws the pages of a queue's jobs, if the format shows any. Call done after use.
func picturesFrom(q *jobs.Queue, format export.Format, s settings) (pictures func(*jobs.Record) export.Pictures, done func(), err error) {
	if format != export.Report {
		return func(*jobs.Record) export.Pictures { return nil }, func() {}, nil
	}
	reader := newReader(s.Jobs)
	files, err := inputs.New(q, reader, pipeline.File{Passwords: s.Passwords, Limits: s.Limits})
	if err != nil {
		reader.Close()
		return nil, nil, err
	}
	return files.Pictures, func() { files.Close(); reader.Close() }, nil
}

// await gives a job's corrected result.
func (c *submitCmd) await(ctx context.Context, q *jobs.Queue, id string, meter func(read, pages int)) (record *jobs.Record, doc table.Document, err error) {
	see := func(job jobs.Job) { meter(job.PagesRead, job.Pages) }
	err = c.persist(ctx, func() (err error) { record, doc, err = q.Await(ctx, id, see); return err })
	return record, doc, err
}
