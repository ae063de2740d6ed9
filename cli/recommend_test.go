package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// One request that needs a long search hides among 2000 of one move, and looks no
// harder than they do. Memory tells them apart, since that does not depend on the machine.
func TestAdviceRestsOnTheWholeLog(t *testing.T) {
	const (
		quick = `{"jugs":[600,500,400],"tap":true,"amount":400}` + "\n"
		hard  = `{"jugs":[503,401,307],"tap":true,"state":[250,0,150]}`
	)
	path := filepath.Join(t.TempDir(), "log.jsonl")
	must(0, os.WriteFile(path, []byte(strings.Repeat(quick, 1500)+hard+"\n"+strings.Repeat(quick, 500)), 0o600))
	ask := func(limit string) (got said) {
		out, _ := exec.Command("compare", "recommend", "--cases", path, "--format", "jsonl", "--solver", "astar,euclid",
			"--max-memory", limit, "--duration", "5m", "--json").Output() // With no fit it exits 1.
		must(0, json.Unmarshal(out, &got))
		return got
	}
	miss := ask("16KiB")
	if miss.Solver != "" || miss.Nearest != "astar" || miss.Timed != 2001 {
		t.Fatalf("got %+v", miss)
	}
	if got := ask(fmt.Sprint(miss.MemoryLimit, "B")); got.Solver != "astar" || got.Timed != 2001 {
		t.Errorf("under the limit offered: got %+v", got)
	}
	if got := ask(fmt.Sprint(miss.MemoryLimit/2, "B")); got.Solver != "" {
		t.Errorf("under half of the limit offered: got %+v", got)
	}
}
