package pipeline

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/crossfoot/crossfoot/internal/fault"
)

type pageRange struct{ first, last int }

// SelectPages lists, in order, the pages that o.Pages picks from a file of count
// pages. A range may run past the end, since one list serves many files.
func (o Options) SelectPages(count int) ([]int, error) {
	ranges, err := parseRanges(o.Pages)
	if err != nil {
		return nil, err
	}
	var numbers []int
	for n := 1; n <= count; n++ {
		if slices.ContainsFunc(ranges, func(r pageRange) bool { return r.first <= n && n <= r.last }) {
			numbers = append(numbers, n)
		}
	}
	if len(numbers) == 0 {
		return nil, fault.New(fault.BadOption, "--pages %s picks nothing: the last page is %d", o.Pages, count)
	}
	return numbers, nil
}

func parseRanges(list string) ([]pageRange, error) {
	if strings.TrimSpace(list) == "" {
		return []pageRange{{1, math.MaxInt}}, nil
	}
	var ranges []pageRange
	// Word processors turn a typed hyphen into an en dash.
	for item := range strings.SplitSeq(strings.ReplaceAll(list, "–", "-"), ",") {
		r, ok := parseRange(item)
		if !ok {
			return nil, fault.New(fault.BadOption, "--pages: %q is no page or range; write it like 1,3-5,9-", strings.TrimSpace(item))
		}
		ranges = append(ranges, r)
	}
	return ranges, nil
}

func parseRange(item string) (pageRange, bool) {
	from, to, isRange := strings.Cut(item, "-")
	first, err := strconv.Atoi(strings.TrimSpace(from))
	if err != nil || first < 1 {
		return pageRange{}, false
	}
	if !isRange {
		return pageRange{first, first}, true
	}
	if to = strings.TrimSpace(to); to == "" {
		return pageRange{first, math.MaxInt}, true
	}
	last, err := strconv.Atoi(to)
	return pageRange{first, last}, err == nil && last >= first
}
