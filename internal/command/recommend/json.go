package recommend

import (
	"encoding/json"
	"math"
	"strings"

	"github.com/jugbench/jugbench/internal/analysis"
)

type jsonCandidate struct {
	Solver       string   `json:"solver"`
	TimeNs       *float64 `json:"time_ns"`
	WorstNs      *float64 `json:"worst_ns"`
	PercentileNs *float64 `json:"percentile_ns,omitempty"`
	MaxBytes     *float64 `json:"max_bytes"`
	Fits         bool     `json:"fits"`
	Timed        int      `json:"timed"`
}

type jsonMiss struct {
	File   string          `json:"file,omitempty"`
	Line   int             `json:"line,omitempty"`
	ID     json.RawMessage `json:"id,omitempty"`
	Cause  string          `json:"cause"`
	Puzzle json.RawMessage `json:"puzzle"`
}

type jsonAdvice struct {
	Solver      *string           `json:"solver"`
	Tied        []string          `json:"tied"`
	Rejected    map[string]string `json:"rejected"`
	Unclear     []string          `json:"unclear,omitempty"`
	Ns          float64           `json:"ns_per_op,omitempty"`
	RunnerUp    string            `json:"runner_up,omitempty"`
	Margin      float64           `json:"margin,omitempty"`
	Interval    []float64         `json:"margin_interval,omitempty"`
	Nearest     string            `json:"nearest,omitempty"`
	Remedy      string            `json:"remedy,omitempty"`
	Worst       json.RawMessage   `json:"worst,omitempty"`
	WorstNs     *float64          `json:"worst_ns,omitempty"`
	WorstFile   string            `json:"worst_file,omitempty"`
	WorstLine   int               `json:"worst_line,omitempty"`
	Timed       int               `json:"timed,omitempty"`
	Total       int               `json:"total,omitempty"`
	OverLimit   *int              `json:"over_limit,omitempty"`
	Misses      []jsonMiss        `json:"misses,omitzero"`
	MemoryLimit int64             `json:"memory_limit,omitempty"`
	Candidates  []jsonCandidate   `json:"candidates"`
}

// JSON returns the advice as one object.
func (a *Advice) JSON() (string, error) {
	out := jsonAdvice{
		Tied: append([]string{}, a.With(analysis.Tied)...), Unclear: a.With(analysis.Unclear),
		Rejected: map[string]string{}, Candidates: []jsonCandidate{},
	}
	for _, r := range a.rejections() {
		out.Rejected[r.solver] = r.reason
	}
	for _, c := range a.timedCandidates() {
		item := jsonCandidate{c.solver, known(c.timeNs), known(c.worstNs), nil, known(c.maxBytes), c.fits(), c.timed}
		if !a.forAll() {
			item.PercentileNs = known(c.latency)
		}
		out.Candidates = append(out.Candidates, item)
	}
	if a.Fits() {
		out.Solver, out.Ns = &a.winner.solver, a.winner.timeNs
	} else if a.nearest != nil {
		out.Nearest, out.Remedy = a.nearest.solver, a.nearest.remedy()
	}
	if r := a.RunnerUp(); r != nil {
		out.RunnerUp = r.Solver
		if r.Margin.Bounded() {
			out.Margin, out.Interval = r.Margin.Value, []float64{r.Margin.Lo, r.Margin.Hi}
		}
	}
	if !a.unread {
		out.Total = a.total
	}
	if c := a.subject(); c != nil {
		if !a.unread { // A seeded workload grows with each round.
			out.Total = max(a.total, c.timed)
		}
		out.Timed, out.WorstNs, out.MemoryLimit = c.timed, known(c.worstNs), a.memoryLimit
		if e := c.standout(); e != nil {
			out.Worst, out.WorstFile, out.WorstLine = e.json(), e.File, e.Line
		}
		if c.counts != nil { // Some stored runs do not have the time of each puzzle.
			out.OverLimit, out.Misses = &c.missed, []jsonMiss{}
		}
		for _, m := range c.misses {
			out.Misses = append(out.Misses, jsonMiss{m.File, m.Line, json.RawMessage(m.ID), m.cause, json.RawMessage(m.Puzzle.String())})
		}
	}
	text, err := json.Marshal(out)
	return string(text) + "\n", err
}

// known turns NaN and infinity, which JSON cannot say, into null.
func known(figure float64) *float64 {
	if math.IsNaN(figure) || math.IsInf(figure, 0) {
		return nil
	}
	return &figure
}

// json returns the puzzle as a line of jsonl would have it.
func (e *Entry) json() []byte {
	if e.ID == "" {
		return []byte(e.Puzzle.String())
	}
	return []byte(`{"id":` + e.ID + "," + strings.TrimPrefix(e.Puzzle.String(), "{"))
}
