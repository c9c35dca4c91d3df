package station

import (
	"context"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/review"
)

const maxSample = 1000

type auditView struct {
	Estimate review.Estimate `json:"estimate"`
	// Figures counts the unflagged figures that nobody has looked at.
	Figures   int    `json:"figures"`
	Documents int    `json:"documents"`
	Cards     []card `json:"cards"`
}

// audit gives the estimate so far, and draws ?count= more figures, from the one
// ?document= or from all in the inbox.
func (s *Station) audit(w http.ResponseWriter, r *http.Request) error {
	count, err := strconv.Atoi(r.URL.Query().Get("count"))
	if err != nil || count < 0 || count > maxSample {
		return fault.New(fault.BadOption, "a sample has from 0 to %d figures", maxSample)
	}
	items, err := s.audited(r.Context(), r.URL.Query().Get("document"))
	if err != nil {
		return err
	}
	view := auditView{Documents: len(items), Cards: []card{}}
	var sample review.Sample
	for _, item := range items {
		sample.Seen += item.Tally.Audit.Seen
		sample.Wrong += item.Tally.Audit.Wrong
		view.Figures += item.Tally.Unflagged
	}
	view.Estimate = sample.Estimate()
	chance := rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64()))
	for i, share := range deal(items, min(count, view.Figures), view.Figures, chance) {
		if share == 0 {
			continue
		}
		_, result, err := s.open(r.Context(), items[i].ID)
		if err != nil {
			return err
		}
		view.Cards = append(view.Cards, cardsFor(items[i].ID, result, review.Draw(&result.Document, share, chance))...)
	}
	// In random order, an audit that is broken off is still a fair sample.
	chance.Shuffle(len(view.Cards), func(i, j int) { view.Cards[i], view.Cards[j] = view.Cards[j], view.Cards[i] })
	return writeJSON(w, view)
}

// audited lists the documents in an audit's scope, each with its sample so far.
func (s *Station) audited(ctx context.Context, id string) ([]Item, error) {
	if id == "" {
		items, err := s.config.Host.Items(ctx, inboxSize)
		return slices.DeleteFunc(items, func(item Item) bool { return item.State != "done" }), err
	}
	_, result, err := s.open(ctx, id)
	if err != nil {
		return nil, err
	}
	tally := result.Tally()
	tally.Audit = result.Sample(review.OneDocument)
	return []Item{{ID: id, Tally: tally}}, nil
}

// deal shares count draws among the documents, so that each of the figures is as
// likely to be drawn as any other.
func deal(items []Item, count, figures int, chance *rand.Rand) []int {
	shares := make([]int, len(items))
	for drawn := range count {
		pick := chance.IntN(figures - drawn)
		for i, item := range items {
			if pick -= item.Tally.Unflagged - shares[i]; pick < 0 {
				shares[i]++
				break
			}
		}
	}
	return shares
}
