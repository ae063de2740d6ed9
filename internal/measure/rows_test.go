package measure

import (
	"testing"
	"time"

	"github.com/jugbench/jugbench/internal/workload/naive"
	"github.com/jugbench/jugbench/jug"
)

func TestTheRowsBeforeALimitAreAllThere(t *testing.T) {
	puzzles := ownPuzzles()
	for slow, hard := range puzzles {
		d := (&machine{tick: 1}).driver(t, paced{name: "a", cost: func(p jug.Puzzle, _ time.Duration) time.Duration {
			if p == hard {
				return time.Hour
			}
			return time.Microsecond
		}})
		rows, failure, err := d.Rows(t.Context(), Idle{}, ownCell("a"), puzzles, 0)
		if err != nil || failure == nil || !failure.AtLimit() || failure.Detail.Puzzle != hard.String() || len(rows) != slow {
			t.Fatalf("with puzzle %d too slow: got %d rows, %v, %v", slow, len(rows), failure, err)
		}
		for i, row := range rows {
			if fewest, _ := naive.Fewest(puzzles[i], new(1000)); row.Moves != fewest || row.Check != "" {
				t.Errorf("row %d is %+v", i, row)
			}
		}
	}
}
