package algorithms

// A Describer is a [Solver] that says what it is, for lists and reports. It is
// optional.
type Describer interface {
	Describe() Description
}

// A Description is what a solver says of itself. Any field may be left out.
type Description struct {
	// Strategy says how it works, and Handles which puzzles it takes, each in
	// a few words.
	Strategy string `json:"strategy,omitempty"`
	Handles  string `json:"handles,omitempty"`
	// Time and Memory are those of a count, in theory.
	Time   Growth `json:"time,omitempty"`
	Memory Growth `json:"memory,omitempty"`
	// Delegates is set if other solvers do its work. It then counts as no rival
	// of theirs.
	Delegates bool `json:"delegates,omitempty"`
}

// A Growth is how a cost grows with the size n of the jugs, where d amounts
// are free to vary. The zero Growth claims nothing.
type Growth string

// The growths.
const (
	Constant    Growth = "constant"
	Logarithmic Growth = "logarithmic" // a power of log n
	Faces       Growth = "faces"       // n^(d−1), the states in which a jug is empty or full
	Box         Growth = "box"         // n^d, every combination of amounts
)
