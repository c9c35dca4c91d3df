// Package batch takes many files through the pipeline and delivers the results.
//
// [Find] turns a command line's files and folders into inputs with names of their
// own. [Run] reads them, several at once. An [Output] writes each result, says
// what went wrong and keeps the tally; results that come from a queue go through
// it too, and so get the same names and bytes.
//
// What is printed comes in the order of the inputs, however many are read at once.
package batch
