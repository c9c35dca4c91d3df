// Package pipeline is the one path from a file to its checked tables, shared by
// the command, the library and the worker.
//
// It has two halves. A [Reader] turns each page into a page.Page, on its own and
// with all the native code. [Assemble] turns pages into a table.Document, in
// pure Go. This package holds no native code itself: source/routing is the
// Reader that works in this process, and package isolate runs it in children.
package pipeline
