// Package net is a small convolutional network that reads one line of type or of
// handwritten figures.
//
// It sees three characters to each side, so it judges a figure by its ink alone. It has
// learnt points, commas and signs from their size and place, and passes over leaders,
// specks, ticks and scraps of rules. It gives the chance of every character at every
// fourth pixel, from which the chance of any whole text follows by connectionist temporal
// classification (CTC).
//
// Its layers and alphabet are whatever weights.bin says, which train/recogniser makes.
package net
