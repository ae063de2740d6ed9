package report

import (
	"cmp"
	"slices"
	"strings"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/grid"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
)

// handlesInFull spells out the short names by which the project's solvers say what they handle.
var handlesInFull = map[string]string{
	"all":             "every puzzle",
	"classic":         "two empty jugs with a tap, or three closed ones with A+B=C and C full",
	"polygon":         "two jugs with a tap, or any three closed ones, from any start",
	"tap":             "two to eight jugs with a tap, from any start, to an amount or to a state with at most one partly full jug",
	"state or halves": "three jugs or more, from any start, to a state or to halves; with a tap, several jugs must end partly full",
	"tap, any state":  "three jugs or more with a tap, from any start, to any state that empty jugs can reach",
	// Stored runs have these two, from solvers that took only an empty start.
	"several partly full": "three or more empty jugs with a tap, to a state with several partly full jugs",
	"tap, to a state":     "three or more empty jugs with a tap, to any state",
}

func handles(d algorithms.Description) string { return cmp.Or(handlesInFull[d.Handles], d.Handles) }

// solvers describes those of the run, each in its own words.
func (s *subject) solvers() section {
	t := listing{Columns: []column{{"solver", key}, {"strategy", 0}, {"handles", 0}, {"plans", 0}}, Labelled: true}
	for _, solver := range s.Solvers {
		d := s.Describe(solver)
		t.add("", item{solver, onlyIf(s.barred(solver), "barred")}, s.strategyItem(solver), plainItem(handles(d)), plainItem(s.plans(solver)))
	}
	return section{ID: "solvers", Menu: "Solvers", Title: "The solvers", Table: t.trimmed(), Notes: []string{s.explainSearches(s.Solvers)}, Figures: s.strategies()}
}

func (s *subject) strategyItem(solver string) item {
	for _, program := range s.Settings.Programs {
		switch {
		case program.Name != solver:
		case program.Command != nil:
			return item{"an outside program", strings.Join(program.Command, " ")}
		case program.Name == catalog.OwnProgram:
			return item{"this suite's own command, as a whole process", "compare solve"}
		}
	}
	return plainItem(cmp.Or(s.Describe(solver).Strategy, "it does not describe itself"))
}

// isOurs reports whether a solver of the run is the project's. A user's solver or
// program may have the name of one of ours.
func (s *subject) isOurs(solver string) bool {
	ours := catalog.All().Find(solver)
	return ours != nil && s.Describe(solver).Strategy == catalog.Describe(ours).Strategy
}

// searchNotes say how the three breadth-first searches differ. A reader would otherwise
// take bfs for the textbook's search, and hold a search of their own against it.
var searchNotes = map[string]string{
	"bfs":      "bfs keeps bits only for the states that can occur, which have a jug full or empty, and on the classic puzzles it knows which two moves are worth trying.",
	"bfs-grid": "bfs-grid is the textbook's bitset over all amounts.",
	"bfs-map":  "bfs-map keeps a hash map and tries every move, so it is the fair rival for a textbook search.",
}

// explainSearches has the note of each of the solvers that has one.
func (s *subject) explainSearches(solvers []string) string {
	var notes []string
	for _, solver := range solvers {
		if s.isOurs(solver) {
			notes = append(notes, searchNotes[solver])
		}
	}
	return sentences(notes...)
}

// plans says what a solver promised of its plans, or else what they were.
func (s *subject) plans(solver string) string {
	cells := s.cellsOf(solver, handled)
	timed := lists.Where(cells, (*analysis.CellStats).OK)
	shortest := lists.Where(timed, func(c *analysis.CellStats) bool { return c.Shortest })
	switch {
	case slices.ContainsFunc(cells, func(c *analysis.CellStats) bool { return c.Status == record.Wrong }):
		return "some are wrong"
	case len(timed) == 0:
		return ""
	case len(shortest) == 0:
		return "valid, perhaps longer"
	case len(shortest) < len(timed):
		return "shortest for some puzzles"
	case s.PromiseOf(timed[0].CellResult) == "":
		return "shortest in this run"
	}
	return "shortest"
}

// Solvers returns what solvers say of themselves: how they work, and which puzzles they handle.
func Solvers(solvers catalog.Solvers) string {
	const longestStrategy = 55 // to stay within 80 columns
	t := grid.Table{Header: []string{"solver", "strategy", "plan"}}
	for _, s := range solvers {
		t.Add(s.Name(), grid.Shorten(catalog.Describe(s).Strategy, longestStrategy), string(analysis.UsualPromise(s)))
	}
	handledBy := func(s algorithms.Solver) string { return handles(catalog.Describe(s)) }
	described := lists.Where(solvers, func(s algorithms.Solver) bool { return handledBy(s) != "" })
	var lines []string
	for _, alike := range lists.Grouped(described, handledBy) {
		lines = append(lines, units.List(catalog.Solvers(alike).Names())+": "+handledBy(alike[0])+".")
	}
	return t.String() + headed("A valid plan may be longer than the shortest. The solvers handle these puzzles:", lines)
}
