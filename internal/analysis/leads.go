package analysis

import (
	"fmt"
	"slices"

	"github.com/jugbench/jugbench/internal/notation/units"
)

// A Lead is a range of measured sizes, and the solvers that lead at all of them.
type Lead struct {
	Solvers  []string
	From, To int64
}

func (l Lead) String() string {
	if l.From == l.To {
		return fmt.Sprintf("%s at size %s", l.Solvers[0], units.Size(l.To))
	}
	return fmt.Sprintf("%s from size %s to %s", l.Solvers[0], units.Size(l.From), units.Size(l.To))
}

// AddLead takes the leaders at the next size. A solver keeps the lead for as
// long as it is among them, so a tie is no change.
func AddLead(leads []Lead, size int64, leaders []string) []Lead {
	if last := len(leads) - 1; last >= 0 {
		still := slices.DeleteFunc(slices.Clone(leads[last].Solvers), func(s string) bool { return !slices.Contains(leaders, s) })
		if len(still) > 0 {
			leads[last].Solvers, leads[last].To = still, size
			return leads
		}
	}
	return append(leads, Lead{leaders, size, size})
}

// Changes writes leads as "a at size 10, then b from size 100 to 1000".
func Changes(leads []Lead) (text string) {
	for i, l := range leads {
		if i > 0 {
			text += ", then "
		}
		text += l.String()
	}
	return text
}
