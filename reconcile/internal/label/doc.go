// Package label tells what a row's label or a column's heading says about the
// figures beside it, such as that they are a total or a rate. It knows English,
// German, French and Spanish. A label is evidence for a relation, never proof.
package label
