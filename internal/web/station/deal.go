package station

import (
	"context"
	"errors"
	"io/fs"
	"iter"
	"net/http"
	"slices"
	"time"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/table"
)

// handSize counts the card in view and the one whose pictures are fetched ahead.
const handSize = 2

// call asks for the next cards. It gives back those that the client held.
type call struct {
	Client, By string
	Batch      string
	// Document is where the person was. With Only, no other is dealt from.
	Document string
	Only     bool
	// Want is a place in that document whose card is to come first.
	Want    *review.Place
	Skipped []Claim
	Audit   bool
}

type hand struct {
	Cards []card `json:"cards"`
	// Left counts the free cards of the first card's document, and Documents those to review.
	Left      int `json:"left"`
	Documents int `json:"documents"`
	// Held says that cards were passed over because others have them.
	Held bool `json:"held"`

	claims []Claim
}

func (s *Station) deal(w http.ResponseWriter, r *http.Request) error {
	var c call
	if err := readJSON(w, r, &c); err != nil {
		return err
	}
	h, fill := hand{Cards: []card{}}, s.dealReview
	if c.Audit {
		fill = s.dealAudit
	}
	if err := fill(r.Context(), c, &h); err != nil {
		return err
	}
	if len(h.Cards) == 0 {
		if err := s.seats(r.Context(), func(seats Seats) { delete(seats, c.Client) }); err != nil {
			return err
		}
	}
	return writeJSON(w, h)
}

func (s *Station) dealReview(ctx context.Context, c call, h *hand) error {
	for id, err := range s.toReview(ctx, c) {
		if err == nil {
			err = s.dealFrom(ctx, id, c, h)
		}
		// One document that is gone or damaged must not hold up a batch. Its own page says why.
		if err != nil && (c.Only || id == "" || fault.KindOf(err) == "" && !errors.Is(err, fs.ErrNotExist)) {
			return err
		}
		if len(h.Cards) == handSize {
			break
		}
	}
	account, err := s.config.Host.Account(ctx, c.Batch)
	h.Documents = account.ToReview
	return err
}

// toReview yields the person's own document, then those that nobody is in, then the
// rest. An answer teaches its document, so two people in one ask more than they need.
func (s *Station) toReview(ctx context.Context, c call) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		if c.Document != "" && !yield(c.Document, nil) || c.Only {
			return
		}
		var others []Seat
		if err := s.seats(ctx, func(seats Seats) { others = seats.others(c.Client) }); err != nil {
			yield("", err)
			return
		}
		var shared []string
		for item, err := range s.items(ctx, Filter{Batch: c.Batch, Status: table.NeedsReview}) {
			switch {
			case err == nil && (item.ID == c.Document || !item.Tally.HasTasks()):
			case err == nil && slices.ContainsFunc(others, func(seat Seat) bool { return seat.Document == item.ID }):
				shared = append(shared, item.ID)
			case !yield(item.ID, err):
				return
			}
		}
		for _, id := range shared {
			if !yield(id, nil) {
				return
			}
		}
	}
}

// items yields all documents that pass a filter. Its pages start short, as most callers stop early.
func (s *Station) items(ctx context.Context, filter Filter) iter.Seq2[Item, error] {
	return func(yield func(Item, error) bool) {
		for limit := 32; ; limit = min(4*limit, 4096) {
			items, next, err := s.config.Host.Items(ctx, filter, limit)
			if err != nil {
				yield(Item{}, err)
				return
			}
			if filter.After = next; slices.ContainsFunc(items, func(item Item) bool { return !yield(item, nil) }) || next == "" {
				return
			}
		}
	}
}

func (s *Station) dealFrom(ctx context.Context, id string, c call, h *hand) error {
	doc, err := s.book(ctx, id)
	if err != nil {
		return err
	}
	result, pending, err := doc.Glance(ctx)
	if err != nil {
		return err
	}
	before := len(h.Cards)
	if len(pending) > 0 {
		s.recountSoon(id, doc)
		if c.Want == nil {
			if err := s.claimTasks(ctx, id, result, pending, c, h); err != nil || len(h.Cards) > before {
				return err
			}
		}
		// What is left may be waiting for the answers that the checks have yet to take in.
		if result, err = doc.Result(ctx); err != nil {
			return err
		}
	}
	if err = s.claimTasks(ctx, id, result, review.Places{}, c, h); err == nil && len(h.Cards) == before {
		tally := result.Tally()
		h.Held = h.Held || tally.HasTasks()
		s.keepTallyTrue(ctx, id, doc, tally)
	}
	return err
}

func (s *Station) claimTasks(ctx context.Context, id string, result review.Result, busy review.Places, c call, h *hand) error {
	doc := &result.Document
	addClaims(busy, h.claims, doc.SHA256)
	return s.seats(ctx, func(seats Seats) {
		seats.addClaims(busy, c.Client, doc.SHA256)
		tasks := review.Tasks(doc, busy)
		if len(h.Cards) == 0 {
			h.Left = len(tasks)
		}
		// A skipped card is still to be done, but not now.
		if len(c.Skipped) > 0 {
			addClaims(busy, c.Skipped, doc.SHA256)
			tasks = review.Tasks(doc, busy)
		}
		if c.Want != nil && id == c.Document {
			bringForward(tasks, *c.Want)
		}
		for _, task := range tasks[:min(len(tasks), handSize-len(h.Cards))] {
			h.take(seats, c, cardOf(id, result, task))
		}
	})
}

func bringForward(tasks []review.Task, at review.Place) {
	wanted := review.Places{}
	wanted.Add(at)
	if i := slices.IndexFunc(tasks, func(t review.Task) bool { return slices.ContainsFunc(t.Places(), wanted.Has) }); i > 0 {
		tasks[0], tasks[i] = tasks[i], tasks[0]
	}
}

func (h *hand) take(seats Seats, c call, dealt card) {
	h.Cards, h.claims = append(h.Cards, dealt), append(h.claims, dealt.Claims...)
	seats[c.Client] = Seat{By: c.By, Document: h.Cards[0].Document, Name: h.Cards[0].Name, Claims: h.claims, Until: time.Now().Add(leaseTime)}
}
