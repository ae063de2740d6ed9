package trial

import "math/rand/v2"

// depths is how many frames of [deeper] cover a page of 4 KiB. Each takes about 32 bytes.
const depths = 128

// AtRandomDepth runs f with a random number of frames below it on the stack.
//
// A solver's speed depends on where its variables lie within a page of memory. At a few places
// in a hundred, the same code takes a tenth longer. If every timing began at the same depth,
// a solver that met such a place would be slow in every round, and no interval would show
// that as chance.
func AtRandomDepth(f func()) { deeper(rand.IntN(depths), f) }

//go:noinline
func deeper(frames int, f func()) {
	if frames == 0 {
		f()
		return
	}
	deeper(frames-1, f)
}
