package recommend

import (
	"fmt"
	"path"
	"reflect"
	"strings"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

const program = `
To use it, go get %[1]s and write:

package main

import (
	"context"
	"fmt"

	"%[1]s/algorithms"
	"%[2]s"
	"%[1]s/jug"
)

func main() {
	p := jug.Must(jug.Spec{%[3]s})
	r, err := %[4]v{}.%[5]s(context.Background(), p, algorithms.Limits{})
	%[6]s
}
`

// snippet returns a program that uses a solver of the project's. The author of
// any other knows how to call it.
func snippet(solver algorithms.Solver, task workload.Task) string {
	module := path.Dir(reflect.TypeFor[algorithms.Limits]().PkgPath())
	t := reflect.TypeOf(solver)
	if t == nil || !strings.HasPrefix(t.PkgPath(), module+"/algorithms/") {
		return ""
	}
	method, use := "Count", "fmt.Println(r.Solvable, r.Moves, err)"
	if task.Output == workload.Plan {
		method, use = "Solve", "if err == nil && r.Solvable {\n\t\tfmt.Println(r.Plan.AppendTo(nil))\n\t}"
	}
	return fmt.Sprintf(program, module, t.PkgPath(), source(task.Kind.Example()), t, method, use)
}

// source writes the fields of a puzzle's Spec in Go, without those left to default.
func source(p jug.Puzzle) string {
	list := func(s jug.State) string { return "[]int64{" + p.Format(s) + "}" }
	fields := "Jugs: " + list(p.Capacities())
	spec := jug.Spec{Jugs: p.Spec().Jugs, Goal: jug.Amount(0)}
	if usual := jug.Must(spec); usual.Tap() != p.Tap() {
		spec.Supply = p.Spec().Supply
		fields += ", Supply: " + map[bool]string{true: "jug.Tap", false: "jug.Closed"}[p.Tap()]
	}
	if usual := jug.Must(spec); usual.Start() != p.Start() {
		fields += ",\n\t\tStart: " + list(p.Start())
	}
	goal := "Halves()"
	switch g := p.Goal(); g.Kind() {
	case jug.AmountGoal:
		goal = fmt.Sprintf("Amount(%d)", g.Amount())
	case jug.AmountInGoal:
		goal = fmt.Sprintf("AmountIn(%d, %d)", g.Amount(), g.Jug())
	case jug.StateGoal:
		goal = "Exactly(" + p.Format(g.State()) + ")"
	}
	return fields + ",\n\t\tGoal: jug." + goal
}
