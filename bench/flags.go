package bench

import (
	"flag"
	"runtime"
	"strconv"
	"strings"
)

// testFlag returns the value of a flag of go test.
func testFlag(name string) string {
	if f := flag.Lookup("test." + name); f != nil {
		return f.Value.String()
	}
	return ""
}

// mustSetFlag sets a flag of go test, which every test binary has.
func mustSetFlag(name, value string) {
	if err := flag.Set("test."+name, value); err != nil {
		panic(err)
	}
}

// useFirstCPU sets GOMAXPROCS to the first value of -cpu. Package testing labels
// a benchmark's first sample with that, but sets it only after the sample is taken.
func useFirstCPU() {
	for value := range strings.SplitSeq(testFlag("cpu"), ",") {
		if n, err := strconv.Atoi(strings.TrimSpace(value)); err == nil {
			runtime.GOMAXPROCS(n)
			return
		}
	}
}
