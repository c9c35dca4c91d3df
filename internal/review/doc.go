// Package review keeps people's corrections, and applies them to a result.
//
// A [Log] holds the entries of each file under the file's hash, apart from the
// machine's reading. Entries are only ever added: an undo is one more entry. Each
// names its place by page and box, not by row and column, so it finds its cell
// again after a new extraction. [Apply] replays the entries on a copy of a result
// and reconciles it again. An entry that finds no place is listed in the document,
// which then needs review.
//
// Two writers cannot take the same number in a log, and an entry made without
// sight of another person's entry on the same place is refused with a [Conflict].
package review
