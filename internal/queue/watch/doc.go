// Package watch submits the files that appear in a folder.
//
// A file is known by its content, and one that is no document is named in the log and
// left where it is.
//
// It polls, since a network share sends no events. A file is taken once its size
// and time have stood still, no local process has it open for writing, and it ends
// as its format should. Only when the store has it is the original moved to the
// subfolder "submitted". Nothing is ever deleted or overwritten.
package watch
