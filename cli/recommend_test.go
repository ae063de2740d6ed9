package cli

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// One slow request hides among 2000 of one move, and looks no harder than they do.
func TestAdviceRestsOnTheWholeLog(t *testing.T) {
	const (
		quick = `{"jugs":[600,500,400],"tap":true,"amount":400}` + "\n"
		slow  = `{"id":"slow","jugs":[503,401,307],"tap":true,"state":[250,0,150]}`
	)
	path := filepath.Join(t.TempDir(), "log.jsonl")
	must(0, os.WriteFile(path, []byte(strings.Repeat(quick, 1500)+slow+"\n"+strings.Repeat(quick, 500)), 0o600))
	for percentile, want := range map[string]string{"100": "", "99": "bidirectional"} {
		// The limit is far from both kinds of request, on any machine.
		out, _ := exec.Command("compare", "recommend", "--cases", path, "--format", "jsonl", "--solver", "bidirectional,euclid",
			"--max-latency", "1ms", "--percentile", percentile, "--duration", "5m", "--json").Output()
		var got struct {
			Solver, Remedy string
			Worst          json.RawMessage
			Line           int `json:"worst_line"`
			Timed          int
			Over           int `json:"over_limit"`
		}
		must(0, json.Unmarshal(out, &got))
		if got.Solver != want || (got.Remedy == "") != (want != "") || string(got.Worst) != slow || got.Line != 1501 || got.Timed != 2001 || got.Over < 1 {
			t.Errorf("at percentile %s: got %s", percentile, out)
		}
	}
}
