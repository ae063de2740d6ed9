package cycle_test

import (
	"testing"

	"github.com/jugbench/jugbench/algorithms/cycle"
	"github.com/jugbench/jugbench/algorithms/solvertest"
)

func TestSolver(t *testing.T) { solvertest.Run(t, cycle.Solver{}) }
func TestBoth(t *testing.T)   { solvertest.Run(t, cycle.Both{}) }
