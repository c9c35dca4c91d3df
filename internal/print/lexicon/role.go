package lexicon

// Role is a set of things that words may mean. languages/en.yaml describes each.
type Role uint64

// What a label or a heading says about the figures beside it.
const (
	Total Role = 1 << iota
	Subtotal
	Final
	Carried
	Opening
	Closing
	Balance
	Result
	Before
	Mean
	Rate
	Price
	Share
	Points
	Part
	Tax
	Count
	ID
	Code
	Note
	Year
	Date
	Debit
	Credit
	Thousands
	Rounded

	// The words of stock phrases.

	Folio
	Folios
	Continued
	Onward
	Ending
	Caption
	Picture
	Contents
	Source
	Scale
	Currency
	Unit
	Counting
	Records
	Listed
	AsAt
	Spent
	Earned
	Card
	Refund
	Description
	ValueDate
	Invoice
	Discount
	Paid
	Account
	Statement

	// Small words.

	In
	Of
	Joining
	Conjunction
	Filler
	DateWord
	HyphenHead
	HyphenTail

	// Alone says that a label has no other words, as in "Grand total".
	Alone
	// Leading says that a label starts with its word for a total.
	Leading
	// TotalOf says that it goes on to say of what, as in "Total for March".
	TotalOf
)

// Has reports whether r holds one of the roles in other.
func (r Role) Has(other Role) bool { return r&other != 0 }

// Opens reports whether a label starts an account.
func (r Role) Opens() bool { return r.Has(Opening) && r.Has(Balance) }

// Sums reports whether a label names a total, a subtotal or a closing balance.
func (r Role) Sums() bool { return r.Has(Total|Subtotal) || r.Has(Closing) && r.Has(Balance) }

// Closes reports whether a label may end a table, as "Subtotal" does not.
func (r Role) Closes() bool { return r.Sums() && !r.Has(Subtotal|Carried) }

// Ends reports whether a label can only be a table's last total.
func (r Role) Ends() bool { return r.Has(Final) || r.Has(Closing) && r.Has(Balance) }

// labelRoles are the keys that a profile can add wordings to.
var labelRoles = map[string]Role{
	"total": Total, "subtotal": Subtotal, "carried": Carried, "opening": Opening, "closing": Closing, "balance": Balance,
	"mean": Mean, "rate": Rate, "share": Share, "part": Part, "tax": Tax, "count": Count, "id": ID, "records": Records,
	"debit": Debit, "credit": Credit, "card": Card,
}

// otherRoles are the other keys of a language's file.
var otherRoles = map[string]Role{
	"final": Final | Total, "result": Result, "before": Before, "price": Price | Rate, "points": Points, "code": Code | ID,
	"note": Note | ID, "year": Year, "date": Date, "thousands": Thousands, "rounded": Rounded, "folio": Folio,
	"folios": Folios, "continued": Continued, "onward": Onward, "ending": Ending, "caption": Caption, "picture": Picture,
	"contents": Contents, "source": Source, "scale": Scale | Thousands, "currency": Currency, "unit": Unit, "counting": Counting, "listed": Listed,
	"as_at": AsAt, "in": In, "of": Of, "joining": Joining, "conjunction": Conjunction, "filler": Filler,
	"date_words": DateWord, "hyphen_heads": HyphenHead, "hyphen_tails": HyphenTail,
	"spent": Spent, "earned": Earned, "refund": Refund, "description": Description, "value_date": ValueDate,
	"invoice": Invoice, "discount": Discount | Tax, "paid": Paid,
	"opening_balance": Opening | Balance, "closing_balance": Closing | Balance,
	"account": Account, "statement": Statement,
}
