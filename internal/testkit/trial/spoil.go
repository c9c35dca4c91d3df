package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// spoil damages a copy as downloads and disks do, and says how.
func spoil(whole []byte, random *rand.Rand) (data []byte, how string) {
	data = slices.Clone(whole)
	at := random.IntN(len(data))
	block := data[at:min(at+8<<random.IntN(10), len(data))]
	switch random.IntN(6) {
	case 0:
		return data[:at], fmt.Sprintf("cut at %d", at)
	case 1:
		end := max(len(data)-len(block), 1)
		return data[:end], fmt.Sprintf("cut at %d", end)
	case 2:
		clear(block)
		return data, fmt.Sprintf("%d bytes zeroed at %d", len(block), at)
	case 3:
		for i := range block {
			block[i] = byte(random.Uint32())
		}
		return data, fmt.Sprintf("%d bytes of noise at %d", len(block), at)
	case 4:
		return slices.Delete(data, at, at+len(block)), fmt.Sprintf("%d bytes lost at %d", len(block), at)
	}
	var places []int
	for range 1 + random.IntN(8) {
		at = random.IntN(len(data))
		data[at] ^= 1 << random.IntN(8)
		places = append(places, at)
	}
	return data, fmt.Sprintf("bits flipped at %v", places)
}
