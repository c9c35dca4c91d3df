// Package inputs keeps local copies of the store's inputs while they are in use,
// and for a little longer, so that the tasks of one job download and parse its file
// once. Even a store that is a folder is copied from: a share that drops out in
// mid-read would otherwise pass for a damaged page.
package inputs
