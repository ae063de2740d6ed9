package trial

import (
	"math"

	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/workload"
)

// A Row is one solver's figures for one puzzle. The cost is that of one call.
type Row struct {
	Cost
	// Moves is the solver's count, or [record.NoPlan].
	Moves  int64        `json:"moves"`
	States int64        `json:"states,omitempty"`
	Check  record.Check `json:"check"`
	// OnlyValid is set if the solver does not promise the fewest moves for the puzzle.
	OnlyValid bool `json:"only_valid,omitempty"`
}

// Summary returns what some rows say of a cell: the sample of their means, how
// they were checked, and a digest of their counts.
func Summary(rows []Row) (s record.Sample, check record.Check, answers string) {
	var sum Cost
	var moves []int64
	var states, mostBytes float64
	check = record.Replayed
	for _, r := range rows {
		sum.Ns += r.Ns
		sum.Bytes += r.Bytes
		sum.Allocs += r.Allocs
		states += float64(r.States)
		mostBytes = max(mostBytes, r.Bytes)
		moves = append(moves, r.Moves)
		check = check.Weaker(r.Check)
	}
	n := float64(len(rows))
	s = record.Unmeasured()
	s.Iterations, s.Ns, s.Moves, s.States = len(rows), sum.Ns/n, record.MeanMoves(moves), states/n
	s.Bytes, s.Allocs, s.MaxBytes = math.Floor(sum.Bytes/n), math.Floor(100*sum.Allocs/n)/100, mostBytes
	return s, check, workload.Digest(moves)
}
