package workload

import (
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/jugbench/jugbench/internal/notation/text"
)

// Name returns the set's part of a benchmark name.
func (s Set) Name() string {
	group := ""
	if s.Group != "" {
		group = "/group=" + encode(s.Group)
	}
	return fmt.Sprintf("puzzle=%s%s/shape=%s/size=%d", s.Kind, group, s.Shape, s.Size)
}

// Name returns the benchmark name below BenchmarkSolve.
func (c Cell) Name() string {
	return fmt.Sprintf("%s/output=%s/solver=%s", c.Set.Name(), c.Output, encode(c.Solver))
}

// encode percent-encodes a user's name where it would break the format.
func encode(name string) string {
	return unsafeInName.ReplaceAllStringFunc(name, func(unsafe string) string {
		return "%" + strings.ReplaceAll(fmt.Sprintf("% X", unsafe), " ", "%")
	})
}

var unsafeInName = regexp.MustCompile(`[^\pL\p{Nd}_.+-]`)

// decode leaves alone what encode cannot have written.
func decode(encoded string) string {
	if name, err := url.PathUnescape(encoded); err == nil && Printable(name) {
		return name
	}
	return encoded
}

// ParseName reads what [Cell.Name] writes.
func ParseName(name string) (Cell, bool) {
	key := nameForm.FindStringSubmatch(name)
	if key == nil {
		return Cell{}, false
	}
	size, err := strconv.ParseInt(key[4], 10, 64)
	set := Set{Kind: Kind(key[1]), Group: decode(key[2]), Shape: Shape(key[3]), Size: size}
	c := Cell{Task{set, Output(key[5])}, decode(key[6])}
	return c, err == nil && c.Valid()
}

var nameForm = regexp.MustCompile(`^puzzle=([^/]*)(?:/group=([^/]*))?/shape=([^/]*)/size=([^/]*)/output=([^/]*)/solver=([^/]*)$`)

// Printable reports whether a name can be shown in every output.
func Printable(name string) bool {
	return name != "" && utf8.ValidString(name) && !strings.ContainsFunc(name, func(r rune) bool { return !text.Printable(r) })
}

// longestName, in characters, keeps a line of a record within the 64 KiB
// that the benchmark format allows, however the name is encoded there.
const longestName = 1000

// CheckName returns an error if a user's name for a group, a solver or a program
// could not be shown and recorded.
func CheckName(name string) error {
	switch {
	case !Printable(name):
		return fmt.Errorf("the name %.40q cannot be printed", name)
	case utf8.RuneCountInString(name) > longestName:
		return fmt.Errorf("the name %.40q… is longer than the limit of %d characters", name, longestName)
	}
	return nil
}
