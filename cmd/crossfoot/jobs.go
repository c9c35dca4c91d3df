package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/table"
)

type jobsCmd struct {
	List    jobsListCmd    `cmd:"" help:"List jobs, newest first."`
	Show    jobsShowCmd    `cmd:"" help:"Print jobs as JSON."`
	Batches jobsBatchesCmd `cmd:"" help:"Give the account of batches."`
	Export  jobsExportCmd  `cmd:"" help:"Write a batch's results, as a zip or combined."`
	Retry   jobsRetryCmd   `cmd:"" help:"Try failed or cancelled jobs, or their failed pages, again."`
	Rerun   jobsRerunCmd   `cmd:"" help:"Read the files of older jobs with this version, as new jobs."`
	Cancel  jobsCancelCmd  `cmd:"" help:"Stop jobs that are queued or running."`
	Delete  jobsDeleteCmd  `cmd:"" help:"Delete jobs with their files. Corrections stay unless asked for."`
	Reindex jobsReindexCmd `cmd:"" help:"Rebuild Redis from the store."`

	queueFlags
}

// with runs do on the open queue.
func (c *jobsCmd) with(ctx context.Context, do func(*jobs.Queue) error) error {
	q, err := c.open(ctx)
	if err != nil {
		return err
	}
	defer q.Close()
	return do(q)
}

// filterFlags pick jobs.
type filterFlags struct {
	State  string `group:"Filters" placeholder:"STATE" help:"queued, running, done, failed or cancelled."`
	Status string `group:"Filters" placeholder:"STATUS" help:"needs_review, unverified, reviewed, verified or no_tables."`
	Name   string `group:"Filters" placeholder:"TEXT" help:"A part of the file's name."`
	Batch  string `group:"Filters" placeholder:"NAME" help:"The name of a batch."`
	Since  string `group:"Filters" placeholder:"TIME" help:"Submitted at this time or later, such as 2026-03-31."`
	Before string `group:"Filters" placeholder:"TIME" help:"Submitted before this time."`
}

func (f filterFlags) filter() (jobs.Filter, error) {
	since, sinceErr := jobs.ParseTime(f.Since)
	before, beforeErr := jobs.ParseTime(f.Before)
	filter := jobs.Filter{State: jobs.State(f.State), Status: table.Status(f.Status), Name: f.Name, Batch: f.Batch, Since: since, Before: before}
	return filter, errors.Join(sinceErr, beforeErr)
}

// choiceFlags name the jobs that a command acts on.
type choiceFlags struct {
	IDs []string `arg:"" name:"id" optional:"" help:"Job ids, or their first characters."`
	All bool     `group:"Filters" help:"Take every job that this applies to."`

	filterFlags
}

// action does something to a job, and gives the id to print, if any.
type action func(q *jobs.Queue, id string) (string, error)

// each acts on the jobs that are named, or on those that pass the filters and that
// applies accepts. A job that refuses does not stop the others.
func (f *choiceFlags) each(ctx context.Context, group *jobsCmd, applies func(jobs.Job) bool, act action) error {
	if filtered := f.All || f.filterFlags != (filterFlags{}); filtered == (len(f.IDs) > 0) {
		return fault.New(fault.BadOption, "give job ids, or else --all or a filter such as --state")
	}
	return group.with(ctx, func(q *jobs.Queue) error {
		ids, err := f.choose(ctx, q, applies)
		if err != nil {
			return err
		}
		if len(ids) == 0 {
			say("no job is affected")
		}
		return actOn(ctx, q, ids, act)
	})
}

func (f *choiceFlags) choose(ctx context.Context, q *jobs.Queue, applies func(jobs.Job) bool) (ids []string, err error) {
	filter, err := f.filter()
	if len(f.IDs) > 0 || err != nil {
		return f.IDs, err
	}
	for job, err := range q.All(ctx, filter) {
		if err != nil {
			return nil, err
		}
		if applies(job) {
			ids = append(ids, job.ID)
		}
	}
	return ids, nil
}

func actOn(ctx context.Context, q *jobs.Queue, ids []string, act action) (status error) {
	for _, given := range ids {
		line, err := q.Resolve(ctx, given)
		if err == nil {
			line, err = act(q, line)
		}
		switch {
		case err == nil && line == "":
		case err == nil:
			fmt.Println(line)
		case jobs.Final(err):
			say("%s: %v", given, err)
			status = exitUnread
		default:
			return err
		}
	}
	return status
}

func idOf(job jobs.Job, err error) (string, error) { return job.ID, err }

type jobsRetryCmd struct{ choiceFlags }

func (c *jobsRetryCmd) Run(ctx context.Context, group *jobsCmd) error {
	// What a person cancelled is taken up again only if asked for by name or state.
	wanting := func(job jobs.Job) bool {
		return job.State == jobs.Failed || job.Summary != nil && len(job.Summary.FailedPages) > 0 || c.State == string(jobs.Cancelled)
	}
	return c.each(ctx, group, wanting, func(q *jobs.Queue, id string) (string, error) { return idOf(q.Retry(ctx, id)) })
}

type jobsRerunCmd struct{ choiceFlags }

func (c *jobsRerunCmd) Run(ctx context.Context, group *jobsCmd) error {
	priority := jobs.Bulk
	if len(c.IDs) > 0 {
		priority = jobs.PriorityAmong(len(c.IDs))
	}
	stale := func(job jobs.Job) bool {
		return job.Engine != pipeline.Engine && (job.State != jobs.Cancelled || c.State == string(jobs.Cancelled))
	}
	return c.each(ctx, group, stale, func(q *jobs.Queue, id string) (string, error) {
		job, err := q.Rerun(ctx, id, priority)
		if err == nil && job.ID == id {
			say("%s: the job is of this version already", id)
		}
		return job.ID, err
	})
}

type jobsCancelCmd struct{ choiceFlags }

func (c *jobsCancelCmd) Run(ctx context.Context, group *jobsCmd) error {
	unfinished := func(job jobs.Job) bool { return !job.State.Ended() }
	return c.each(ctx, group, unfinished, func(q *jobs.Queue, id string) (string, error) { return idOf(q.Cancel(ctx, id)) })
}

type jobsReindexCmd struct{}

func (c *jobsReindexCmd) Run(ctx context.Context, group *jobsCmd) error {
	return group.with(ctx, func(q *jobs.Queue) error {
		survey, err := q.Reindex(ctx)
		if err != nil {
			return err
		}
		say("%s listed, %d of them unfinished and queued", plaintext.Count(survey.Jobs, "job"), survey.Unfinished)
		for _, damage := range survey.Damaged {
			say("%v", damage)
			err = exitUnread
		}
		return err
	})
}
