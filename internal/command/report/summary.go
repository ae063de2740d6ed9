package report

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/lists"
)

// A field is a column of summary.csv and a key of summary.json.
type field struct {
	name  string
	value fieldValue
}

// A fieldValue is nil if the cell has no such value.
type fieldValue interface {
	json() jsontext.Token
	csv() string
}

type (
	textValue   string
	wholeValue  int64
	numberValue float64
	truthValue  bool
)

func (v textValue) json() jsontext.Token   { return jsontext.String(string(v)) }
func (v wholeValue) json() jsontext.Token  { return jsontext.Int(int64(v)) }
func (v numberValue) json() jsontext.Token { return jsontext.Float(float64(v)) }
func (v truthValue) json() jsontext.Token  { return jsontext.Bool(bool(v)) }

func (v textValue) csv() string   { return noFormula(string(v)) }
func (v wholeValue) csv() string  { return strconv.FormatInt(int64(v), 10) }
func (v numberValue) csv() string { return exactly(float64(v)) }
func (v truthValue) csv() string  { return strconv.FormatBool(bool(v)) }

// exactly keeps every digit, so that a ratio is exactly the quotient of two times.
// It returns "" for what was not measured.
func exactly(v float64) string {
	if !finite(v) {
		return ""
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

// noFormula keeps a spreadsheet from running text that starts like a formula.
func noFormula(text string) string {
	if strings.IndexAny(text, "=+-@\t\r") == 0 {
		return "'" + text
	}
	return text
}

func textField[T ~string](name string, text T) field {
	if text == "" {
		return field{name: name}
	}
	return field{name, textValue(text)}
}

// countField takes 0 for a count that is not known.
func countField(name string, count int) field {
	if count == 0 {
		return field{name: name}
	}
	return field{name, wholeValue(count)}
}

func exactField(name string, v float64) field {
	if !finite(v) {
		return field{name: name}
	}
	return field{name, numberValue(v)}
}

// roundedField keeps three decimals.
func roundedField(name string, v float64) field { return exactField(name, math.Round(1e3*v)/1e3) }

// cellFields lists a cell's fields. Users' scripts depend on their names, and in CSV
// on their order, so a new field goes at the end.
func cellFields(c *analysis.CellStats) []field {
	fastest := field{name: "fastest"}
	if c.OK() {
		fastest.value = truthValue(c.Fastest)
	}
	return []field{
		textField("puzzle", c.Kind),
		textField("shape", c.Shape),
		{"size", wholeValue(c.Size)},
		textField("output", c.Output),
		textField("solver", c.Solver),
		textField("status", c.Status),
		countField("samples", len(c.Samples)),
		exactField("time_ns", c.Time.Value),
		exactField("time_low", c.Time.Lo),
		exactField("time_high", c.Time.Hi),
		roundedField("moves", c.Moves),
		roundedField("states", c.States),
		roundedField("bytes_per_op", c.Memory()),
		roundedField("allocs_per_op", c.Allocs),
		countField("puzzles", c.Puzzles),
		roundedField("median_ns", c.MedianNs),
		roundedField("p95_ns", c.P95Ns),
		roundedField("max_ns", c.MaxNs),
		roundedField("startup_ns", c.StartupNs),
		roundedField("max_bytes", c.MaxBytes),
		roundedField("peak_rss_bytes", c.Resident),
		textField("timing", timedAs(c)),
		fastest,
		textField("check", c.Check),
		textField("detail", c.Detail.String()),
		textField("group", c.Group),
		textField("standing", c.Standing),
		textField("baseline", c.Baseline),
		exactField("ratio", c.Ratio.Value),
		exactField("ratio_low", c.Ratio.Lo),
		exactField("ratio_high", c.Ratio.Hi),
		{"chosen", truthValue(c.Chosen)},
		exactField("shortest_share", c.Lengths.ShortestShare()),
		exactField("length_ratio_median", c.Lengths.Median()),
		exactField("length_ratio_max", c.Lengths.Max()),
		{"barred", truthValue(!c.Trusted)},
	}
}

// growthFields lists the fields of each solver's growth in each sweep.
func growthFields(a *analysis.Analysis) (all [][]field) {
	for _, sweep := range allSweeps(a) {
		task := sweep[0].Task
		for _, solver := range a.Solvers {
			g, ok := a.Growth(sweep, solver)
			if !ok {
				continue
			}
			all = append(all, []field{
				textField("puzzle", task.Kind),
				textField("group", task.Group),
				textField("shape", task.Shape),
				textField("output", task.Output),
				textField("solver", solver),
				exactField("exponent", g.Time.Value),
				exactField("exponent_low", g.Time.Lo),
				exactField("exponent_high", g.Time.Hi),
			})
		}
	}
	return all
}

// writeJSON gives each cell and each growth a line of its own, so that grep can
// pick one out. An encoder can put only everything on one line, or each field on its own.
func writeJSON(w io.Writer, a *analysis.Analysis) error {
	cells, err := jsonLines(lists.Map(a.Cells, cellFields))
	if err != nil {
		return err
	}
	growth, err := jsonLines(growthFields(a))
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "{\"cells\":[%s\n],\"growth\":[%s\n]}\n", cells, growth)
	return err
}

// jsonLines returns the items of a JSON list of objects, each on a new line.
func jsonLines(objects [][]field) (string, error) {
	var lines []string
	for _, fields := range objects {
		object, err := jsonObject(fields)
		if err != nil {
			return "", err
		}
		lines = append(lines, "\n"+object)
	}
	return strings.Join(lines, ","), nil
}

// jsonObject leaves out the fields that have no value.
func jsonObject(fields []field) (string, error) {
	tokens := []jsontext.Token{jsontext.BeginObject}
	for _, f := range fields {
		if f.value != nil {
			tokens = append(tokens, jsontext.String(f.name), f.value.json())
		}
	}
	tokens = append(tokens, jsontext.EndObject)

	var object strings.Builder
	// A solver's panic may hold any bytes, and a user's page may embed the file.
	encoder := jsontext.NewEncoder(&object, jsontext.AllowInvalidUTF8(true), jsontext.EscapeForHTML(true), jsontext.EscapeForJS(true))
	for _, token := range tokens {
		if err := encoder.WriteToken(token); err != nil {
			return "", err
		}
	}
	return strings.TrimSuffix(object.String(), "\n"), nil
}

// writeCSV needs at least one cell.
func writeCSV(w io.Writer, a *analysis.Analysis) error {
	var heading []string
	for _, f := range cellFields(a.Cells[0]) {
		heading = append(heading, f.name)
	}
	rows := [][]string{heading}
	for _, c := range a.Cells {
		row := make([]string, len(heading))
		for i, f := range cellFields(c) {
			if f.value != nil {
				row[i] = f.value.csv()
			}
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(w).WriteAll(rows)
}
