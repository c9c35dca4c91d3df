// Package sample makes small tables and PDFs from text, so that a test shows the
// document it is about. Only tests import it.
package sample
