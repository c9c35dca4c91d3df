package review

// Account says what came of a batch's files. Each that was Found is counted once from
// Skipped to NoTables. Delivered counts those results that --out and the webhook have.
type Account struct {
	Batch   string `json:"batch"`
	Found   int    `json:"found"`
	Skipped int    `json:"skipped"`
	// Copies have the bytes of another file of the batch, and share its job.
	Copies     int `json:"copies"`
	Queued     int `json:"queued"`
	Running    int `json:"running"`
	Failed     int `json:"failed"`
	Cancelled  int `json:"cancelled"`
	ToReview   int `json:"to_review"`
	Unverified int `json:"unverified"`
	Reviewed   int `json:"reviewed"`
	Verified   int `json:"verified"`
	NoTables   int `json:"no_tables"`
	Delivered  int `json:"delivered"`
}
