package cli

import (
	"errors"
	"regexp"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jugbench/jugbench/internal/command/run"
)

func (o *runOptions) goOn(cmd *cobra.Command) error {
	if o.out == "" {
		return errors.New("--resume needs --out DIR, the folder of the run")
	}
	folder, samples, err := run.Resume(o.out, o.all)
	if err != nil {
		return err
	}
	var ignored []string
	for _, name := range flagNames(cmd) {
		if name != "--out" && name != "--resume" && given(cmd, name) != "" {
			ignored = append(ignored, name)
		}
	}
	if ignored != nil {
		say("the run goes on under its own settings, whatever is given for %s", strings.Join(ignored, ", "))
	}
	r, err := run.New(folder.Run.Settings, samples)
	if err != nil {
		return errors.Join(err, folder.Close())
	}
	return measureRun(cmd.Context(), r, folder)
}

// resumeCommand returns the command that goes on with the run in a folder.
func resumeCommand(dir string) string {
	return shellWord(commandName()) + " run --resume --out " + shellWord(dir)
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./:,+@-]+$`)

// shellWord quotes a word where a shell would split or expand it.
func shellWord(word string) string {
	switch {
	case plainWord.MatchString(word):
		return word
	case runtime.GOOS == "windows": // A path there cannot hold a double quote.
		return `"` + word + `"`
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
