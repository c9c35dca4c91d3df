// Package store keeps blobs by key, in a folder or in an S3 bucket. It is the
// record of the queue and of corrections: whatever Redis holds can be rebuilt
// from it.
//
// A key is a relative path with slashes, none of whose parts starts with a dot.
// Every write is atomic: a reader sees the old blob or the new one, whole. All but
// [Store.Stash] are durable too. There are no transactions, so writers that may race
// use [Store.Create].
//
// A missing blob is [fs.ErrNotExist], and a taken key is [fs.ErrExist].
package store
