package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/notation/units"
)

// A defeat is a task on which one solver is known to be behind another.
type defeat struct {
	winner, loser *analysis.CellStats
	margin        analysis.Ratio // the loser's time over the winner's
}

// heaviest describes the defeat with the widest margin.
func heaviest(defeats []defeat) string {
	d := slices.MaxFunc(defeats, func(a, b defeat) int { return cmp.Compare(a.margin.Value, b.margin.Value) })
	return fmt.Sprintf("on %s, where %s takes %v as long as %s", taskName(d.loser.Task), d.loser.Solver, d.margin, d.winner.Solver)
}

// duel says where a cleverer search beats a plain one, and where it loses to it.
func (s *subject) duel(clever, plain string) string {
	var won, lost []defeat
	var tied, unclear, cleverAlone, plainAlone int
	for _, comparison := range s.Comparisons {
		c, p := comparison.Cell(clever), comparison.Cell(plain)
		switch {
		case c == nil || p == nil:
		case c.OK() && p.Status.AtLimit():
			cleverAlone++
		case p.OK() && c.Status.AtLimit():
			plainAlone++
		case c.OK() && p.OK():
			d, defeats := defeat{p, c, c.Over(p)}, &lost
			if d.margin.Value < 1 {
				d, defeats = defeat{c, p, p.Over(c)}, &won
			}
			switch d.margin.Standing() {
			case analysis.Tied:
				tied++
			case analysis.Unclear:
				unclear++
			default:
				*defeats = append(*defeats, d)
			}
		}
	}
	both := len(won) + len(lost) + tied + unclear
	if both == 0 {
		return ""
	}
	all := []string{fmt.Sprintf("Of %s that both do, %s beats %s on %d and loses to it on %d%s%s.", units.Count(both, "task"), clever, plain,
		len(won), len(lost), provided(tied > 0, fmt.Sprintf("; on %d they tie", tied)), provided(unclear > 0, fmt.Sprintf("; on %d it is %s", unclear, tooNoisy)))}
	if won != nil {
		all = append(all, "It gains most "+heaviest(won)+".")
	}
	if lost != nil {
		all = append(all, "It loses most "+heaviest(lost)+".")
	}
	const alone = "On %d more, %s finishes and %s reaches a limit."
	return sentences(append(all,
		provided(cleverAlone > 0, fmt.Sprintf(alone, cleverAlone, clever, plain)),
		provided(plainAlone > 0, fmt.Sprintf(alone, plainAlone, plain, clever)))...)
}
