// Package net is a small convolutional network that reads one line of type.
//
// It knows no language, so it judges a figure by its ink alone, and it has learnt
// points, commas, signs and specks from their size and place. It gives the chance
// of every character at every third pixel, from which the chance of any whole text
// follows by connectionist temporal classification (CTC).
//
// It knows ASCII, the usual accents of western Europe and a few signs.
// Anything else, or a character under a blot, is [Other].
// The folder training makes weights.bin from made-up lines of type.
package net
