package table

// Check is one piece of a table's arithmetic, and whether it holds.
type Check struct {
	// Kind names the relation, such as "column_total".
	Kind   string      `json:"kind"`
	Status CheckStatus `json:"status"`
	// Printed, Computed and Difference are exact decimals.
	Printed    string `json:"printed"`
	Computed   string `json:"computed"`
	Difference string `json:"difference,omitempty"`
	Message    string `json:"message"`
	// Rounded says that the check passed only by the allowance for rounding.
	Rounded bool `json:"rounded,omitempty"`
	// Target is the cell that holds the printed figure, if a cell does.
	Target *Position `json:"target,omitempty"`
	// Cells are those that the computed figure comes from.
	Cells []Position `json:"cells,omitempty"`
	// Suspects are the likely culprits of a failed check, likeliest first.
	Suspects []Position `json:"suspects,omitempty"`
}

// CheckStatus is how a check came out.
type CheckStatus string

// Accepted is a failed check that a person saw to be printed that way.
const (
	Passed   CheckStatus = "passed"
	Failed   CheckStatus = "failed"
	Accepted CheckStatus = "accepted"
)

// Position is a cell's row and column.
type Position struct {
	Row int `json:"row"`
	Col int `json:"col"`
}

// Coverage counts a table's figures, and those that a passed check takes in.
type Coverage struct {
	Figures int `json:"figures"`
	Covered int `json:"covered"`
}
