package relation

import "slices"

// answersCarried reports whether the line of figures before this one is carried
// forward, so that this one brings it forward.
func (a *axis) answersCarried(line int) bool {
	at, _ := slices.BinarySearch(a.filled, line)
	run := 0
	for at-run > 0 && a.carried(a.filled[at-run-1]) {
		run++
	}
	return run%2 == 1 && run < at
}

// broughtForward compares each line brought forward with the one carried to it.
func (a *axis) broughtForward() []Relation {
	var found []Relation
	for i, row := range a.filled {
		if !a.carried(row) || !a.answersCarried(row) {
			continue
		}
		for _, col := range a.other.filled {
			from, to := a.at(a.filled[i-1], col), a.at(row, col)
			if !a.other.masked[col] && a.Entries[from].State == Number && a.Entries[to].State == Number {
				found = append(found, a.Tested(Relation{Kind: Brought, Target: to, Terms: []Term{{At: from}}}))
			}
		}
	}
	return found
}
