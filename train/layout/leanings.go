package main

import (
	"log"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/geometry/study"
)

// leanings names the measures that can only speak for a yes, and those that can only speak against it.
// Trees know nothing of pages unlike their samples; held to these, they still answer those sensibly.
var leanings = [study.Questions]struct{ yes, no string }{
	study.Prose: {"lines;run on;alone;justified;width", "beside figures;in a lattice;rows of figures near;written after one at its left;written before one at its right"},
	study.Member: {
		"hits;lanes hit;flush;figures in lanes;uprights that tie",
		"gap;widest gap;over the usual gap;own gap over the usual;over all gaps;caption;note;folio or count;skipped captions;longest skipped;skipped into the last lane;prose between;skipped a stranger;label: value;another pitch;code;enters a chart",
	},
	study.Header: {"names;wide;only rule;rule under;years;units;bold;turned", "alike;money;step of its figures;rows before;rules before;rule over the stub"},
	study.Gutter: {
		"clear width;ink between;ruled;walled;gap;least gap;parted;headings parted;gap to the region's;lowest heading;left: own headings;right: own headings;two figures",
		"struck;bound;thousands;headings struck;left: signs;right: signs",
	},
	study.Space: {"gap;gap over the others;rule;may break;another run;long figure after", "typed space;thousands;off the right's end;off the right's start"},
	study.Span:  {"between walls;over the rule;comes again", "walls inside;headings cut;years left out;off centre, in columns;columns nearer another"},
	study.Stack: {"as bold", "gap;over the body's gap;rule between;rule across;shade between"},
	study.Break: {
		"gap;over the gap of rows;over the gap of lines;over the gap before;over the gap after;rule;starts a band;figures stacked;figures alike;ruled off;spare;figures in the band;over the gap at rules;tightest text over it;amounts stacked in the band;written as a new row",
		"figures broken;into brackets;texts that wrap over it;texts that turn to lower case;written on in its row;written before the line over it",
	},
	study.Table: {
		"rows;full rows;filled;flush;sound;walled;long rules;sums;money;rule under the header;framed;rows ruled off;boxed;rows written by cell",
		"drawn;markers;label: value;unread;odd sizes;symbols;page numbers;under Contents;nearer a picture's;bare fills;on bars;at a scale;" +
			"bullets;relations;figures in steps;references;small stub;largest type;turned;table's caption;" +
			"columns written apart;comments;statements;struck by uprights",
	},
	study.Whole: {"weakest line", "columns written apart;left: written among its own;right: written among its own;" +
		"over: odds;under: odds;words left inside;lattices in it;first line again;years again;captions in it;left: level;right: level;rules reach left;rules reach right;beyond the rules' ends"},
}

// leaningsOf gives each measure of a question 1, -1, or 0 if it may speak either way.
func leaningsOf(q study.Question, measures []string) []float64 {
	signs := make([]float64, len(measures))
	for sign, names := range map[float64]string{1: leanings[q].yes, -1: leanings[q].no} {
		for name := range strings.SplitSeq(names, ";") {
			if at := slices.Index(measures, name); at >= 0 {
				signs[at] = sign
			} else if measures != nil {
				log.Fatalf("%v has no measure %q", q, name)
			}
		}
	}
	return signs
}
