package child

import (
	"bytes"
	"context"
	"io"
	"os"
	"os/signal"
	"sync"
	"syscall"
)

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

// A Parent is the child's end of a [Process]. Reading from it ends with io.EOF
// when the context of [Attach] does.
type Parent struct {
	out io.Writer

	// The input is read ahead, so that its end is seen while the child is busy.
	arrived *sync.Cond
	unread  bytes.Buffer
	ended   bool
}

// Attach connects this process to the one that started it. The context ends
// when that one closes the connection or dies, or on one of the [Interrupts].
// From here on, what else this process prints to standard output is dropped.
func Attach() (context.Context, *Parent, error) {
	out, err := takeStdout()
	if err != nil {
		return nil, nil, err
	}
	p := &Parent{out: out, arrived: sync.NewCond(new(sync.Mutex))}
	ctx, cancel := context.WithCancel(context.Background())
	interrupt := make(chan os.Signal, 1)
	signal.Notify(interrupt, Interrupts()...)
	end := func() {
		cancel()
		p.update(func() { p.ended = true })
	}
	go func() {
		<-interrupt
		end()
	}()
	go func() {
		p.readAhead(os.Stdin)
		end()
	}()
	_, err = io.WriteString(out, "\n"+greeting)
	return ctx, p, err
}

// readAhead returns at the end of the input. An error is an end too.
func (p *Parent) readAhead(in io.Reader) {
	chunk := make([]byte, 32<<10)
	for {
		n, err := in.Read(chunk)
		p.update(func() { p.unread.Write(chunk[:n]) })
		if err != nil {
			return
		}
	}
}

func (p *Parent) update(change func()) {
	p.arrived.L.Lock()
	defer p.arrived.L.Unlock()
	change()
	p.arrived.Broadcast()
}

func (p *Parent) Read(data []byte) (int, error) {
	p.arrived.L.Lock()
	defer p.arrived.L.Unlock()
	for p.unread.Len() == 0 && !p.ended {
		p.arrived.Wait()
	}
	return p.unread.Read(data)
}

func (p *Parent) Write(data []byte) (int, error) { return p.out.Write(data) }
