// Package jobs keeps jobs: it submits, lists, cancels, retries and deletes them.
// Package tasks runs their tasks.
//
// The store is the record. A job's history is a few blobs that are created once
// and never changed, so of two racing endings exactly one counts:
//
//	queue.json                  the layout's version, and the store's identity
//	inputs/SHA                  a submitted file
//	uses/SHA/ID                 job ID needs that file, and its corrections
//	jobs/ID/spec                files, options and engine
//	jobs/ID/name-HASH           a further name that the file came under
//	jobs/ID/round-N             a person asked for try N
//	jobs/ID/plan-N              try N has started, on these pages
//	jobs/ID/end-N               how try N ended
//	jobs/ID/rewrite-N-DUE       the output folder is owed it once more
//	jobs/ID/sent-N-OUTLET-DUE   a delivery was made
//	jobs/ID/reviewed-N          its summary after corrections; this one is replaced
//	open/ID                     something is left to do
//	pages/ID/NUMBER             a page as it was read
//	results/ID/N.json           the result, before corrections and without a name
//	outlets/OUTLET              a process delivers there
//
// Redis holds Asynq's tasks, which carry references only, and an index for
// listing. Every change is written to the store first and followed by
// [Queue.Advance], which brings Redis in line and may be repeated at will. That one
// step also mends a lost task, a lost second of Redis's log, or a lost Redis.
//
// Tasks run at least once, so a page may be read twice and a webhook sent twice.
package jobs
