// Package records maps tables onto a schema of named fields, and seals the result.
//
// A [Schema] names each field's headings, in as many vendors' wordings as needed.
// [Schema.Pick] finds the tables that it is meant for, and [Schema.Apply] turns
// each into a table with one column a field, whose cells keep the place and flags
// of the cells they came from. Nothing is guessed: a heading that no field claims,
// a value of the wrong type and a broken rule are problems that name their place.
//
// A [Statement] and an [Invoice] need no headings. Their columns are told by what
// they hold, and of the ways to read them the one that adds up is taken: from the
// opening to the closing balance, or from the lines to the total.
//
// A seal is the SHA-256 of the record list in the canonical JSON of RFC 8785. It
// shows that a list has not changed since its seal was noted down. It is no
// signature: whoever can change the list can compute a new one.
package records
