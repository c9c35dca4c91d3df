// Package worker puts crossfoot's queue in a program of your own. [Run] works on
// jobs as "crossfoot worker" does, [Submit] adds one as "crossfoot submit" does, and
// [Wait] gives its result. They can share a queue with the command, if it is of the
// same version.
//
// Pages are read in child processes, so that one that crashes or hangs costs that
// page only. A child is the importing program, started again; this package takes it
// over while packages are being initialised, so its main never runs. Keep work with
// side effects out of the init functions of a program that calls Run. It needs Linux.
package worker
