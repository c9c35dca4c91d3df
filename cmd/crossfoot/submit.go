package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"time"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/pipeline/batch"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/source/limit"
)

// submitters hides the waits for a disk to sync or a bucket to answer.
const submitters = 8

type submitCmd struct {
	Paths    []string      `arg:"" name:"file-or-folder" help:"PDFs and pictures, folders of them, or - for standard input."`
	Wait     bool          `group:"Queue" help:"Wait for the results and write them as extract does. --out implies it."`
	Batch    string        `group:"Queue" placeholder:"NAME" help:"Put the files in this batch."`
	Priority string        `group:"Queue" default:"auto" enum:"auto,urgent,bulk" help:"auto, urgent or bulk. auto is urgent for up to 20 documents of up to 10 pages."`
	Patience time.Duration `group:"Queue" default:"5m" help:"How long to wait out an outage of Redis or the store."`

	queueFlags
	extractFlags
}

// ticket is what came of submitting one input.
type ticket struct {
	in  batch.Input
	id  string
	err error
}

func (c *submitCmd) Run(ctx context.Context) error {
	s, err := c.resolve()
	if err = cmp.Or(err, jobs.CheckBatch(c.Batch)); err != nil {
		return err
	}
	wait := c.Wait || s.Out != ""
	if !wait && (s.Combine || s.Resume) {
		return fault.New(fault.BadOption, "--combine and --resume shape the results, so they need --wait")
	}
	q, err := c.open(ctx)
	if err != nil {
		return err
	}
	defer q.Close()
	c.advise(q, s)
	inputs, passed := batch.Find(c.Paths, s.AsOne)
	for _, file := range passed {
		if err := c.skip(ctx, q, file.Name, file.Why); err != nil {
			return err
		}
	}
	if wait {
		return c.submitAndWait(ctx, q, s, inputs, passed)
	}
	if !s.Quiet {
		sayPassed(passed)
	}
	return c.report(c.submitAll(ctx, q, s, inputs, true))
}

func (c *submitCmd) skip(ctx context.Context, q *jobs.Queue, name, why string) error {
	return c.persist(ctx, func() error { return q.Skip(ctx, c.Batch, jobs.Skip{Name: name, Why: why}) })
}

func sayPassed(passed []batch.Passed) {
	for _, file := range passed {
		say("%s: skipped: %s", file.Label, file.Why)
	}
	if len(passed) > 1 {
		say("%s skipped", plaintext.Count(len(passed), "file"))
	}
}

// advise tells what would otherwise be a silent surprise.
func (c *submitCmd) advise(q *jobs.Queue, s settings) {
	if s.Quiet {
		return
	}
	if len(s.Passwords) > 0 {
		say("passwords are not sent through the queue; a locked PDF is tried with the workers' own --password-file")
	}
	if s.Limits != (limit.Limits{FileMB: s.Limits.FileMB}) {
		say("of the limits, submit applies --max-file-mb only; give the others to the workers")
	}
	if workers, err := q.Workers(); err == nil && workers == 0 {
		say("no worker of version %s is running yet; the jobs wait for one", q.Engine)
	}
}

// submitAll keeps the inputs' order, and stops at an outage that outlasts patience.
func (c *submitCmd) submitAll(ctx context.Context, q *jobs.Queue, s settings, inputs []batch.Input, printIDs bool) ([]ticket, error) {
	model := s.submission()
	model.Batch = c.Batch
	if model.Priority = jobs.Priority(c.Priority); model.Priority == jobs.Auto {
		model.Priority = jobs.PriorityAmong(len(inputs))
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	pending := make(chan chan ticket, submitters-1)
	go func() {
		defer close(pending)
		for i := 0; i < len(inputs) && ctx.Err() == nil; i++ {
			done := make(chan ticket, 1)
			pending <- done
			go func() { done <- c.submit(ctx, stop, q, model, inputs[i]) }()
		}
	}()
	var tickets []ticket
	for done := range pending {
		t := <-done
		tickets = append(tickets, t)
		if t.err == nil && printIDs {
			t.print()
		}
	}
	return tickets, context.Cause(ctx)
}

func (c *submitCmd) submit(ctx context.Context, stop func(error), q *jobs.Queue, s jobs.Submission, in batch.Input) ticket {
	paths, remove, err := in.Spool(ctx, s.Limits)
	if err != nil {
		return ticket{in: in, err: cmp.Or(c.skip(ctx, q, in.Name, err.Error()), err)}
	}
	defer remove()
	s.Name, s.Paths = in.Name, paths
	var job jobs.Job
	err = c.persist(ctx, func() (err error) { job, err = q.Submit(ctx, s); return err })
	if err != nil && !jobs.Final(err) {
		stop(fmt.Errorf("%w; run the same command again, which repeats no work", err))
	}
	return ticket{in, job.ID, err}
}

func (c *submitCmd) persist(ctx context.Context, try func() error) error {
	return jobs.Persist(ctx, c.Patience, func(err error) { say("%v; trying again for %v", err, c.Patience) }, try)
}

func (t ticket) print() {
	if isTerminal(os.Stdout) {
		fmt.Println(t.id + "  " + plaintext.Line(t.in.Label))
	} else {
		fmt.Println(t.id)
	}
}

// report ends a submit that does not wait.
func (c *submitCmd) report(tickets []ticket, stopped error) error {
	var status error
	for _, t := range tickets {
		if t.err != nil && (stopped == nil || jobs.Final(t.err)) {
			say("%s: %v", t.in.Label, t.err)
			status = exitUnread
		}
	}
	return cmp.Or(stopped, status)
}

// say tells the user something. It may quote a name that holds escape codes.
func say(format string, args ...any) {
	fmt.Fprintln(os.Stderr, plaintext.Line("crossfoot: "+fmt.Sprintf(format, args...)))
}
