package reconcile

import (
	"slices"

	"github.com/crossfoot/crossfoot/page"
	"github.com/crossfoot/crossfoot/table"
)

func (s *slot) raise(flag table.Flag) {
	if s.Review == nil && !slices.Contains(s.Flags, flag) {
		s.Note().Flags = append(s.Flags, flag)
	}
}

func (a *audit) raise(flag table.Flag) {
	if !slices.Contains(a.Settled, flag) && !slices.Contains(a.Flags, flag) {
		a.Flags = append(a.Flags, flag)
	}
}

func flagPages(doc *table.Document) {
	for i := range doc.Pages {
		p := &doc.Pages[i]
		p.Flags = nil
		for _, doubt := range p.Doubts {
			if flag := table.Flag(doubt); !slices.Contains(p.Settled, flag) && !slices.Contains(p.Flags, flag) {
				p.Flags = append(p.Flags, flag)
			}
		}
	}
}

// flag turns the doubts that no check answered into flags.
func (a *audit) flag(doc *table.Document) {
	for _, doubt := range a.Doubts {
		a.raise(table.Flag(doubt))
	}
	a.markLacking()
	var doubted []*slot
	filled, settled := 0, 0
	for at := range a.slots {
		s := &a.slots[at]
		if s.Cell == nil {
			continue
		}
		s.Confidence = s.confidence()
		a.Coverage.Figures += count(s.Value != "")
		a.Coverage.Covered += count(s.Covered)
		filled, settled = filled+count(s.Text != "" || len(s.Doubts) > 0), settled+count(s.Review != nil)
		if s.Review == nil && len(a.doubtsOf(s)) > 0 {
			doubted = append(doubted, s)
		}
	}
	const crowd = 40
	hopeless := len(doubted) >= crowd && 5*len(doubted) > 3*filled
	if hopeless && !slices.Contains(a.Doubts, page.Handwritten) {
		a.raise(table.MostlyInDoubt)
	}
	for _, s := range doubted {
		if !hopeless && !slices.Contains(a.Flags, table.Flag(page.Handwritten)) && !onPoorPage(doc, int(s.Page)) {
			for _, flag := range a.doubtsOf(s) {
				s.raise(flag)
			}
		}
	}
	if a.opts.RequireChecks && len(a.Checks) == 0 && settled < filled {
		a.raise(table.Unchecked)
	}
}

func onPoorPage(doc *table.Document, number int) bool {
	p := pageOf(doc, number)
	return p != nil && (slices.Contains(p.Doubts, page.PoorScan) || slices.Contains(p.Doubts, page.OtherScript))
}

func pageOf(doc *table.Document, number int) *table.Page {
	if i, ok := slices.BinarySearchFunc(doc.Pages, number, func(p table.Page, n int) int { return p.Page - n }); ok {
		return &doc.Pages[i]
	}
	return nil
}

// doubtsOf lists the reasons that are left to distrust a cell's reading.
func (a *audit) doubtsOf(s *slot) []table.Flag {
	var flags []table.Flag
	if s.RepairedFrom != "" && !s.cleared {
		flags = append(flags, table.Repaired)
	}
	if s.reopened > 0 && s.RepairedFrom == "" && !s.cleared {
		flags = append(flags, table.LikeMisread)
	}
	// Whoever sets a threshold accepts the readings above it, doubted or not.
	accepted := a.opts.ReviewBelow != nil && s.Scanned && s.Confidence >= *a.opts.ReviewBelow
	for _, doubt := range s.doubts() {
		answered := s.cleared || s.vouched && (doubt == page.ReadersDisagree || doubt == page.DamagedPrint) || accepted && doubt != page.Unreadable
		if doubt == page.LayoutUnsure {
			answered = s.cleared && s.placed
		}
		if !answered {
			flags = append(flags, table.Flag(doubt))
		}
	}
	if len(flags)+len(s.Flags) == 0 && s.Scanned && s.Text != "" && s.Confidence < a.opts.reviewBelow() {
		flags = append(flags, table.LowConfidence)
	}
	return flags
}

func (a *audit) status(doc *table.Document) table.Status {
	open, settled := len(a.Flags) > 0, a.Edited || len(a.Settled) > 0
	for c := range a.Cells.All {
		open, settled = open || len(c.Flags) > 0, settled || c.Review != nil
	}
	for _, number := range a.Pages {
		if p := pageOf(doc, number); p != nil {
			open, settled = open || len(p.Flags) > 0, settled || len(p.Settled) > 0
		}
	}
	has := func(status table.CheckStatus) bool {
		return slices.ContainsFunc(a.Checks, func(c table.Check) bool { return c.Status == status })
	}
	switch {
	case open || has(table.Failed):
		return table.NeedsReview
	case settled || has(table.Accepted):
		return table.Reviewed
	case has(table.Passed) && a.isCovered():
		return table.Verified
	}
	return table.Unverified
}

// isCovered reports whether passed checks take in three quarters of the figures, and none lacks its value.
func (a *audit) isCovered() bool {
	return a.Coverage.Covered > 0 && 4*a.Coverage.Covered >= 3*a.Coverage.Figures && !slices.ContainsFunc(a.slots, func(s slot) bool { return s.lacking })
}

func statusOf(doc *table.Document) table.Status {
	if slices.ContainsFunc(doc.Pages, func(p table.Page) bool { return p.Outcome == table.PageFailed || len(p.Flags) > 0 }) {
		return table.NeedsReview
	}
	for _, status := range []table.Status{table.NeedsReview, table.Unverified, table.Reviewed, table.Verified} {
		if slices.ContainsFunc(doc.Tables, func(t table.Table) bool { return t.Status == status }) {
			return status
		}
	}
	return table.NoTables
}
