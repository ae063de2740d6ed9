package report

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
)

// A field is a column of summary.csv and a key of summary.json. Its value is
// JSON, or empty if the cell has none.
type field struct{ name, value string }

func jsonText(s string) string {
	if s == "" {
		return ""
	}
	quoted, _ := json.Marshal(s) // Every string can be written.
	return string(quoted)
}

// exactly keeps every digit, so that a ratio is exactly the quotient of two times.
func exactly(v float64) string {
	return numberItem(v, func(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }).Text
}

// noFormula keeps a spreadsheet from running text that starts like a formula.
func noFormula(text string) string {
	if strings.IndexAny(text, "=+-@\t\r") == 0 {
		return "'" + text
	}
	return text
}

// fields lists a cell's fields. Users' scripts depend on their names.
func fields(c *analysis.CellStats) []field {
	var samples, puzzles, fastest string
	if c.OK() {
		samples, fastest = strconv.Itoa(len(c.Samples)), strconv.FormatBool(c.Fastest)
	}
	if c.Puzzles > 0 {
		puzzles = strconv.Itoa(c.Puzzles)
	}
	number := func(v float64) string { return exactly(math.Round(1e3*v) / 1e3) }
	return []field{
		{"puzzle", jsonText(string(c.Kind))}, {"shape", jsonText(string(c.Shape))}, {"size", strconv.FormatInt(c.Size, 10)},
		{"output", jsonText(string(c.Output))}, {"solver", jsonText(c.Solver)}, {"status", jsonText(string(c.Status))},
		{"samples", samples},
		{"time_ns", exactly(c.Time.Value)}, {"time_low", exactly(c.Time.Lo)}, {"time_high", exactly(c.Time.Hi)},
		{"moves", number(c.Moves)}, {"states", number(c.States)},
		{"bytes_per_op", number(c.Memory())}, {"allocs_per_op", number(c.Allocs)},
		{"puzzles", puzzles}, {"median_ns", number(c.MedianNs)}, {"p95_ns", number(c.P95Ns)}, {"max_ns", number(c.MaxNs)},
		{"startup_ns", number(c.StartupNs)}, {"max_bytes", number(c.MaxBytes)}, {"peak_rss_bytes", number(c.Resident)},
		{"timing", jsonText(timedAs(c))}, {"fastest", fastest}, {"check", jsonText(string(c.Check))},
		{"detail", jsonText(c.Detail.String())},
		{"group", jsonText(c.Group)}, {"standing", jsonText(string(c.Standing))}, {"baseline", jsonText(c.Baseline)},
		{"ratio", exactly(c.Ratio.Value)}, {"ratio_low", exactly(c.Ratio.Lo)}, {"ratio_high", exactly(c.Ratio.Hi)},
		{"chosen", strconv.FormatBool(c.Chosen)},
	}
}

// growthFields lists the fields of each solver's growth in each sweep.
func growthFields(a *analysis.Analysis) (all [][]field) {
	for _, sweep := range slices.Concat(lists.Map(a.Shapes, a.Sweeps)...) {
		for _, solver := range a.Solvers {
			if g, ok := a.Growth(sweep, solver); ok {
				c := sweep[0]
				all = append(all, []field{
					{"puzzle", jsonText(string(c.Kind))}, {"group", jsonText(c.Group)}, {"shape", jsonText(string(c.Shape))},
					{"output", jsonText(string(c.Output))}, {"solver", jsonText(solver)},
					{"exponent", exactly(g.Time.Value)}, {"exponent_low", exactly(g.Time.Lo)}, {"exponent_high", exactly(g.Time.Hi)},
				})
			}
		}
	}
	return all
}

func writeJSON(w io.Writer, a *analysis.Analysis) error {
	object := func(fields []field) string {
		had := lists.Where(fields, func(f field) bool { return f.value != "" })
		return "\n{" + strings.Join(lists.Map(had, func(f field) string { return `"` + f.name + `":` + f.value }), ",") + "}"
	}
	list := func(items [][]field) string { return "[" + strings.Join(lists.Map(items, object), ",") + "\n]" }
	_, err := io.WriteString(w, `{"cells":`+list(lists.Map(a.Cells, fields))+`,"growth":`+list(growthFields(a))+"}\n")
	return err
}

func writeCSV(w io.Writer, a *analysis.Analysis) error {
	rows := make([][]string, 1+len(a.Cells))
	for i, c := range a.Cells {
		for _, f := range fields(c) {
			if i == 0 {
				rows[0] = append(rows[0], f.name)
			}
			if json.Unmarshal([]byte(f.value), &f.value) == nil { // It is text.
				f.value = noFormula(f.value)
			}
			rows[1+i] = append(rows[1+i], f.value)
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}
