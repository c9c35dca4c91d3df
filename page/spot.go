package page

// Spot is the place that a doubt about a page or a table is about.
type Spot struct {
	Doubt Doubt `json:"doubt"`
	Box   Box   `json:"bbox"`
}
