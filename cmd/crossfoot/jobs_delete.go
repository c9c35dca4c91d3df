package main

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"time"

	"github.com/alecthomas/kong"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
)

type jobsDeleteCmd struct {
	OlderThan       *age `group:"Filters" placeholder:"30d" help:"Delivered, and neither ended, submitted nor corrected within this time."`
	WithCorrections bool `env:"-" help:"Delete a file's corrections with its last job. In place of an id, give a file's SHA-256 for corrections that have no job."`
	DryRun          bool `help:"Say what would go, and delete nothing."`

	choiceFlags
}

var fileHash = regexp.MustCompile(`^[0-9a-f]{64}$`)

func (c *jobsDeleteCmd) Run(ctx context.Context, group *jobsCmd, line *kong.Context) error {
	// A variable that was set for the sake of list must not turn a forgotten id into a purge.
	typed := slices.ContainsFunc(line.Path, func(p *kong.Path) bool { return p.Flag != nil && p.Flag.Tag.Group == "Filters" })
	if !typed && len(c.IDs) == 0 {
		return fault.New(fault.BadOption, "give job ids, or else --all or a filter such as --older-than; variables alone delete nothing")
	}
	how := jobs.Removal{Corrections: c.WithCorrections, DryRun: c.DryRun, Gone: map[string]bool{}}
	if c.OlderThan != nil {
		c.All, how.IdleSince = true, time.Now().Add(-time.Duration(*c.OlderThan))
	}
	old := func(job jobs.Job) bool {
		return c.OlderThan == nil || job.State.Ended() && !job.Ended.After(how.IdleSince)
	}
	return c.each(ctx, group, old, func(q *jobs.Queue, id string) (string, error) {
		if fileHash.MatchString(id) {
			return id, c.deleteCorrections(ctx, q, id)
		}
		loss, err := q.Remove(ctx, id, how)
		if errors.Is(err, jobs.ErrActive) {
			say("%s: kept: %v", id, err)
			return "", nil
		} else if err == nil {
			how.Gone[id] = true
			say("%s: %s %s", loss.Job.Names[0], c.verb(), describeLoss(loss, c.WithCorrections))
		}
		return id, err
	})
}

func (c *jobsDeleteCmd) verb() string {
	if c.DryRun {
		return "would delete"
	}
	return "deleted"
}

func (c *jobsDeleteCmd) deleteCorrections(ctx context.Context, q *jobs.Queue, hash string) error {
	if !c.WithCorrections {
		return jobs.StateError("that is a file's hash; add --with-corrections to delete its corrections")
	}
	count, err := q.DeleteCorrections(ctx, hash, c.DryRun)
	if err == nil {
		say("%s %s", c.verb(), plaintext.Count(count, "correction"))
	}
	return err
}

func describeLoss(loss jobs.Loss, asked bool) string {
	text := "the job, " + plaintext.Count(loss.Job.PagesRead, "page")
	if loss.Job.State == jobs.Done {
		text += ", the result"
	}
	if loss.Files > 0 {
		text += ", " + plaintext.Count(loss.Files, "submitted file")
	}
	kept := "; keeping " + plaintext.Count(loss.CorrectionsKept, "correction")
	switch {
	case loss.Corrections > 0:
		return text + ", " + plaintext.Count(loss.Corrections, "correction")
	case loss.CorrectionsKept == 0:
		return text
	case asked:
		return text + kept + " for another job of the file"
	}
	return text + kept + " of file " + loss.Job.SHA256
}
