package stitch

import (
	"iter"

	"github.com/crossfoot/crossfoot/geometry/internal/grids"
	"github.com/crossfoot/crossfoot/internal/cores"
)

// Tables joins the parts on the leaves, which are in page order.
func Tables(leaves iter.Seq[*grids.Leaf]) []*grids.Table {
	chains := joinShortPages(link(spreads(leaves)))
	tables, settled := make([]*grids.Table, len(chains)), make([]*chain, len(chains))
	cores.Each(len(chains), grids.PagesPerCore, func(i int) {
		settled[i] = chains[i].settled()
		tables[i] = settled[i].table()
	})
	// Chains share leaves, so those learn only now of the parts that were cut anew.
	for i, c := range chains {
		for k, old := range c.parts {
			if p := settled[i].parts[k]; p != old {
				old.Leaf.Replace(old, p)
			}
		}
	}
	return joinBands(joinSideways(tables))
}

// Apart makes a table of each part.
func Apart(leaves iter.Seq[*grids.Leaf]) []*grids.Table {
	var tables []*grids.Table
	for leaf := range leaves {
		for _, p := range leaf.Parts {
			tables = append(tables, &grids.Table{Grid: p.Grid, Parts: []*grids.Part{p}})
		}
	}
	return tables
}
