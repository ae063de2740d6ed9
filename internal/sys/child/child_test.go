package child

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
)

// requestBytes is more than a pipe of the system holds.
const requestBytes = 1 << 20

// The test binary is its own child.
func TestMain(m *testing.M) {
	word := os.Args[len(os.Args)-1]
	if word != "echo" && word != "busy" && word != "fail" {
		os.Exit(m.Run())
	}
	fmt.Print("noise before")
	ctx, in, out, err := Attach()
	if err != nil {
		panic(err)
	}
	fmt.Print("noise after")
	switch word {
	case "echo":
		_, _ = io.Copy(out, in)
	case "busy":
		_, _ = io.CopyN(io.Discard, in, requestBytes)
		<-ctx.Done()
	case "fail":
		fmt.Fprintln(os.Stderr, "a log\nthe cause")
		os.Exit(7)
	}
}

func start(t *testing.T, word string) *Process {
	t.Helper()
	p, err := Start(t.Context(), "", word)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = p.Close() })
	return p
}

func TestPrintsDoNotDisturbTheTalk(t *testing.T) {
	p := start(t, "echo")
	if _, err := io.WriteString(p, "hello\n"); err != nil {
		t.Fatal(err)
	}
	if got, err := bufio.NewReader(p).ReadString('\n'); got != "hello\n" {
		t.Errorf("got %q, %v", got, err)
	}
	if err := p.Close(); err != nil {
		t.Error(err)
	}
}

func TestABusyChildSeesTheEnd(t *testing.T) {
	p := start(t, "busy")
	if _, err := p.Write(make([]byte, requestBytes)); err != nil {
		t.Fatal(err)
	}
	if err := p.Close(); err != nil {
		t.Errorf("it had to be killed: %v", err)
	}
}

func TestAFailureHasItsCause(t *testing.T) {
	p := start(t, "fail")
	if got, err := io.ReadAll(p); len(got) > 0 || err != nil {
		t.Errorf("read %q, %v", got, err)
	}
	if err := p.Close(); err == nil || err.Error() != "the cause (exit status 7)" {
		t.Errorf("got %v", err)
	}
}

func TestTheLastWordsAreTheCrashOrElseTheLastLine(t *testing.T) {
	logs := strings.Repeat("a line of a log\n", 10_000)
	for written, want := range map[string]string{
		"":                       "",
		logs + "the end":         "the end",
		logs + "the end\r\n\r\n": "the end",
		logs + "panic: boom\n\ngoroutine 1 [running]:\nmain.f()\n":         "panic: boom",
		"working...fatal error: stack overflow\n\nruntime stack:\n" + logs: "fatal error: stack overflow",
	} {
		var w lastWords
		for part := range slices.Chunk([]byte(written), 7) {
			_, _ = w.Write(part) // It takes everything.
		}
		if w.String() != want {
			t.Errorf("got %q, want %q", w.String(), want)
		}
	}
}
