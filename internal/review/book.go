package review

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/table"
)

// maxText is the most characters that a person may type into a cell.
const maxText = 10_000

// Book is one document open for review. It is safe for concurrent use, also
// beside other books on the same log. The results that it gives never change.
type Book struct {
	log     *Log
	machine table.Document
	opts    pipeline.Options

	mu      sync.Mutex
	current Result
}

// Open starts the review of the machine's result.
func (l *Log) Open(machine table.Document, opts pipeline.Options) *Book {
	return &Book{log: l, machine: machine, opts: opts, current: Result{Document: machine}}
}

// Result gives the document with all that is in the log by now.
func (b *Book) Result(ctx context.Context) (Result, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	err := b.catchUp(ctx)
	return b.current, err
}

func (b *Book) catchUp(ctx context.Context) error {
	known := b.current.Entries
	entries, err := b.log.refresh(ctx, b.machine.SHA256, known)
	if err == nil && !slices.EqualFunc(known, entries, func(x, y Entry) bool { return sameEntry(&x, &y) }) {
		b.current = Apply(b.machine, entries, b.opts)
	}
	return err
}

// Record adds an entry made by someone who had seen the log up to the number
// seen. The entry is the last of the result's. It is refused with a [Conflict] or
// a [Misfit], and then the result is the current one.
func (b *Book) Record(ctx context.Context, e Entry, seen int) (Result, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for {
		if err := b.catchUp(ctx); err != nil {
			return b.current, err
		}
		if err := b.admit(&e, seen); err != nil {
			return b.current, err
		}
		e.Version, e.Seq, e.At = Version, b.current.Seen()+1, time.Now().UTC().Format(time.RFC3339)
		e.Reading = readingOf(&b.machine, b.opts).name
		next := Apply(b.machine, slices.Concat(b.current.Entries, []Entry{e}), b.opts)
		if i := slices.IndexFunc(next.Document.Unplaced, func(u table.Unplaced) bool { return u.Seq == e.Seq }); i >= 0 {
			return b.current, Misfit(next.Document.Unplaced[i].Reason)
		}
		if slices.Contains(next.Elsewhere, e.Seq) {
			return b.current, Misfit("That lies outside the area that this job reads.")
		}
		if isSlip(next.Document, e) {
			return b.current, Misfit("It does not read as a figure, so no check would take it in. If it is right, enter it once more.")
		}
		err := b.log.append(ctx, b.machine.SHA256, e)
		if err == nil {
			b.current = next
		}
		if !errors.Is(err, fs.ErrExist) {
			return b.current, err
		}
	}
}

// admit checks an entry against the current document, and completes it.
func (b *Book) admit(e *Entry, seen int) error {
	if strings.TrimSpace(e.By) == "" {
		return Misfit("Give your name first: every correction says who made it.")
	}
	if utf8.RuneCountInString(e.New) > maxText {
		return Misfit(fmt.Sprintf("A cell holds at most %d characters.", maxText))
	}
	// The draft is only read from, so it may share the current document.
	d := &draft{Document: b.current.Document}
	if e.Action == Undo || e.Action == Withdraw {
		if err := b.completeUndo(e); err != nil {
			return err
		}
	} else if !slices.ContainsFunc(d.Pages, func(p table.Page) bool { return p.Page == e.Page }) {
		return Misfit("The document has no such page.")
	}
	unseen, _ := slices.BinarySearchFunc(b.current.Entries, seen+1, func(e Entry, seq int) int { return e.Seq - seq })
	if err := conflict(*e, b.current.Entries[unseen:]); err != nil {
		return err
	}
	return d.complete(e)
}

// completeUndo never takes back what this reading does not show: it may be in use
// in another. An entry that fits nowhere here is withdrawn from here alone.
func (b *Book) completeUndo(e *Entry) error {
	if i := slices.IndexFunc(b.current.Document.Unplaced, func(u table.Unplaced) bool { return u.Seq == e.Undoes }); i >= 0 {
		misfit := b.current.Document.Unplaced[i]
		e.Action, e.Place = Withdraw, Place{Page: misfit.Page, BBox: misfit.BBox}
		return nil
	}
	target := find(b.current.Entries, e.Undoes)
	switch {
	case target == nil || e.Action == Withdraw || undone(b.current.Entries)[e.Undoes]:
		return Misfit("There is nothing left of that change to undo.")
	case slices.Contains(b.current.Elsewhere, e.Undoes):
		return Misfit("That change has no part in this reading of the file. Undo it where it shows.")
	}
	e.Place, e.Old, e.New = target.Place, target.New, target.Old
	return nil
}

// complete adds what a later replay needs to tell whether the entry still fits.
func (d *draft) complete(e *Entry) error {
	e.Beside = nil
	switch e.Action {
	case SetText:
		e.New = tidy(e.New)
	case MarkIllegible:
		e.New = illegibleText
	case InsertRowAbove, InsertRowBelow, MergeRows, MergeColumns:
		s, err := d.locate(e.Place, e.Old)
		if err != nil {
			return err
		}
		if next := beside(e.Action, s); next != nil {
			e.Beside = new(placeOf(next))
		}
	case DiscardTable:
		i, err := d.locateTable(e.Place)
		if err != nil {
			return err
		}
		e.Old = pageSpan(&d.Tables[i])
	case AcceptCheck:
		if d.locateCheck(*e) == nil {
			return Misfit("That check no longer fails with those figures.")
		}
	}
	return nil
}

// tidy drops the white space that typing and pasting leave around lines.
func tidy(text string) string {
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(text)) {
		lines = append(lines, strings.TrimSpace(line))
	}
	return strings.Join(lines, "\n")
}
