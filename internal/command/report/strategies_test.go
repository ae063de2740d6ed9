package report

import (
	"context"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/bfs"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/jug"
	"github.com/jugbench/jugbench/plots"
)

// described is a user's solver that says what it is.
type described struct{ algorithms.Solver }

func (described) Name() string { return "mine" }

func (described) Describe() algorithms.Description {
	return algorithms.Description{Strategy: "guesses well"}
}

func TestEveryJugAndMoveIsDrawn(t *testing.T) {
	p := jug.Must(jug.Spec{Jugs: []int64{3, 5, 7}, Supply: jug.Tap, Goal: jug.Amount(4)})
	f := Strategies(t.Context(), p, catalog.Solvers{bfs.Solver{}}, algorithms.Limits{})
	says(t, fmt.Sprint(f.Panels[0].(plots.Levels).Steps), "[{start [0 0 0]} {fill 3 [0 0 7]} {pour 3 1 [3 0 4]}]")
}

// deaf takes an hour, whatever its context says.
type deaf struct{ bfs.Solver }

func (deaf) Solve(context.Context, jug.Puzzle, algorithms.Limits) (algorithms.Result, error) {
	time.Sleep(time.Hour)
	return algorithms.Result{}, nil
}

func TestSolversShareThePicturesTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const limit = 300 * time.Millisecond
		ctx, cancel := context.WithTimeout(t.Context(), limit)
		defer cancel()
		begun := time.Now()
		f := Strategies(ctx, example, catalog.Solvers{deaf{}, deaf{}, bfs.Solver{}, deaf{}}, algorithms.Limits{})
		if took := time.Since(begun); took > limit+grace {
			t.Errorf("it took %v", took)
		}
		says(t, f.Panels[1].(plots.Walk).Title, outOfTime)
		says(t, f.Panels[2].(plots.Walk).Title, "moves")
		time.Sleep(2 * time.Hour) // The solvers must end within the test.
	})
}
