package workload_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/auto"
	"github.com/jugbench/jugbench/algorithms/euclid"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/jug"
)

// count returns a puzzle's fewest moves, or -1.
func count(t *testing.T, p jug.Puzzle) int64 {
	t.Helper()
	r, err := auto.Solver{}.Count(t.Context(), p, algorithms.Limits{})
	if err != nil {
		t.Fatalf("%v: %v", p, err)
	}
	if !r.Solvable {
		return -1
	}
	return r.Moves
}

func round(t *testing.T, set workload.Set, seed uint64, round int) []jug.Puzzle {
	t.Helper()
	puzzles, err := set.Round(seed, round)
	if err != nil {
		t.Fatal(err)
	}
	return puzzles
}

func TestSetsHaveTheirShapes(t *testing.T) {
	var all []jug.Puzzle
	mean := map[workload.Set]float64{}
	for _, set := range (workload.Selection{Suite: workload.Full, Kinds: workload.Kinds()}).Sets() {
		puzzles := round(t, set, workload.DefaultSeed, 1)
		all = append(all, puzzles...)
		for _, p := range puzzles {
			moves := count(t, p)
			mean[set] += float64(moves) / float64(len(puzzles))
			switch classic := (euclid.Solver{}).Supports(p) != algorithms.Unsupported; {
			case (moves < 0) != (set.Shape == workload.Unsolvable):
				t.Errorf("%v: %v takes %d moves", set, p, moves)
			case p.Size() > set.Size || p.Size() < set.Size-set.Size/10:
				t.Errorf("%v: %v has the wrong size", set, p)
			case classic != (set.Kind.Family().Problem != nil):
				t.Errorf("%v: %v is of the wrong kind", set, p)
			case set.Shape == workload.Longest && slices.Contains(workload.Problems(), set.Kind) && set.Size >= 1000 && moves < set.Size/10*8:
				t.Errorf("%v: %v takes only %d moves", set, p, moves)
			}
		}
	}
	for set, typical := range mean {
		longest := set
		if longest.Shape = workload.Longest; set.Shape == workload.Typical && mean[longest] < typical {
			t.Errorf("%v takes %v moves, and the longest only %v", set, typical, mean[longest])
		}
	}
	// Stored runs can be compared with new ones only while this holds.
	if got := workload.Digest(all); got != "6805891a52885c3a" {
		t.Errorf("the puzzles have changed: their digest is %s", got)
	}
}

func TestGoalsHaveTheirPartlyFullJugs(t *testing.T) {
	for kind, want := range map[workload.Kind]int{workload.FourTap: 1, workload.FiveTap: 2, workload.FiveMid: 2} {
		for _, set := range (workload.Selection{Suite: workload.Full, Kinds: []workload.Kind{kind}, Sizes: []int64{10, 1000}}).Sets() {
			for _, p := range round(t, set, workload.DefaultSeed, 1) {
				partlyFull := 0
				for i, v := range p.Goal().State() {
					if v > 0 && v < p.Capacities()[i] {
						partlyFull++
					}
				}
				if partlyFull != want || (p.Water() > 0) != (kind == workload.FiveMid) {
					t.Errorf("%v: %v is of the wrong kind", set, p)
				}
			}
		}
	}
}

// Plain random puzzles are the twin: stratified ones must have their mean, and far
// less spread from round to round.
func TestStratifiedRoundsAreUnbiasedAndSteady(t *testing.T) {
	set := workload.Set{Kind: workload.BOJ14867, Shape: workload.Typical, Size: 100_000}
	meanMoves := func(puzzles []jug.Puzzle) (mean float64) {
		for _, p := range puzzles {
			mean += float64(count(t, p)) / float64(len(puzzles))
		}
		return mean
	}
	var stratified, plain []float64
	for i := range 1000 {
		puzzles := round(t, set, 7, i+1)
		random, _ := set.Draw(uint64(i), len(puzzles))
		stratified, plain = append(stratified, meanMoves(puzzles)), append(plain, meanMoves(random))
	}
	mean, spread := stat.MeanStdDev(stratified, nil)
	plainMean, plainSpread := stat.MeanStdDev(plain, nil)
	if math.Abs(mean/plainMean-1) > 0.025 || spread > plainSpread/3 {
		t.Errorf("got %v ± %v, and at random %v ± %v", mean, spread, plainMean, plainSpread)
	}
}

func TestNamesSurviveTheBenchmarkFormat(t *testing.T) {
	for _, solver := range []string{"bfs-map", "a b/c=d%20", "ünï-2", "<b>"} {
		cell := workload.Cell{Task: workload.Task{Set: workload.Set{Kind: "four", Shape: "longest", Size: 1e18}, Output: "plan"}, Solver: solver}
		grouped := cell
		grouped.Kind, grouped.Shape, grouped.Group = workload.Cases, workload.Given, solver
		for _, cell := range []workload.Cell{cell, grouped} {
			if got, ok := workload.ParseName(cell.Name()); !ok || got != cell {
				t.Errorf("%s: got %v, %v", cell.Name(), got, ok)
			}
		}
	}
}
