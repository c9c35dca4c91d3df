package station

import (
	"context"
	"errors"
	"io/fs"
	"net/http"
	"slices"
	"sync"

	"github.com/crossfoot/crossfoot/internal/review"
)

// scope is what an audit draws from: one document, or else a batch.
type scope struct{ batch, document string }

// population lists the files of a scope, as they were when the audit was last looked at.
type population struct {
	mu     sync.Mutex
	ids    []string
	stocks []review.Stock
}

func (p *population) bytes() int { return 400 * len(p.ids) }

type auditView struct {
	Estimate review.Estimate `json:"estimate"`
	// Aside counts the answers that the sample has yet to reach. They were drawn from a
	// smaller scope, or before more documents came.
	Aside     review.Sample `json:"aside"`
	Figures   int           `json:"figures"`
	Documents int           `json:"documents"`
}

// audit gives the estimate so far, for the one ?document= or for a ?batch=.
func (s *Station) audit(w http.ResponseWriter, r *http.Request) error {
	of := scope{r.URL.Query().Get("batch"), r.URL.Query().Get("document")}
	s.populations.forget(of)
	p, done, err := s.population(r.Context(), of)
	if err != nil {
		return err
	}
	defer done()
	fair := review.FairSample(p.stocks)
	view := auditView{Estimate: fair.Estimate(), Aside: review.Sample{Seen: -fair.Seen, Wrong: -fair.Wrong}, Documents: len(p.stocks)}
	for _, stock := range p.stocks {
		view.Figures += stock.Tally.Figures
		view.Aside.Seen += stock.Tally.Audit.Seen
		view.Aside.Wrong += stock.Tally.Audit.Wrong
	}
	return writeJSON(w, view)
}

// population is the caller's alone until done.
func (s *Station) population(ctx context.Context, of scope) (p *population, done func(), err error) {
	p, release, err := s.populations.use(of, func() (*population, error) { return s.count(context.WithoutCancel(ctx), of) })
	if err != nil {
		return nil, nil, err
	}
	p.mu.Lock()
	return p, func() {
		p.mu.Unlock()
		release()
	}, nil
}

func (s *Station) count(ctx context.Context, of scope) (*population, error) {
	if of.document != "" {
		_, result, err := s.open(ctx, of.document)
		if err != nil {
			return nil, err
		}
		return &population{ids: []string{of.document}, stocks: []review.Stock{{SHA256: result.Document.SHA256, Tally: result.Tally()}}}, nil
	}
	p, listed := &population{}, map[string]bool{}
	for item, err := range s.items(ctx, Filter{Batch: of.batch, State: "done"}) {
		if err != nil {
			return nil, err
		}
		// A file with several jobs counts once.
		if listed[item.SHA256] {
			continue
		}
		listed[item.SHA256] = true
		p.ids, p.stocks = append(p.ids, item.ID), append(p.stocks, review.Stock{SHA256: item.SHA256, Tally: item.Tally})
		// The summaries that version 0.1 stored do not count figures.
		if item.Tally.Tables > 0 && item.Tally.Figures == 0 {
			if _, _, err := s.refresh(ctx, p, len(p.ids)-1); err != nil {
				return nil, err
			}
		}
	}
	return p, nil
}

// refresh opens a file of the population, and reports whether its part in the draw has changed.
func (s *Station) refresh(ctx context.Context, p *population, i int) (result review.Result, changed bool, err error) {
	var now review.Tally
	doc, result, err := s.open(ctx, p.ids[i])
	if err == nil {
		now = result.Tally()
		s.keepTallyTrue(ctx, p.ids[i], doc, now)
	} else if !errors.Is(err, fs.ErrNotExist) {
		return result, false, err
	}
	then := p.stocks[i].Tally
	p.stocks[i].Tally = now
	return result, now.Figures != then.Figures || now.Audit != then.Audit, nil
}

// dealAudit deals the first figures of the random order that have no answer and that nobody holds.
func (s *Station) dealAudit(ctx context.Context, c call, h *hand) error {
	of := scope{batch: c.Batch}
	if c.Only {
		of = scope{document: c.Document}
	}
	p, done, err := s.population(ctx, of)
	if err != nil {
		return err
	}
	defer done()
	if i := slices.Index(p.ids, c.Document); i >= 0 {
		_, _, err = s.refresh(ctx, p, i)
	}
	for again := err == nil; again; {
		again, err = s.draw(ctx, p, c, h)
	}
	return err
}

// draw stops with again where the population proved out of date.
func (s *Station) draw(ctx context.Context, p *population, c call, h *hand) (again bool, err error) {
	for next := range review.Unanswered(p.stocks) {
		result, changed, err := s.refresh(ctx, p, next.Stock)
		if err != nil || changed {
			return changed, err
		}
		figure, busy := result.AuditOrder()[next.Rank], review.Places{}
		addClaims(busy, h.claims, result.Document.SHA256)
		err = s.seats(ctx, func(seats Seats) {
			if seats.addClaims(busy, c.Client, result.Document.SHA256); !busy.Has(figure.Place()) {
				h.take(seats, c, cardOf(p.ids[next.Stock], result, review.CellTaskOf(figure)))
			}
		})
		if err != nil || len(h.Cards) == handSize {
			return false, err
		}
	}
	return false, nil
}
