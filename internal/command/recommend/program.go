package recommend

import (
	"fmt"
	"go/format"
	"math/bits"
	"path"
	"reflect"
	"strings"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

const programText = `package main

import (
	"context"
	"fmt"
	"log"
	%[7]s

	"%[1]s/algorithms"
	"%[2]s"
	"%[1]s/jug"
)

func main() {
	p := jug.Must(jug.Spec{%[3]s})
	%[4]s
	r, err := %[5]s
	if err != nil {
		log.Fatal(err)
	}
	%[6]s
}
`

// module is the project's import path.
var module = path.Dir(reflect.TypeFor[algorithms.Limits]().PkgPath())

// isOurs reports whether a solver is one of the project's, whatever its name.
func isOurs(solver algorithms.Solver) bool {
	t := reflect.TypeOf(solver)
	return t != nil && strings.HasPrefix(t.PkgPath(), module+"/algorithms/")
}

// program returns one that uses a solver of the project's on a puzzle, under the
// user's limits. The author of any other solver knows how to call it.
func program(solver algorithms.Solver, p jug.Puzzle, output workload.Output, n Needs) string {
	if !isOurs(solver) {
		return ""
	}
	t := reflect.TypeOf(solver)
	deadline, timeImport := "ctx := context.Background()", ""
	if n.MaxLatency > 0 {
		deadline = fmt.Sprintf("ctx, cancel := context.WithTimeout(context.Background(), %s)\ndefer cancel()", durationSource(n.MaxLatency))
		timeImport = `"time"`
	}
	method, use := "Count", "fmt.Println(r.Solvable, r.Moves)"
	if output == workload.Plan {
		method, use = "Solve", "if r.Solvable {\nfmt.Println(r.Plan.AppendTo(nil))\n}"
	}
	call := fmt.Sprintf("%v{}.%s(ctx, p, algorithms.Limits{%s})", t, method, limitsSource(n.MaxMemory))
	text, err := format.Source(fmt.Appendf(nil, programText, module, t.PkgPath(), puzzleSource(p), deadline, call, use, timeImport))
	if err != nil {
		panic(err) // It holds no text of a user's.
	}
	return fmt.Sprintf("\nTo use it, go get %s and write:\n\n%s", module, text)
}

// durationSource writes a time in Go, in the largest unit that divides it.
func durationSource(d time.Duration) string {
	unit := time.Second
	names := []string{"Second", "Millisecond", "Microsecond", "Nanosecond"}
	for d%unit != 0 {
		unit, names = unit/1000, names[1:]
	}
	return fmt.Sprintf("%d*time.%s", d/unit, names[0])
}

// limitsSource writes the fields of a solver's Limits in Go.
func limitsSource(memory int64) string {
	if memory == 0 {
		return ""
	}
	// The shift is to the largest of KiB, MiB and so on that divides it.
	if shift := bits.TrailingZeros64(uint64(memory)) / 10 * 10; shift > 0 {
		return fmt.Sprintf("Memory: %d << %d", memory>>shift, shift)
	}
	return fmt.Sprint("Memory: ", memory)
}

// puzzleSource writes the fields of a puzzle's Spec in Go, without those left to default.
func puzzleSource(p jug.Puzzle) string {
	list := func(s jug.State) string { return "[]int64{" + p.Format(s) + "}" }
	fields := "Jugs: " + list(p.Capacities())
	spec := jug.Spec{Jugs: p.Spec().Jugs, Goal: jug.Amount(0)}
	if usual := jug.Must(spec); usual.Tap() != p.Tap() {
		spec.Supply = p.Spec().Supply
		fields += ", Supply: " + map[bool]string{true: "jug.Tap", false: "jug.Closed"}[p.Tap()]
	}
	if usual := jug.Must(spec); usual.Start() != p.Start() {
		fields += ",\nStart: " + list(p.Start())
	}
	return fields + ",\nGoal: jug." + goalSource(p)
}

func goalSource(p jug.Puzzle) string {
	switch g := p.Goal(); g.Kind() {
	case jug.AmountGoal:
		return fmt.Sprintf("Amount(%d)", g.Amount())
	case jug.AmountInGoal:
		return fmt.Sprintf("AmountIn(%d, %d)", g.Amount(), g.Jug())
	case jug.StateGoal:
		return "Exactly(" + p.Format(g.State()) + ")"
	case jug.HalvesGoal:
		return "Halves()"
	case jug.TotalGoal:
		return fmt.Sprintf("Total(%d)", g.Amount())
	}
	panic("recommend: goalSource lacks the goal of " + p.String())
}
