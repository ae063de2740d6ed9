// Package child runs a part of the command in a process of its own, which
// cleans up after itself however its parent ends.
//
// The parent calls [Start], and the child calls [Attach]. The child is outside
// the terminal's process group, so a Ctrl-C, a Ctrl-Z, a hang-up or a kill of
// that group reaches the parent alone. The child learns of the parent's end
// from its standard input, which the system closes even after SIGKILL.
package child

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

// greeting is the line with which a child starts to talk. What comes before it
// is noise, such as a print in a solver's init function.
const greeting = "jugbench child\n"

// grace is the time that a child gets to clean up, before it is killed.
const grace = 2 * time.Second

// A Process is a running child. What is written to it, the child reads after
// [Attach], and the other way round. Reading ends with io.EOF when the child does.
type Process struct {
	cmd     *exec.Cmd
	cancel  context.CancelFunc
	in      io.Writer
	out     *bufio.Reader
	greeted bool
	stderr  lastWords
	wait    func() error
}

// Start runs the executable, or this one if that is "", with the word as its
// only argument. The end of the context tells the child to stop. The caller
// must call Close.
func Start(ctx context.Context, executable, word string) (*Process, error) {
	if executable == "" {
		self, err := os.Executable()
		if err != nil {
			return nil, err
		}
		executable = self
	}
	ctx, cancel := context.WithCancel(ctx)
	p := &Process{cmd: exec.CommandContext(ctx, executable, word), cancel: cancel}
	if err := p.start(); err != nil {
		cancel()
		return nil, err
	}
	return p, nil
}

func (p *Process) start() error {
	in, inErr := p.cmd.StdinPipe()
	out, outErr := p.cmd.StdoutPipe()
	if err := cmp.Or(inErr, outErr); err != nil {
		return err
	}
	p.in, p.out, p.wait = in, bufio.NewReader(out), sync.OnceValue(p.cmd.Wait)
	p.cmd.Stderr, p.cmd.SysProcAttr = &p.stderr, ownGroup()
	p.cmd.Cancel, p.cmd.WaitDelay = in.Close, grace
	return p.cmd.Start()
}

func (p *Process) Write(data []byte) (int, error) { return p.in.Write(data) }

func (p *Process) Read(data []byte) (int, error) {
	for !p.greeted {
		line, err := p.out.ReadString('\n')
		if err != nil {
			return 0, err
		}
		p.greeted = line == greeting
	}
	return p.out.Read(data)
}

// Close tells the child to stop, and waits until it has. If the child did not
// exit with 0, the error has its last words, and how it ended. Close may be called
// again, and beside a Read, which it ends.
func (p *Process) Close() error {
	p.cancel()
	err := p.wait()
	state := p.cmd.ProcessState
	switch {
	case state == nil:
		return err
	case state.Success():
		return nil
	}
	return fmt.Errorf("%s (%v)", cmp.Or(p.stderr.String(), "the process ended with no answer"), state)
}

// Interrupts returns the signals on which a process should clean up and stop.
// A hang-up that is ignored, as under nohup, is left out, since to listen for
// it would undo that.
func Interrupts() []os.Signal {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) {
		signals = append(signals, syscall.SIGHUP)
	}
	return signals
}

// Attach connects this process to the one that started it. The context ends
// when that one closes the connection or dies, or on one of the [Interrupts],
// and so does the text of in. From here on, what else this process prints to
// standard output is dropped.
//
// The child must read all that it is sent before it gets busy, since unread text hides the end.
func Attach() (ctx context.Context, in io.Reader, out io.Writer, err error) {
	out, err = takeStdout()
	if err != nil {
		return nil, nil, nil, err
	}
	// A goroutine waits at the input, so that its end is seen while the child is busy.
	unread, ahead := io.Pipe()
	ctx, _ = signal.NotifyContext(context.Background(), Interrupts()...) // It listens for as long as the process lives.
	ctx, cancel := context.WithCancel(ctx)
	context.AfterFunc(ctx, func() { _ = ahead.Close() })
	go func() {
		defer cancel()
		_, _ = io.Copy(ahead, os.Stdin) // An error is an end too.
	}()
	_, err = io.WriteString(out, "\n"+greeting)
	return ctx, unread, out, err
}
