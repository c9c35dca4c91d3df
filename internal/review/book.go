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
	long    bool

	// applying lets one caller of Result do the work for all who wait.
	applying sync.Mutex
	mu       sync.Mutex
	// entries is the log as last read, and current the result of all or most of it.
	entries []Entry
	current Result
}

// Open starts the review of the machine's result.
func (l *Log) Open(machine table.Document, opts pipeline.Options) *Book {
	return &Book{log: l, machine: machine, opts: opts, long: CountCells(&machine) > mostToWaitFor, current: Result{Document: machine}}
}

// Machine gives the reading without corrections.
func (b *Book) Machine() *table.Document { return &b.machine }

// Result gives the document with all that is in the log by now.
func (b *Book) Result(ctx context.Context) (Result, error) {
	b.applying.Lock()
	defer b.applying.Unlock()
	b.mu.Lock()
	err := b.catchUp(ctx)
	entries, result := b.entries, b.current
	b.mu.Unlock()
	if err != nil || sameLog(entries, result.Entries) {
		return result, err
	}
	result = Apply(b.machine, entries, b.opts)
	b.mu.Lock()
	defer b.mu.Unlock()
	if !sameLog(b.entries, b.current.Entries) {
		b.current = result
	}
	return result, nil
}

func (b *Book) catchUp(ctx context.Context) error {
	entries, err := b.log.refresh(ctx, b.machine.SHA256, b.entries)
	if err == nil {
		b.entries = entries
	}
	return err
}

func sameLog(a, b []Entry) bool {
	return slices.EqualFunc(a, b, func(x, y Entry) bool { return sameEntry(&x, &y) })
}

// Receipt says what came of an entry.
type Receipt struct {
	// Seq is the entry's number.
	Seq    int    `json:"seq"`
	Effect Effect `json:"effect"`
	// Pending says that the checks have yet to be made again, which [Book.Result] does.
	Pending bool `json:"pending,omitempty"`
}

// Record adds an entry made by someone who had seen the log up to the number seen.
// It is refused with a [Conflict], a [Caution] or a [Misfit].
func (b *Book) Record(ctx context.Context, e Entry, seen int) (Receipt, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for {
		if receipt, err := b.record(ctx, e, seen); !errors.Is(err, fs.ErrExist) {
			return receipt, err
		}
	}
}

func (b *Book) record(ctx context.Context, e Entry, seen int) (receipt Receipt, err error) {
	if err := b.catchUp(ctx); err != nil {
		return receipt, err
	}
	if i := slices.IndexFunc(b.entries, func(other Entry) bool { return e.Key != "" && other.Key == e.Key }); i >= 0 {
		return Receipt{Seq: b.entries[i].Seq}, nil
	}
	// The draft is only read from, so it may share the current document.
	now := &draft{Document: b.current.Document}
	receipt.Pending = b.mayLag() && now.isPlain(e)
	if !receipt.Pending && !sameLog(b.entries, b.current.Entries) {
		b.current = Apply(b.machine, b.entries, b.opts)
		now = &draft{Document: b.current.Document}
	}
	if err := b.admit(&e, seen, now); err != nil {
		return receipt, err
	}
	e.Version, e.Seq, e.At = Version, lastSeq(b.entries)+1, time.Now().UTC().Format(time.RFC3339)
	e.Reading, e.Ended = readingOf(&b.machine, b.opts).name, nil
	next := b.current
	if receipt.Seq = e.Seq; receipt.Pending {
		err = now.foresee(e)
	} else {
		next, receipt.Effect, err = b.try(&e, now)
	}
	if err == nil {
		err = b.log.append(ctx, b.machine.SHA256, e)
	}
	if err == nil {
		b.entries, b.current = slices.Concat(b.entries, []Entry{e}), next
	}
	return receipt, err
}

// try applies an entry, and refuses it for what it then turns out to do.
func (b *Book) try(e *Entry, now *draft) (next Result, effect Effect, err error) {
	next = Apply(b.machine, slices.Concat(b.entries, []Entry{*e}), b.opts)
	if i := slices.IndexFunc(next.Document.Unplaced, func(u table.Unplaced) bool { return u.Seq == e.Seq }); i >= 0 {
		return next, effect, Misfit(next.Document.Unplaced[i].Reason)
	}
	if slices.Contains(next.Elsewhere, e.Seq) {
		return next, effect, Misfit("That lies outside the area that this job reads.")
	}
	effect = effectOf(*e, &now.Document, &next.Document)
	if err := caution(*e, now, &draft{Document: next.Document}, effect); err != nil {
		return next, effect, err
	}
	if e.Action.mayHideAFailure() && len(effect.Ended) > 0 {
		e.Ended = effect.Ended
		next = Apply(b.machine, slices.Concat(b.entries, []Entry{*e}), b.opts)
	}
	return next, effect, nil
}

// admit checks an entry against the current document, and completes it.
func (b *Book) admit(e *Entry, seen int, d *draft) error {
	if strings.TrimSpace(e.By) == "" {
		return Misfit("Give your name first: every correction says who made it.")
	}
	if e.Action == Sheet && len(e.Parts) > 0 {
		e.Place, e.Old, e.New, e.Parts = e.Parts[0].Place, "", "", slices.Clone(e.Parts)
	} else {
		e.Parts = nil
	}
	if e.Action == Undo || e.Action == Withdraw {
		if err := b.completeUndo(e); err != nil {
			return err
		}
	} else if !slices.ContainsFunc(d.Pages, func(p table.Page) bool { return p.Page == e.Page }) {
		return Misfit("The document has no such page.")
	}
	unseen, _ := slices.BinarySearchFunc(b.entries, seen+1, func(e Entry, seq int) int { return e.Seq - seq })
	if err := conflict(*e, b.entries, unseen); err != nil {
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
	if utf8.RuneCountInString(e.New) > maxText {
		return Misfit(fmt.Sprintf("A cell holds at most %d characters.", maxText))
	}
	if e.Action != JoinBelow && e.Action != JoinBeside {
		e.Beside = nil
	}
	switch e.Action {
	case Sheet:
		return d.completeSheet(e)
	case SetText, SetTitle:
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

func (d *draft) completeSheet(e *Entry) error {
	if len(e.Parts) == 0 {
		return Misfit("The sheet holds no answer.")
	}
	for i, step := range e.steps() {
		if step.Action != SetText && step.Action != MarkIllegible && step.Action != AcceptCheck {
			return Misfit("A sheet holds answers on cells and checks only.")
		}
		if err := d.complete(&step); err != nil {
			return err
		}
		e.Parts[i].New = step.New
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
