// Package profile reads the YAML file that holds the settings for a family of
// documents, and the other text that people give on the command line.
//
// A profile's keys are extract's flags, with dashes or underscores, and a few
// that have no flag. It is read node by node rather than into a struct, so that
// every mistake has its line, and so that a value such as 1234.50 or "no" stays
// the text that was typed. Paths in it are relative to its own folder.
package profile
