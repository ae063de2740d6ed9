package report

import (
	"encoding/csv"
	"encoding/json"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
)

// A field is a column of summary.csv and a key of summary.json. Its value is
// JSON, or empty if the cell has none.
type field struct{ name, value string }

// fields lists a cell's fields. Users' scripts depend on their names.
func fields(c *analysis.CellStats) []field {
	text := func(s string) string {
		if s == "" {
			return ""
		}
		quoted, _ := json.Marshal(s) // Every string can be written.
		return string(quoted)
	}
	measured := func(s string) string {
		if !c.OK() {
			return ""
		}
		return s
	}
	number := func(v float64) string {
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return ""
		}
		return strconv.FormatFloat(math.Round(1e3*v)/1e3, 'f', -1, 64)
	}
	// Times and their ratios keep every digit, so that one is exactly the quotient of two others.
	exactly := func(v float64) string {
		if number(v) == "" {
			return ""
		}
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	median := analysis.Median(c.Timing.Ns)
	timing := "call"
	if c.Process {
		timing = "process"
	}
	return []field{
		{"puzzle", text(string(c.Kind))}, {"shape", text(string(c.Shape))}, {"size", strconv.FormatInt(c.Size, 10)},
		{"output", text(string(c.Output))}, {"solver", text(c.Solver)}, {"status", text(string(c.Status))},
		{"samples", measured(strconv.Itoa(len(c.Samples)))},
		{"ns_per_op", number(median.Value)}, {"ns_low", number(median.Lo)}, {"ns_high", number(median.Hi)},
		{"moves", number(c.Moves)}, {"states", number(c.States)},
		{"bytes_per_op", number(c.Memory())}, {"allocs_per_op", number(c.Allocs)},
		{"max_ns", number(c.MaxNs)}, {"max_bytes", number(c.MaxBytes)}, {"peak_rss_bytes", number(c.Resident)},
		{"timing", text(timing)}, {"fastest", measured(strconv.FormatBool(c.Fastest))}, {"check", text(string(c.Check))},
		{"warning", measured(text(median.Warning()))}, {"detail", text(c.Detail.String())},
		{"group", text(c.Group)}, {"standing", text(string(c.Standing))}, {"baseline", text(c.Baseline)},
		{"ratio", exactly(c.Ratio.Value)}, {"ratio_low", exactly(c.Ratio.Lo)}, {"ratio_high", exactly(c.Ratio.Hi)},
		{"time_ns", exactly(c.Time.Value)}, {"time_low", exactly(c.Time.Lo)}, {"time_high", exactly(c.Time.Hi)},
		{"chosen", strconv.FormatBool(c.Chosen)},
	}
}

func writeJSON(w io.Writer, a *analysis.Analysis) error {
	var lines []string
	for _, c := range a.Cells {
		var members []string
		for _, f := range fields(c) {
			if f.value != "" {
				members = append(members, `"`+f.name+`":`+f.value)
			}
		}
		lines = append(lines, "{"+strings.Join(members, ",")+"}")
	}
	_, err := io.WriteString(w, "{\"cells\":[\n"+strings.Join(lines, ",\n")+"\n]}\n")
	return err
}

func writeCSV(w io.Writer, a *analysis.Analysis) error {
	rows := make([][]string, 1+len(a.Cells))
	for i, c := range a.Cells {
		for _, f := range fields(c) {
			if i == 0 {
				rows[0] = append(rows[0], f.name)
			}
			// A spreadsheet would run text that starts like a formula.
			if json.Unmarshal([]byte(f.value), &f.value) == nil && strings.ContainsAny(f.value[:1], "=+-@\t\r") {
				f.value = "'" + f.value
			}
			rows[1+i] = append(rows[1+i], f.value)
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}
