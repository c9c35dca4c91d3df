package review

import (
	"fmt"
	"slices"
)

// Conflict refuses an entry that was made without sight of another one.
type Conflict struct{ With Entry }

func (c Conflict) Error() string {
	if c.With.Action == SetText || c.With.Action == MarkIllegible {
		return fmt.Sprintf("%s has just set a cell there to “%s”. Look again, and repeat your change if it is still needed.", c.With.By, c.With.New)
	}
	return fmt.Sprintf("%s has just changed this table. Look again, and repeat your change if it is still needed.", c.With.By)
}

// conflict looks for another client's unseen entry that e could override.
func conflict(e Entry, unseen []Entry) error {
	for _, other := range slices.Backward(unseen) {
		if (e.Client == "" || other.Client != e.Client) && collide(e, other) {
			return Conflict{With: other}
		}
	}
	return nil
}

func collide(e, other Entry) bool {
	switch {
	case e.Action.closes() || other.Action.closes():
		return false
	case e.Action == DiscardTable || e.Action.onColumn() || other.Action.onColumn():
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

func (a Action) onCell() bool { return a == SetText || a == MarkIllegible || a == Undo }

func (a Action) onColumn() bool { return a == SplitColumn || a == MergeColumns }
