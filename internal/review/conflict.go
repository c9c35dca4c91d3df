package review

import (
	"fmt"
	"slices"
)

// Conflict refuses an entry that was made without sight of another one.
type Conflict struct{ With Entry }

func (c Conflict) Error() string {
	if c.With.Action == SetText || c.With.Action == MarkIllegible {
		return fmt.Sprintf("%s has just set a cell there to “%s”.", c.With.By, c.With.New)
	}
	return fmt.Sprintf("%s has just changed this table.", c.With.By)
}

// conflict looks, from the index unseen on, for another client's entry that e
// could override.
func conflict(e Entry, log []Entry, unseen int) error {
	own := footprint(e, log)
	for _, other := range slices.Backward(log[unseen:]) {
		if e.Client != "" && other.Client == e.Client {
			continue
		}
		for _, theirs := range footprint(other, log) {
			if slices.ContainsFunc(own, func(step Entry) bool { return collide(step, theirs) }) {
				theirs.Seq = other.Seq
				return Conflict{With: theirs}
			}
		}
	}
	return nil
}

// footprint gives the steps that an entry takes, or takes back.
func footprint(e Entry, log []Entry) []Entry {
	target := find(log, e.Undoes)
	if e.Action != Undo || target == nil || e.Seq > 0 && target.Seq >= e.Seq {
		return e.steps()
	}
	steps := footprint(*target, log)
	for i := range steps {
		steps[i].By, steps[i].Old, steps[i].New = e.By, steps[i].New, steps[i].Old
	}
	return steps
}

func collide(e, other Entry) bool {
	switch {
	case e.Action.closes() || other.Action.closes():
		return false
	case e.Action == DiscardTable || e.Action.onWholeTable() || other.Action.onWholeTable():
		// These reach over every page of a table.
		return true
	case e.Page != other.Page:
		return false
	case !e.Action.onCell() || !other.Action.onCell():
		return true
	case e.Action == SetText && other.Action == SetText && tidy(e.New) == other.New:
		return false
	}
	return likeness(e.BBox, other.BBox) > 0.5
}

// closes reports whether the action closes a flag or a check, and changes no text.
func (a Action) closes() bool {
	return a == SettleTable || a == SettlePage || a == AcceptCheck || a == Withdraw
}

func (a Action) onCell() bool { return a == SetText || a == MarkIllegible || a == SetTitle }

func (a Action) onWholeTable() bool {
	return a == SplitColumn || a == MergeColumns || a == JoinBelow || a == JoinBeside || a == PartTable
}
