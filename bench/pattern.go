package bench

import (
	"flag"
	"regexp"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/workload"
)

// testFlag returns the value of a flag of go test.
func testFlag(name string) string {
	if f := flag.Lookup("test." + name); f != nil {
		return f.Value.String()
	}
	return ""
}

// suiteFor returns the standard suite, unless one of the pattern's alternatives
// finds a set of the named benchmark only in the full one.
func suiteFor(pattern, benchmark string) workload.Suite {
	for _, alternative := range split(pattern, "|") {
		levels := split(alternative, "/")
		finds := func(suite workload.Suite) bool {
			return slices.ContainsFunc(workload.Selection{Suite: suite}.Sets(), func(set workload.Set) bool {
				return matches(levels, benchmark+"/"+set.Name())
			})
		}
		if !finds(workload.Standard) && finds(workload.Full) {
			return workload.Full
		}
	}
	return workload.Standard
}

// matches reports whether each level that both have lets the name through.
func matches(levels []string, name string) bool {
	parts := strings.Split(name, "/")
	for i := range min(len(levels), len(parts)) {
		if ok, err := regexp.MatchString(levels[i], parts[i]); err != nil || !ok {
			return false
		}
	}
	return true
}

// split cuts a pattern as package testing does. A separator does not count after a
// backslash, or within brackets or parentheses, and there the text before it is no
// whole expression.
func split(pattern, separator string) (parts []string) {
	var pieces []string
	for piece := range strings.SplitSeq(pattern, separator) {
		pieces = append(pieces, piece)
		part := strings.Join(pieces, separator)
		if _, err := regexp.Compile(part); err == nil {
			parts, pieces = append(parts, part), nil
		}
	}
	return parts
}
