// Package tasks runs the tasks of package jobs: it opens files, reads pages,
// assembles results and delivers them, and shares in the queue's upkeep.
//
// Urgent and bulk tasks have an Asynq server each, over one reader whose children
// serve pages in the order asked. An urgent page therefore waits for one page at
// most, however long the bulk job is.
//
// An error is one of three things. A fault of the input ends the job, or fails the
// page, at once. A mishap of the reader is tried a few times, and then treated so
// too. Anything else is an outage of Redis or the store, which is waited out for as
// long as it takes and costs no tries.
package tasks
