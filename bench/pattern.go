package bench

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/internal/workload"
)

// onlyEnter is an alternative for a pattern. It has BenchmarkSolve called, and chooses no cell.
const onlyEnter = "|^BenchmarkSolve$/^$"

// A pattern is a value of -bench or -skip: some alternatives, each with an expression for
// each level of a name. Package testing does the choosing in the end. But the check before
// timing must know beforehand which solvers and sizes were asked for.
type pattern [][]string

func parsePattern(text string) (p pattern) {
	if text == "" {
		return nil
	}
	for _, alternative := range split(strings.ReplaceAll(text, " ", "_"), "|") { // Package testing rewrites spaces too.
		p = append(p, split(alternative, "/"))
	}
	return p
}

// chooses reports whether the pattern matches the whole name of a cell's benchmark.
func (p pattern) chooses(name string) bool {
	return slices.ContainsFunc(p, func(levels []string) bool {
		return len(levels) <= strings.Count(name, "/")+1 && matches(levels, name)
	})
}

// hint returns the line for a pattern that chose none of a benchmark's cells. The line shows
// how to choose one solver: the one that the pattern seems to mean, or else the first.
func hint(text, benchmark string, cells []workload.Cell) string {
	text = strings.TrimSuffix(text, onlyEnter)
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("/=^$|()", r) })
	meant := cells[max(0, slices.IndexFunc(cells, func(c workload.Cell) bool { return slices.Contains(words, c.Solver) }))]
	levels := strings.Split(meant.Name(), "/")
	working := strings.TrimPrefix(benchmark, "Benchmark") + strings.Repeat("/", len(levels)) + regexp.QuoteMeta(levels[len(levels)-1]) + "$"
	return fmt.Sprintf("# -bench %q chooses no cell of %s. To choose one solver, use -bench '%s'\n", text, benchmark, working)
}

// suiteFor returns the standard suite, unless one of the pattern's alternatives
// finds a set of the named benchmark only in the full one.
func suiteFor(text, benchmark string) workload.Suite {
	for _, levels := range parsePattern(text) {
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
func split(text, separator string) (parts []string) {
	var pieces []string
	for piece := range strings.SplitSeq(text, separator) {
		pieces = append(pieces, piece)
		part := strings.Join(pieces, separator)
		if _, err := regexp.Compile(part); err == nil {
			parts, pieces = append(parts, part), nil
		}
	}
	return parts
}
