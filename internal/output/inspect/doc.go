// Package inspect draws what the readers and the geometry found over a picture of
// the page, and counts it.
//
//	grey     words            red      rules
//	yellow   fills            purple   drawings and unread prose
//	teal     tagged cells     blue     cells, tinted in the header
//	green    a table's edge   orange   doubted words and flagged cells
//	brown    print in no table, with the reason
package inspect
