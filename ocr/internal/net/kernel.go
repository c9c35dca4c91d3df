package net

import (
	"os"
	"sync"
	"unsafe"
)

// #include "kernel.h"
import "C"

// kernel is a set of instructions that the sums are taken with. All give the same bits.
type kernel struct {
	name string
	path C.int
}

// kernels lists those that this processor has, the fastest first.
func kernels() (usable []kernel) {
	for _, k := range []kernel{{"avx512", C.CROSSFOOT_AVX512}, {"avx2", C.CROSSFOOT_AVX2}, {"neon", C.CROSSFOOT_NEON}, {"plain", C.CROSSFOOT_PLAIN}} {
		if C.crossfoot_can_run(k.path) != 0 {
			usable = append(usable, k)
		}
	}
	return usable
}

// fastest can be overruled with CROSSFOOT_KERNEL, to time what other processors would do.
var fastest = sync.OnceValue(func() kernel {
	usable := kernels()
	for _, k := range usable {
		if k.name == os.Getenv("CROSSFOOT_KERNEL") {
			return k
		}
	}
	return usable[0]
})

// panel is how many outputs have their weights side by side.
const panel = C.PANEL

// convolve takes the window that starts at each of from to the matching place of to, in out or else
// in scores. A column of the input has so many bytes.
func (k kernel) convolve(l *layer, in []uint8, column int, from, to []int32, out []uint8, scores []float32) {
	shape := C.crossfoot_layer{
		width: C.int(l.Width), run: C.int(l.run()), apart: C.int(int(l.Spacing) * column),
		inputs: C.int(l.Inputs), outputs: C.int(l.Outputs), size: C.int(len(in)), adds: C.int(l.Adds),
	}
	C.crossfoot_convolve(k.path, shape, (*C.int8_t)(&l.weights[0]), (*C.int32_t)(&l.bias[0]), (*C.float)(&l.scale[0]), (*C.uint8_t)(&in[0]),
		(*C.int32_t)(&from[0]), (*C.int32_t)(&to[0]), C.int(len(from)), (*C.uint8_t)(unsafe.SliceData(out)), (*C.float)(unsafe.SliceData(scores)))
}
