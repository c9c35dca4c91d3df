package review

import (
	"slices"

	"github.com/crossfoot/crossfoot/table"
)

// Effect is what an entry did to the document's checks.
type Effect struct {
	// Mended counts the failed checks that now pass.
	Mended int `json:"mended"`
	// Broken words the checks that fail now and did not before.
	Broken []string `json:"broken,omitempty"`
	// Ended words the failed checks that are no longer made.
	Ended []string `json:"ended,omitempty"`
	// Failing words the failed checks that take in a typed figure, and fail still.
	Failing []string `json:"failing,omitempty"`
	// Blurred words the checks that were exact, and now pass only by the allowance for rounding.
	Blurred []string `json:"blurred,omitempty"`
	// Unmade counts the passed checks that are no longer made.
	Unmade int `json:"unmade"`
}

func effectOf(e Entry, before, after *table.Document) Effect {
	var effect Effect
	then, now := checksOf(before), checksOf(after)
	typed := Places{}
	for _, step := range e.steps() {
		if step.retypes() {
			typed.Add(step.Place)
		}
	}
	for _, check := range then.failed {
		if same := now.counterpart(check); same == nil {
			effect.Ended = append(effect.Ended, check.Message)
		} else if same.Status == table.Passed {
			effect.Mended++
		}
	}
	for _, check := range now.failed {
		if same := then.counterpart(check); same == nil || same.Status == table.Passed {
			effect.Broken = append(effect.Broken, check.Message)
		} else if check.takesIn(typed) {
			effect.Failing = append(effect.Failing, check.Message)
		}
	}
	for _, check := range now.rounded {
		if same := then.counterpart(check); same != nil && same.Status == table.Passed && !same.Rounded {
			effect.Blurred = append(effect.Blurred, check.Message)
		}
	}
	effect.Unmade = max(then.passed-now.passed+effect.Mended-len(effect.Broken), 0)
	return effect
}

type placedCheck struct {
	*table.Check
	table *table.Table
	at    Place
}

func (c placedCheck) takesIn(places Places) bool {
	return len(places) > 0 && slices.ContainsFunc(members(c.table, c.Check), places.hasCell)
}

// checkIndex holds a document's checks by where they are on the paper.
type checkIndex struct {
	byPage          map[int][]placedCheck
	failed, rounded []placedCheck
	passed          int
}

func checksOf(doc *table.Document) checkIndex {
	index := checkIndex{byPage: map[int][]placedCheck{}}
	for i := range doc.Tables {
		t := &doc.Tables[i]
		for j := range t.Checks {
			check := placedCheck{&t.Checks[j], t, checkPlace(t, &t.Checks[j])}
			index.byPage[check.at.Page] = append(index.byPage[check.at.Page], check)
			switch check.Status {
			case table.Passed:
				if index.passed++; check.Rounded {
					index.rounded = append(index.rounded, check)
				}
			case table.Failed:
				index.failed = append(index.failed, check)
			}
		}
	}
	return index
}

// counterpart finds the check of the same kind on the same printed figure.
func (x checkIndex) counterpart(of placedCheck) (found *table.Check) {
	for _, other := range x.byPage[of.at.Page] {
		if other.Kind == of.Kind && nested(other.at.BBox, of.at.BBox) && (found == nil || other.Status == of.Status) {
			found = other.Check
		}
	}
	return found
}
