package export

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"github.com/shopspring/decimal"

	"github.com/crossfoot/crossfoot/internal/print/figure"
	"github.com/crossfoot/crossfoot/internal/print/lexicon"
	"github.com/crossfoot/crossfoot/internal/print/plaintext"
	"github.com/crossfoot/crossfoot/table"
)

// statement is a table with balances, as far as its neighbours care.
type statement struct {
	at   tableAt
	file string
	// account is the same for statements that should follow each other.
	account string
	// from and to are the first and last ISO date, if there are any.
	from, to string
	// openings holds the opening balance: more than one where it is worked back from
	// a movement whose direction the table does not show.
	openings []decimal.Decimal
	closing  decimal.Decimal
	// content is the same for two copies of one statement.
	content string
}

// entry is one row's figures.
type entry struct {
	balance *decimal.Decimal
	// moves holds a data row's other figures, by column.
	moves map[int]decimal.Decimal
}

func readStatement(e excerpt) (s statement, ok bool) {
	t := e.printed
	var entries []entry
	var dates []string
	if e.span != nil {
		entries, dates = entriesOf(e.Table, -1)
		s.openings, s.closing = []decimal.Decimal{e.span.Opening}, e.span.Closing
	} else if entries, dates = entriesOf(t, balanceColumn(t)); !s.follow(entries, dates) {
		return s, false
	} else if e.Table != t {
		_, dates = entriesOf(e.Table, -1) // the records have the years that the table may lack
	}
	s.file, s.account = e.file, accountOf(t)
	s.content = s.account + fmt.Sprint(dates, entries)
	if len(dates) == 0 {
		s.content += fmt.Sprint(t.Title, t.Context)
	} else {
		s.from, s.to = slices.Min(dates), slices.Max(dates)
	}
	s.content = fmt.Sprintf("%x", sha256.Sum256([]byte(s.content)))
	return s, true
}

// follow works out the opening and closing balance from a running one.
func (s *statement) follow(entries []entry, dates []string) bool {
	if !slices.ContainsFunc(entries, func(e entry) bool { return e.balance != nil }) {
		return false
	}
	backwards := slices.Clone(entries)
	slices.Reverse(backwards)
	signs, fits := directions(entries)
	if backSigns, backFits := directions(backwards); backFits > fits || backFits == fits && len(dates) > 0 && dates[0] > dates[len(dates)-1] {
		entries, signs = backwards, backSigns
	} else if fits == 0 && len(entries) > 3 {
		return false // the balances of many accounts, not the course of one
	}
	s.openings, s.closing = openings(entries, signs), closing(entries, signs)
	return true
}

func (e entry) String() string { return fmt.Sprint(e.balance, e.moves) }

// balanceColumn goes by the table's checks, and failing those by its headings.
func balanceColumn(t *table.Table) int {
	for _, check := range t.Checks {
		if check.Kind == "running_balance" && check.Target != nil {
			return check.Target.Col
		}
	}
	for col, column := range slices.Backward(t.Columns) {
		if lexicon.Read(column.Name).Has(lexicon.Balance) {
			return col
		}
	}
	return -1
}

// accountOf is the account's number if the context has it, and else the table's likeness.
func accountOf(t *table.Table) string {
	for _, field := range t.Context {
		if words := (lexicon.Lexicon{}); words.Holds(field.Label, lexicon.Account) && !words.Holds(field.Label, lexicon.Balance|lexicon.Statement|lexicon.Date) &&
			figure.HasDigit(field.Value) {
			return plaintext.Key(field.Value)
		}
	}
	return likeness(t)
}

func entriesOf(t *table.Table, balance int) (entries []entry, dates []string) {
	entries = make([]entry, len(t.Rows))
	for i := range t.Cells {
		c, e := &t.Cells[i], &entries[t.Cells[i].Row]
		if c.Date != "" && c.Row >= t.HeaderRows {
			dates = append(dates, c.Date)
		}
		switch value, err := decimal.NewFromString(c.Value); {
		case err != nil || c.Row < t.HeaderRows:
		case c.Col == balance:
			e.balance = &value
		case t.Rows[c.Row].Kind == table.Data:
			if e.moves == nil {
				e.moves = map[int]decimal.Decimal{}
			}
			e.moves[c.Col] = value
		}
	}
	return slices.DeleteFunc(entries, func(e entry) bool { return e.balance == nil && e.moves == nil }), dates
}

// directions learns which columns raise the balance (1), lower it (-1) or have no
// part in it (0), and counts the steps that a movement explains.
func directions(entries []entry) (signs map[int]int64, fits int) {
	votes := map[int]int64{}
	var last *decimal.Decimal
	since := map[int]decimal.Decimal{}
	for _, e := range entries {
		for col, move := range e.moves {
			since[col] = since[col].Add(move)
		}
		if e.balance == nil {
			continue
		}
		for col, move := range since {
			if last == nil || move.IsZero() {
				continue
			}
			step := e.balance.Sub(*last)
			vote := 0
			if step.Abs().Equal(move.Abs()) {
				vote, fits = step.Sign()*move.Sign(), fits+1
			}
			votes[col] += int64(vote)
		}
		last = e.balance
		clear(since)
	}
	for col, vote := range votes {
		votes[col] = max(-1, min(vote, 1))
	}
	return votes, fits
}

// mostOpenings bounds the guesses at the movements before the first balance.
const mostOpenings = 16

func openings(entries []entry, signs map[int]int64) []decimal.Decimal {
	first := slices.IndexFunc(entries, func(e entry) bool { return e.balance != nil })
	found := []decimal.Decimal{*entries[first].balance}
	for _, e := range entries[:first+1] {
		for _, col := range slices.Sorted(maps.Keys(e.moves)) {
			sign, known := signs[col]
			if !known {
				sign = likelySign(signs)
			}
			move := e.moves[col].Mul(decimal.NewFromInt(sign))
			for i, opening := range found {
				if found[i] = opening.Sub(move); !known && len(found) < mostOpenings {
					found = append(found, opening.Add(move))
				}
			}
		}
	}
	return found
}

// likelySign takes a column that was never seen to move the balance for the
// opposite of those that were.
func likelySign(signs map[int]int64) int64 {
	if slices.Contains(slices.Collect(maps.Values(signs)), 1) {
		return -1
	}
	return 1
}

func closing(entries []entry, signs map[int]int64) (balance decimal.Decimal) {
	for _, e := range entries {
		if e.balance != nil {
			balance = *e.balance
			continue
		}
		for col, move := range e.moves {
			balance = balance.Add(move.Mul(decimal.NewFromInt(signs[col])))
		}
	}
	return balance
}
