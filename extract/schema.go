package extract

import _ "embed" // for go:embed

//go:embed result.schema.json
var schema string

// JSONSchema gives the JSON Schema, of draft 2020-12, that a result's JSON meets.
func JSONSchema() string { return schema }
