package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/lists"
	"github.com/jugbench/jugbench/internal/notation/number"
	"github.com/jugbench/jugbench/internal/notation/units"
	"github.com/jugbench/jugbench/internal/record"
	"github.com/jugbench/jugbench/internal/sys/host"
	"github.com/jugbench/jugbench/internal/workload"
	"github.com/jugbench/jugbench/judge"
	"github.com/jugbench/jugbench/jug"
)

// A value is a flag with its own parser. Numbers need one too, since pflag
// reads 010 as 8.
type value struct {
	set           func(string) error
	kind, initial string
}

func (v value) Set(text string) error { return v.set(text) }
func (v value) Type() string          { return v.kind }
func (v value) String() string        { return v.initial }

// define adds a flag. Spec is its name, the word for its value, and its default
// if it has one, as in "duration TIME 1m".
func define[T any](cmd *cobra.Command, target *T, parse func(string) (T, error), spec, usage string) {
	words := append(strings.Fields(spec), "")
	v := value{kind: words[1], initial: words[2], set: func(text string) (err error) {
		*target, err = parse(strings.TrimSpace(text))
		return err
	}}
	if v.initial != "" {
		if err := v.set(v.initial); err != nil {
			panic(err) // The defaults are in the source.
		}
	}
	cmd.Flags().Var(v, words[0], usage)
}

// defineList adds a flag that takes a comma-separated set, and may be repeated.
func defineList[T comparable](cmd *cobra.Command, target *[]T, parse func(string) (T, error), spec, usage string) {
	define(cmd, target, func(text string) ([]T, error) {
		if err := number.CheckThousands([]byte(text)); err != nil {
			return nil, err
		}
		items, err := listOf(parse)(text)
		return lists.Distinct(append(*target, items...)), err
	}, spec, usage)
}

func listOf[T any](parse func(string) (T, error)) func(string) ([]T, error) {
	return func(text string) (items []T, err error) {
		for word := range strings.SplitSeq(text, ",") {
			item, err := parse(strings.TrimSpace(word))
			if err != nil {
				return nil, err
			}
			items = append(items, item)
		}
		return items, nil
	}
}

// amounts reads a number for each jug.
func amounts(text string) ([]int64, error) {
	list, err := listOf(integer)(text)
	if err == nil && len(list) > jug.MinJugs { // Two numbers cannot be one, since a puzzle has two jugs or more.
		err = number.CheckThousands([]byte(text))
	}
	return list, err
}

func names[T ~string](choices []T) string {
	return strings.Join(lists.Map(choices, func(c T) string { return string(c) }), ", ")
}

func oneOf[T ~string](choices ...T) func(string) (T, error) {
	return func(text string) (T, error) {
		if !slices.Contains(choices, T(text)) {
			return "", fmt.Errorf("%q is unknown; the choices are %s", text, names(choices))
		}
		return T(text), nil
	}
}

// integer also reads powers of ten as tables print them: 1e18 and 10^18.
func integer(text string) (int64, error) {
	n, err := strconv.ParseInt(inDigits(text), 10, 64)
	if errors.Is(err, strconv.ErrRange) {
		return 0, fmt.Errorf("%.40s is too large: the most is 10^18", text)
	} else if err != nil {
		return 0, fmt.Errorf("%.40q is not a whole number such as 1000, 1e3 or 10^3", text)
	}
	return n, nil
}

// inDigits writes out a power of ten, so that 2e3 becomes 2000. Other text stays as it is.
func inDigits(text string) string {
	digits, power, _ := strings.Cut(text, "e")
	if exponent, ok := strings.CutPrefix(text, "10^"); ok {
		digits, power = "1", exponent
	}
	zeros, err := strconv.ParseUint(power, 10, 8)
	if err != nil || strings.TrimLeft(digits, "+-") == "" {
		return text
	}
	return digits + strings.Repeat("0", int(zeros))
}

func positive(text string) (int64, error) {
	n, err := integer(text)
	if err == nil && (n < 1 || n > jug.MaxCapacity) {
		err = fmt.Errorf("it must be from 1 to 10^18, not %d", n)
	}
	return n, err
}

func upTo(most int) func(string) (int, error) {
	return func(text string) (int, error) {
		n, err := integer(text)
		if err == nil && (n < 1 || n > int64(most)) {
			err = fmt.Errorf("it must be from 1 to %d, not %d", most, n)
		}
		return int(n), err
	}
}

func duration(text string) (time.Duration, error) {
	d, err := time.ParseDuration(strings.ReplaceAll(text, " ", ""))
	switch {
	case err != nil:
		return 0, fmt.Errorf("%s; write a time such as 500us, 1ms or 10s", strings.TrimPrefix(err.Error(), "time: "))
	case d <= 0:
		return 0, errors.New("a time must be more than 0")
	}
	return min(d, record.LongestTime), nil
}

func seedFlag(cmd *cobra.Command, seed *uint64) {
	define(cmd, seed, func(text string) (uint64, error) {
		n, err := strconv.ParseUint(text, 10, 64)
		if err != nil {
			err = errors.New("a seed is a whole number from 0 to 2^64−1")
		}
		return n, err
	}, fmt.Sprintf("seed N %d", workload.DefaultSeed), "the seed from which random puzzles are drawn")
}

func formatFlag(cmd *cobra.Command, format *judge.Format, choices []judge.Format) {
	define(cmd, format, oneOf(choices...), "format F", "the format of the puzzles: "+names(choices))
}

func missingFormat(choices []judge.Format) error {
	return fmt.Errorf("--format is missing; the choices are %s", names(choices))
}

// limitFlags adds the limits for one puzzle. The memory limit, even the default, is
// lowered to what the system has room for. Otherwise the system would kill the process
// before a solver could report that it had reached the limit.
func limitFlags(cmd *cobra.Command, limit *time.Duration, usual time.Duration, memory *int64) {
	define(cmd, limit, duration, fmt.Sprintf("time-limit TIME %gs", usual.Seconds()), "the most time for one puzzle")
	usualMemory := strings.ReplaceAll(units.Bytes(algorithms.DefaultMemory), " ", "")
	define(cmd, memory, units.ParseBytes, "memory-limit SIZE "+usualMemory, "the most memory for a solver")
	cmd.PreRun = func(*cobra.Command, []string) { *memory = min(*memory, host.Memory().Bytes) }
}

// moreMemory says how a solver could get more memory, or why it cannot.
func moreMemory(limit, budget int64) string {
	if limit >= budget {
		return host.Memory().Bound + " leaves room for no more"
	}
	return "--memory-limit lifts it"
}

// arguments checks the number of a command's arguments. Its error shows the usage.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("got %s; the usage is: %s", units.Count(len(args), "argument"), cmd.UseLine())
		}
		return nil
	}
}

// strayValue returns an error for "--tap false", where false is taken for an
// argument, or nil if the command line has nothing of the kind.
func strayValue(cmd *cobra.Command, line []string) error {
	for i := 0; i+1 < len(line) && line[i] != "--"; i++ {
		name, isFlag := strings.CutPrefix(line[i], "--")
		flag := cmd.Flags().Lookup(name)
		if value, err := strconv.ParseBool(line[i+1]); err == nil && isFlag && flag != nil && flag.Value.Type() == "bool" {
			return fmt.Errorf("--%s takes no value after a space; write --%[1]s=%t", name, value)
		}
	}
	return nil
}

// given returns the first of the flags that the user gave, or "".
func given(cmd *cobra.Command, flags ...string) string {
	for _, name := range flags {
		if cmd.Flags().Changed(strings.TrimPrefix(name, "--")) {
			return name
		}
	}
	return ""
}

// flagNames returns a command's flags as a user writes them.
func flagNames(cmd *cobra.Command) (names []string) {
	cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
	return names
}
