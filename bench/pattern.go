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
	for _, levels := range alternatives(pattern) {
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

// alternatives splits a pattern as package testing does: at each "|" into whole
// alternatives, and those at each "/" into levels. Neither counts after a
// backslash, or within brackets or parentheses.
func alternatives(pattern string) (all [][]string) {
	var levels []string
	var start, brackets, parentheses int
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\':
			i++
		case c == '[':
			brackets++
		case c == ']':
			brackets = max(0, brackets-1)
		case brackets > 0:
		case c == '(':
			parentheses++
		case c == ')':
			parentheses--
		case parentheses == 0 && (c == '/' || c == '|'):
			levels = append(levels, pattern[start:i])
			start = i + 1
			if c == '|' {
				all, levels = append(all, levels), nil
			}
		}
	}
	return append(all, append(levels, pattern[start:]))
}
