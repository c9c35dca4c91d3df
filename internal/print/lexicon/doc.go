// Package lexicon knows what the words in and around tables mean: that a label
// names a total, that a line is a folio, which month a name stands for. A word is
// evidence for its caller to weigh, never proof.
//
// Each language is one file under languages, named by its BCP 47 tag, and adding
// one takes no Go. en.yaml explains the keys. All languages are read at once,
// since a page seldom says which it is in.
//
// Case, accents and punctuation do not count. There is no stemming: a file lists
// each form that it means.
package lexicon
