package judge

import (
	"fmt"
	"slices"

	"github.com/jugbench/jugbench/jug"
)

// twoJugMoves are all the moves of two jugs and a tap.
var twoJugMoves = [...]jug.Move{jug.Fill(1), jug.Fill(2), jug.Empty(1), jug.Empty(2), jug.Pour(1, 2), jug.Pour(2, 1)}

// moveLines are how a format writes each of twoJugMoves.
type moveLines [len(twoJugMoves)]string

func (lines *moveLines) write(w *Writer, plan jug.Plan) error {
	for m := range plan.All() {
		i := slices.Index(twoJugMoves[:], m)
		if i < 0 {
			return fmt.Errorf("%s cannot say the move %q", w.format, m)
		}
		if err := w.writeLine(lines[i]); err != nil {
			return err
		}
	}
	return nil
}
