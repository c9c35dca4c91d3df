// Package queuetest sets up queues for tests: a real redis-server, a real store, real
// child processes, and a reader of scripts in place of documents, whose pages
// crash, hang or wait as they are told.
package queuetest
