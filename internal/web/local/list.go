package local

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/crossfoot/crossfoot/internal/output/bundle"
	"github.com/crossfoot/crossfoot/internal/review"
	"github.com/crossfoot/crossfoot/internal/web/station"
	"github.com/crossfoot/crossfoot/table"
)

// Items lists the documents in the order that they came.
func (h *Host) Items(_ context.Context, filter station.Filter, limit int) (items []station.Item, next string, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	first, _ := strconv.Atoi(filter.After) // The first page has none.
	for i, f := range h.files {
		if i < first || !f.passes(filter) {
			continue
		}
		if len(items) == limit {
			return items, strconv.Itoa(i), nil
		}
		items = append(items, f.item)
	}
	return items, "", nil
}

func (f *file) passes(filter station.Filter) bool {
	plain := func(text string) string { return strings.ToLower(norm.NFC.String(text)) }
	return len(f.namesIn(filter.Batch)) > 0 && (filter.State == "" || filter.State == f.item.State) &&
		(filter.Status == "" || filter.Status == f.item.Tally.Status) && strings.Contains(plain(strings.Join(f.item.Names, "\n")), plain(filter.Name))
}

func (f *file) namesIn(batch string) (names []string) {
	if batch == "" {
		return f.item.Names[:1]
	}
	for _, member := range f.members {
		if member[0] == batch {
			names = append(names, member[1])
		}
	}
	return names
}

// Item gives one document's line.
func (h *Host) Item(_ context.Context, id string) (item station.Item, err error) {
	err = h.with(id, func(f *file) { item = f.item })
	return item, err
}

// Account counts a batch's files. None is delivered, as there is no outlet.
func (h *Host) Account(_ context.Context, batch string) (review.Account, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.account(batch), nil
}

func (h *Host) account(batch string) review.Account {
	a := review.Account{Batch: batch, Found: len(h.skips[batch]), Skipped: len(h.skips[batch])}
	counts := map[string]*int{
		"queued": &a.Queued, "running": &a.Running, "failed": &a.Failed,
		string(table.NeedsReview): &a.ToReview, string(table.Unverified): &a.Unverified, string(table.Reviewed): &a.Reviewed,
		string(table.Verified): &a.Verified, string(table.NoTables): &a.NoTables,
	}
	for _, f := range h.files {
		if names := len(f.namesIn(batch)); names > 0 {
			a.Found, a.Copies = a.Found+names, a.Copies+names-1
			*counts[cmp.Or(string(f.item.Tally.Status), f.item.State)]++
		}
	}
	return a
}

// Batches gives the account of every batch, by name.
func (h *Host) Batches(context.Context) (accounts []review.Account, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	// Every upload has made its batch a key here.
	for _, batch := range slices.Sorted(maps.Keys(h.skips)) {
		if a := h.account(batch); batch != "" && a.Found > 0 {
			accounts = append(accounts, a)
		}
	}
	return accounts, nil
}

// Skipped lists the uploads to a batch that were refused.
func (h *Host) Skipped(_ context.Context, batch string) ([]bundle.Skip, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return append([]bundle.Skip{}, h.skips[batch]...), nil
}
