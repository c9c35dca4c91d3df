// Package isolate reads and assembles in reusable child processes, so that a page or
// a document that crashes, hangs or swells costs only itself.
//
// A child is the same program, started again with a mark in its environment. A
// program that uses a [Pool] must therefore begin with
//
//	if isolate.IsChild() {
//		isolate.Serve(routing.New())
//	}
//
// Requests and replies travel as gob on two pipes of their own, because native
// libraries write to standard output and swap standard error. Passwords travel
// that way too, never in arguments or the environment.
//
// This guards against accidents and is no sandbox: a child has all the rights of
// its parent. It needs Linux, for /proc and the parent-death signal.
package isolate
