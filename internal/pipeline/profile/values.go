package profile

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/crossfoot/crossfoot/internal/output/export"
	"github.com/crossfoot/crossfoot/page"
)

// ParseArea reads "x0,top,x1,bottom".
func ParseArea(text string) (page.Box, error) {
	edges, err := parsePoints(text)
	if err != nil {
		return page.Box{}, err
	}
	if len(edges) != 4 {
		return page.Box{}, fmt.Errorf("it takes four numbers and has %d; give x0,top,x1,bottom in points from the top left", len(edges))
	}
	box := page.Box{X0: edges[0], Top: edges[1], X1: edges[2], Bottom: edges[3]}
	if box.Area() == 0 {
		return page.Box{}, errors.New("it has no size; give x0,top,x1,bottom in points from the top left")
	}
	return box, nil
}

// ParseColumns reads x positions in any order.
func ParseColumns(text string) ([]float64, error) {
	xs, err := parsePoints(text)
	slices.Sort(xs)
	return slices.Compact(xs), err
}

// parsePoints also takes a box as the JSON has it, in square brackets.
func parsePoints(text string) ([]float64, error) {
	var points []float64
	for item := range strings.SplitSeq(strings.Trim(strings.TrimSpace(text), "[]"), ",") {
		point, err := parseNumber(item)
		if err != nil {
			return nil, fmt.Errorf("%w; give points with commas between them", err)
		}
		points = append(points, point)
	}
	return points, nil
}

func parseNumber(text string) (float64, error) {
	text = strings.TrimSpace(text)
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
		return 0, fmt.Errorf("%q is not a number such as 12.5", text)
	}
	return number, nil
}

// ParseChoice reads a choice of tables: "all", "largest", or a list of numbers
// that may hold "first" and "last".
func ParseChoice(text string) (export.Choice, error) {
	var choice export.Choice
	for item := range strings.SplitSeq(strings.ToLower(text), ",") {
		switch item = strings.TrimSpace(item); item {
		case "all":
		case "largest":
			choice.Largest = true
		case "first":
			choice.Numbers = append(choice.Numbers, 1)
		case "last":
			choice.Numbers = append(choice.Numbers, -1)
		default:
			n, err := strconv.Atoi(item)
			if err != nil || n == 0 {
				return choice, fmt.Errorf("%q picks no table; give numbers from 1, first, last, largest or all", item)
			}
			choice.Numbers = append(choice.Numbers, n)
		}
	}
	return choice, nil
}

// SplitSet reads "KEY=VALUE", where the value may hold another equals sign.
func SplitSet(pair string) (key, value string, err error) {
	key, value, ok := strings.Cut(pair, "=")
	if !ok {
		return "", "", fmt.Errorf("%q has no value; write it like site_id=TWR-8842", pair)
	}
	return strings.TrimSpace(key), strings.TrimSpace(value), nil
}

// SplitTotal reads "COLUMN=SUM", where the heading may hold another equals sign.
func SplitTotal(pair string) (column, sum string, err error) {
	at := strings.LastIndex(pair, "=")
	if at < 1 {
		return "", "", fmt.Errorf("%q names no column and sum; write it like Amount=1234.50", pair)
	}
	return strings.TrimSpace(pair[:at]), strings.TrimSpace(pair[at+1:]), nil
}
