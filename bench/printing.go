package bench

import (
	"log"
	"os"
	"testing"
)

// shownPrinting is how many bytes of a solver's printing are logged for a repeat.
const shownPrinting = 1 << 10

// holdPrinting keeps what a solver prints out of the line of its result, which
// package testing has already begun. Releasing it returns the start of what was printed.
func holdPrinting(b *testing.B) (release func() string) {
	held, err := os.CreateTemp(b.TempDir(), "")
	if err != nil {
		b.Fatal(err)
	}
	stdout, stderr, logged := os.Stdout, os.Stderr, log.Writer()
	os.Stdout, os.Stderr = held, held
	if logged == stderr {
		log.SetOutput(held)
	}
	return func() string {
		os.Stdout, os.Stderr = stdout, stderr
		log.SetOutput(logged)
		start := make([]byte, shownPrinting)
		n, _ := held.ReadAt(start, 0) // The file is short of the buffer, or fills it.
		_ = held.Close()              // The file is thrown away.
		return string(start[:n])
	}
}
