package measure

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestABuildMayBeTouchedButNotReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "compare")
	b := &builds{seen: map[string]executable{}}
	for i, step := range []struct {
		bytes   string
		refused bool
	}{{"old", false}, {"old", false}, {"new", true}} {
		if err := os.WriteFile(path, []byte(step.bytes), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := os.Chtimes(path, time.Time{}, time.Now().Add(time.Duration(i)*time.Hour)); err != nil {
			t.Fatal(err)
		}
		if err := b.checkUnchanged(path); (err != nil) != step.refused {
			t.Errorf("step %d: got %v", i+1, err)
		}
	}
}

func TestABuildThatCannotBeReadServesUntilItIsTouched(t *testing.T) {
	path := t.TempDir() // No user can read a folder as a file.
	b := &builds{seen: map[string]executable{}}
	for range 2 {
		if err := b.checkUnchanged(path); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Chtimes(path, time.Time{}, time.Now().Add(time.Hour)); err != nil {
		t.Fatal(err)
	}
	if b.checkUnchanged(path) == nil {
		t.Error("it was touched, and still serves")
	}
}
