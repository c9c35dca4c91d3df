// Package watch submits the files that appear in a folder.
//
// It polls, since a network share sends no events. A file is taken once its size
// and time have stood still, no local process has it open for writing, and it ends
// as its format should. Only when the store has it is the original moved to the
// subfolder "submitted". Nothing is ever deleted or overwritten.
package watch
