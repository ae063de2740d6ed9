package advice

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/units"
	"github.com/jugbench/jugbench/internal/workload"
)

func solverNames(candidates []*Candidate) []string {
	names := []string{}
	for _, c := range candidates {
		names = append(names, c.Solver)
	}
	return names
}

// JSON returns the advice as one object.
func (a Advice) JSON() (string, error) {
	out := struct {
		Solver   *string           `json:"solver"`
		Tied     []string          `json:"tied"`
		Rejected map[string]string `json:"rejected"`
		Ns       float64           `json:"ns_per_op,omitempty"`
		RunnerUp string            `json:"runner_up,omitempty"`
		Margin   float64           `json:"margin,omitempty"`
		Interval []float64         `json:"margin_interval,omitempty"`
		Nearest  string            `json:"nearest,omitempty"`
		Remedy   string            `json:"remedy,omitempty"`
	}{Tied: solverNames(a.Tied), Rejected: map[string]string{}}
	for _, c := range a.Rejected {
		out.Rejected[c.Solver] = c.Reason
	}
	if a.Winner != nil {
		out.Solver, out.Ns = &a.Winner.Solver, a.Winner.Time.Median
	}
	if a.RunnerUp != nil {
		margin := analysis.Compare(a.RunnerUp.Timing, a.Winner.Timing)
		if out.RunnerUp, out.Margin = a.RunnerUp.Solver, margin.Value; margin.Bounded() {
			out.Interval = []float64{margin.Lo, margin.Hi}
		}
	}
	if a.Nearest != nil {
		out.Nearest, out.Remedy = a.Nearest.Solver, a.Nearest.Remedy
	}
	text, err := json.Marshal(out)
	return string(text) + "\n", err
}

func (n Needs) describeNeeds() string {
	needs := []string{"any valid plan"}
	if n.Shortest {
		needs[0] = "the fewest moves"
	}
	if n.MaxLatency > 0 {
		needs = append(needs, "at most "+units.Time(float64(n.MaxLatency))+" for any puzzle")
	}
	if n.MaxMemory > 0 {
		needs = append(needs, "at most "+units.Bytes(float64(n.MaxMemory))+" allocated for any puzzle")
	}
	return strings.Join(needs, "; ")
}

// Brief returns the choice in a few words.
func (a Advice) Brief() string {
	if a.Winner == nil {
		return a.Name + ": no solver fits"
	}
	return fmt.Sprintf("%s: %s, %s a puzzle", a.Name, a.Winner.Solver, units.Time(a.Winner.Time.Median))
}

// Text returns the advice for people. Evidence is lines that say what was
// measured. It ends with a program that uses the winner.
func (a Advice) Text(evidence []string) string {
	var b strings.Builder
	switch {
	case a.Winner != nil:
		b.WriteString("Deploy " + a.Winner.Solver + ".\n\n" + units.Wrap(a.showing(), ""))
	case a.Open:
		b.WriteString("No solver finished within the limits, so the question is open.\n")
	default:
		b.WriteString("No solver fits.\n")
	}
	if a.Nearest != nil {
		b.WriteString(units.Wrap(fmt.Sprintf("The nearest miss is %s, which would fit with %s.", a.Nearest.Solver, a.Nearest.Remedy), ""))
	}
	b.WriteString("\n")
	for _, line := range append([]string{"Needs: " + a.describeNeeds() + "."}, evidence...) {
		b.WriteString(units.Wrap(line, "  "))
	}
	if len(a.Rejected) > 0 {
		b.WriteString("\nWhy not:\n")
	}
	for _, c := range a.Rejected {
		b.WriteString(units.Wrap(fmt.Sprintf("  %-14s %s", c.Solver, c.Reason), strings.Repeat(" ", 17)))
	}
	if a.Winner != nil {
		b.WriteString(snippet(a.Winner.Solver, a.Parts[0].Task))
	}
	return b.String()
}

// headroom is how far under a limit the worst puzzle must be for no caution.
const headroom = 2

func (a Advice) showing() string {
	w := a.Winner
	text := "It takes " + w.Time.Duration() + " a puzzle"
	if !math.IsNaN(w.WorstNs + w.WorstBytes) {
		text += fmt.Sprintf(", and at worst %s and %s of memory", units.Time(w.WorstNs), units.Bytes(w.WorstBytes))
	}
	if text += "."; a.RunnerUp != nil {
		margin, interval := analysis.Compare(a.RunnerUp.Timing, w.Timing), "too few samples for an interval"
		if margin.Bounded() {
			interval = fmt.Sprintf("95%% interval %s to %s", units.Factor(margin.Lo), units.Factor(margin.Hi))
		}
		text += fmt.Sprintf(" That is %s as fast as the runner-up, %s (%s).", units.Factor(margin.Value), a.RunnerUp.Solver, interval)
	}
	if len(a.Tied) > 0 {
		text += " It is tied with " + units.List(solverNames(a.Tied)) + "."
	}
	if a.MaxLatency > 0 && headroom*w.WorstNs > float64(a.MaxLatency) || a.MaxMemory > 0 && headroom*w.WorstBytes > float64(a.MaxMemory) {
		text += fmt.Sprintf(" Take care: it is within %d× of a limit, which other puzzles or a busier machine could pass.", headroom)
	}
	return text
}

// specs are a small puzzle of each kind, in Go.
var specs = map[workload.Kind]string{
	workload.Comoara2: "[]int64{3, 5, 8}, Goal: jug.Amount(4)",
	workload.HDU1495:  "[]int64{4, 1, 3}, Goal: jug.Halves()",
	workload.BOJ14867: "[]int64{3, 7}, Goal: jug.Exactly(3, 2)",
	workload.Three:    "[]int64{4, 7, 9}, Goal: jug.Amount(1)",
	workload.Four:     "[]int64{5, 7, 9, 12}, Goal: jug.Amount(6)",
	workload.Cases:    "[]int64{3, 5}, Goal: jug.Amount(4)",
}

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
	p := jug.Must(jug.Spec{Jugs: %[3]s})
	r, err := %[4]v{}.%[5]s(context.Background(), p, algorithms.Limits{})
	%[6]s
}
`

// snippet returns nothing for a solver that is not the project's.
func snippet(name string, task workload.Task) string {
	solver := catalog.All().Find(name)
	if solver == nil {
		return ""
	}
	method, use := "Count", "fmt.Println(r.Solvable, r.Moves, err)"
	if task.Output == workload.Plan {
		method, use = "Solve", "if err == nil && r.Solvable {\n\t\tfmt.Println(r.Plan.AppendTo(nil))\n\t}"
	}
	t := reflect.TypeOf(solver)
	module, _, _ := strings.Cut(t.PkgPath(), "/algorithms/")
	return fmt.Sprintf(program, module, t.PkgPath(), specs[task.Kind], t, method, use)
}
