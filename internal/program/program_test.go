package program

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/jugbench/jugbench/judge"
)

func TestSplit(t *testing.T) {
	got, err := Split(` "C:\My Files\a.exe"  -x='a "b' "" $HOME;*`)
	if want := []string{`C:\My Files\a.exe`, `-x=a "b`, "", "$HOME;*"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestPathsAreFoundFromTheScratchFolder(t *testing.T) {
	const inputFile = "comoara2.in"
	dir := t.TempDir()
	for _, name := range []string{"a.py", "Main", "Main.class", inputFile} {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("CLASSPATH", "")
	p := Program{Format: judge.Comoara2, Dir: dir, Command: []string{"./java", "-cp", "lib/*", "Main", "a.py", "-f=a.py", "b.py", inputFile}}
	cmd, in := p.command(&scratch{dir: "scratch"}), func(name string) string { return filepath.Join(dir, name) }
	want := []string{in("java"), "-cp", in("lib/*"), "Main", in("a.py"), "-f=" + in("a.py"), "b.py", inputFile}
	if !slices.Equal(cmd.Args, want) || cmd.Dir != "scratch" || cmd.Env[len(cmd.Env)-1] != "CLASSPATH="+dir {
		t.Errorf("got %q in %s", cmd.Args, cmd.Dir)
	}
}

func TestOnlyJavaIsToldOfItsHeap(t *testing.T) {
	for command, want := range map[string]bool{"/usr/bin/java Main": true, "sh -c 'java -jar a.jar'": true, "node javascript.js": false} {
		words, _ := Split(command)
		if got := (&Program{Command: words}).TooLarge(); strings.Contains(got, "-Xmx") != want {
			t.Errorf("%s: got %q", command, got)
		}
	}
}
