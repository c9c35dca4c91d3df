// Package spool turns a stream into a temporary file, since a PDF is read from its
// end and child processes open their input by its path.
package spool
