package main

import (
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

/*
#cgo LDFLAGS: -ldl
#define _GNU_SOURCE
#include <dlfcn.h>

// OpenCV may bring OpenBLAS, which on loading starts a thread for each core, to spin for work that never comes.
__attribute__((constructor)) static void stop_openblas(void) {
	int (*stop)(void) = dlsym(RTLD_DEFAULT, "blas_thread_shutdown_");
	if (stop) stop();
}
*/
import "C"

// onlyNamed leaves out all other commands if the first argument names one, since their flags take a sixth of the start.
func onlyNamed(args []string) kong.Option {
	var names []string
	for field := range reflect.TypeFor[commands]().Fields() {
		if _, isCommand := field.Tag.Lookup("cmd"); isCommand {
			names = append(names, strings.ToLower(field.Name))
		}
	}
	if len(args) == 0 || !slices.Contains(names, args[0]) {
		return kong.IgnoreFields()
	}
	others := slices.DeleteFunc(names, func(name string) bool { return name == args[0] })
	return kong.IgnoreFields(`^commands\.(?i:` + strings.Join(others, "|") + `)$`)
}
