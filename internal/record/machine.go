package record

import (
	"fmt"
	"runtime"

	"github.com/jugbench/jugbench/internal/sys/host"
)

// A Machine is what times depend on besides the code.
type Machine struct {
	OS    string `json:"os"`
	Arch  string `json:"arch"`
	CPU   string `json:"cpu"`
	Procs int    `json:"procs"`
}

// ThisMachine describes this machine as go test does.
func ThisMachine() Machine {
	return Machine{OS: runtime.GOOS, Arch: runtime.GOARCH, CPU: host.CPU(), Procs: runtime.GOMAXPROCS(0)}
}

func (m Machine) String() string {
	if m.CPU == "" {
		m.CPU = "an unknown CPU"
	}
	return fmt.Sprintf("%s, %s/%s, GOMAXPROCS=%d", m.CPU, m.OS, m.Arch, m.Procs)
}

// Like reports whether times from two machines can be compared.
func (m Machine) Like(o Machine) bool {
	if m.Procs == 0 || o.Procs == 0 { // A run with no sample does not say.
		m.Procs = o.Procs
	}
	return m == o
}
