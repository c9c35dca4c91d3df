// Package jobs keeps jobs: it submits, lists, cancels, retries and deletes them.
// Package tasks runs their tasks.
//
// The store is the record. A job's history is a few blobs that are created once
// and never changed, so of two racing endings exactly one counts:
//
//	queue.json                  the layout's version, and the store's identity
//	inputs/SHA                  a submitted file
//	uses/SHA/ID                 job ID needs that file
//	corrections/SHA/N.json      package review's log, which outlives the file's jobs
//	recounts/SHA/N.json         that correction has yet to reach the file's jobs
//	batches/HASH/HASH           a file of a batch that was skipped
//	jobs/ID/spec                files, options and engine
//	jobs/ID/name-HASH           a further name that the file came under
//	jobs/ID/batch-HASH          a batch that it came in, and its name there
//	jobs/ID/successor           a rerun has taken its place in its batches
//	jobs/ID/active              when it was last submitted again; this one is replaced
//	jobs/ID/round-N             a person asked for try N
//	jobs/ID/plan-N              try N has started, on these pages
//	jobs/ID/end-N               how try N ended
//	jobs/ID/rewrite-N-DUE       the output folder is owed it once more
//	jobs/ID/sent-N-OUTLET-DUE   a delivery is no longer owed
//	jobs/ID/sent-...-missed     because it was given up on
//	jobs/ID/reviewed-N          its summary after corrections; this one is replaced
//	open/ID                     something is left to do
//	pages/ID/NUMBER             a page as it was read
//	results/ID/N.json           the result, before corrections and without a name
//	outlets/OUTLET              a process delivers there
//
// Redis holds Asynq's tasks, which carry references only, short locks, and an index
// for listing. Every change is written to the store first and followed by
// [Queue.Advance], which brings Redis in line and may be repeated at will. That one
// step also mends a lost task, a lost second of Redis's log, or a lost Redis.
//
// Tasks run at least once, so a page may be read twice and a webhook sent twice.
package jobs
