package tesseract

import (
	"reflect"
	"unsafe"
)

/*
#include <stdlib.h>
#include <tesseract/capi.h>
*/
import "C"

// Knows reports whether the word list of the first of the languages has a word, spelt just so.
func Knows(word, lang string) (bool, error) {
	client, err := take(lang)
	if err != nil {
		return false, err
	}
	defer give(lang, client)
	text := C.CString(word)
	defer C.free(unsafe.Pointer(text))
	// gosseract does not wrap this call, and an engine of our own would load the language again.
	engine := reflect.ValueOf(client).Elem().FieldByName("api").UnsafePointer()
	return C.TessBaseAPIIsValidWord((*C.TessBaseAPI)(engine), text) != 0, nil
}
