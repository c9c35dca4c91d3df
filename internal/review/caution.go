package review

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/table"
)

// Risk is a way in which an entry may do harm that its maker has not seen.
type Risk string

// A slip of the hand, a check that would fail or end, and text that would be lost.
const (
	Slip   Risk = "slip"
	Breaks Risk = "breaks"
	Ends   Risk = "ends"
	Loses  Risk = "loses"
)

// Caution refuses an entry until it comes again with these risks in its Despite.
// Merely sending it again changes nothing.
type Caution struct {
	Risks   []Risk
	Message string
}

func (c Caution) Error() string { return c.Message }

// cautions gathers the risks of an entry that its maker has not overruled.
type cautions struct {
	Caution
	despite []Risk
}

func (c *cautions) warn(risk Risk, message string) {
	if message != "" && !slices.Contains(c.despite, risk) && !slices.Contains(c.Risks, risk) {
		c.Risks, c.Message = append(c.Risks, risk), strings.TrimSpace(c.Message+" "+message)
	}
}

// warnOfSlip names each slip of a sheet, since one key overrules them all.
func (c *cautions) warnOfSlip(was spot, text string) {
	message, quoted := slip(was, text), "“"+text+"”"
	if message != "" && slices.Contains(c.Risks, Slip) && !strings.Contains(c.Message, quoted) {
		c.Message += " Look at " + quoted + " too."
	}
	c.warn(Slip, message)
}

func (c *cautions) refusal() error {
	if len(c.Risks) == 0 {
		return nil
	}
	return c.Caution
}

// retypes reports whether a step changes a cell's text.
func (e Entry) retypes() bool { return e.Action == SetText && tidy(e.New) != tidy(e.Old) }

func caution(e Entry, before, after *draft, effect Effect) error {
	c, typed, replaces := cautions{despite: e.Despite}, false, false
	for _, step := range e.steps() {
		was, err := before.locate(step.Place, step.Old)
		if typed = typed || step.retypes(); err != nil || !step.retypes() {
			continue
		}
		replaces = replaces || step.Old != ""
		// Reconcile knows figures that the text alone does not show, such as one with a mark.
		if is, err := after.locate(step.Place, step.New); err != nil || is.cell.Value == "" && is.cell.Date == "" {
			c.warnOfSlip(was, step.New)
		}
	}
	merges := e.Action == MergeRows || e.Action == MergeColumns
	switch {
	case !e.Action.mayHideAFailure():
	case len(effect.Ended) > 0 && (typed || e.Action != SetText && e.Action != Sheet):
		c.warn(Ends, "A failed check would no longer be made: "+sentence(effect.Ended[0]))
	case effect.Unmade > 0 && (typed || merges):
		c.warn(Ends, fmt.Sprintf("It would end %s that passed.", plaintext.Count(effect.Unmade, "check")))
	case e.Action == MergeRows && countFigures(&after.Document) < countFigures(&before.Document):
		c.warn(Ends, "It would put two figures into one cell, which is then no figure.")
	}
	// While a missed row is being typed in, its checks cannot hold yet.
	if replaces && len(effect.Broken) > 0 {
		c.warn(Breaks, "A check would fail: "+sentence(effect.Broken[0]))
	} else if replaces && len(effect.Blurred) > 0 {
		c.warn(Breaks, "A check would no longer be exact: "+sentence(effect.Blurred[0]))
	}
	if e.Action == AddTable {
		c.warn(Loses, losses(e, &before.Document, after))
	}
	return c.refusal()
}

// mayHideAFailure is false where ending a check is the very thing that was asked for.
func (a Action) mayHideAFailure() bool {
	return !a.closes() && a != Undo && a != DiscardTable && a != MarkIllegible
}

func sentence(text string) string { return strings.TrimSuffix(ForClerk(text), ".") + "." }

func countFigures(doc *table.Document) (n int) {
	for i := range doc.Tables {
		n += doc.Tables[i].Coverage.Figures
	}
	return n
}

// slip describes a text such as "l1,19" or "y" in the place of a figure.
func slip(was spot, text string) string {
	if _, date := figure.ParseDate(text); date || text == "" || text == was.cell.Text || figure.Is(text) || plaintext.IsNil(text) {
		return ""
	}
	t, c := was.table, was.cell
	if c.Value != "" || c.Row >= t.HeaderRows && c.ColSpan == 1 && plaintext.FigureColumns(t)[c.Col] {
		return fmt.Sprintf("“%s” does not read as a figure, so no check would take it in.", text)
	}
	const word = 4
	if first, size := utf8.DecodeRuneInString(text); size == len(text) && unicode.IsLower(first) && len(c.Text) >= word {
		return fmt.Sprintf("One letter would replace “%s”.", c.Text)
	}
	return ""
}

// losses describes what a drawn box would drop of the tables that it replaces.
func losses(e Entry, before *table.Document, after *draft) string {
	var outside, corrected []string
	for i := range before.Tables {
		t := &before.Tables[i]
		if len(t.Regions) != 1 || t.Regions[0].Page != e.Page || inside(t.Regions[0].BBox, e.BBox) < sameBox {
			continue
		}
		for _, c := range t.Cells {
			now, err := after.locate(placeOf(&c), c.Text)
			switch {
			case c.Text == "":
			case c.Review != nil && c.Review.Verdict != table.Confirmed && (err != nil || now.cell.Text != c.Text):
				corrected = append(corrected, c.Text)
			case err != nil && !slices.ContainsFunc(e.Table.Cells, func(read table.Cell) bool {
				return inside(c.BBox, read.BBox) > 0 && strings.Contains(read.Text, c.Text)
			}) &&
				!e.BBox.Contains(c.BBox.MidX(), c.BBox.MidY()):
				outside = append(outside, c.Text)
			}
		}
	}
	var says []string
	if len(outside) > 0 {
		says = append(says, fmt.Sprintf("The box leaves out %s of the table that it replaces, such as “%s”.", plaintext.Count(len(outside), "cell"), outside[0]))
	}
	if len(corrected) > 0 {
		says = append(says, fmt.Sprintf("The new reading has no place for %s, such as “%s”.", plaintext.Count(len(corrected), "correction"), corrected[0]))
	}
	return strings.Join(says, " ")
}
