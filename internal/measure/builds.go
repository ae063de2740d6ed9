package measure

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"sync"

	"github.com/jugbench/jugbench/internal/measure/worker"
	"github.com/jugbench/jugbench/internal/sys/host"
)

// builds starts workers, and refuses an executable that has changed since its first worker.
// Workers are started all through a run, so a rebuild would mix two programs in one record.
type builds struct {
	mu   sync.Mutex
	seen map[string]executable // by path
}

type executable struct {
	file   os.FileInfo
	digest string
}

// start is a [starter].
func (b *builds) start(ctx context.Context, build string) (worker.Worker, error) {
	path, err := pathOf(build)
	if err != nil {
		return nil, err
	}
	if err := b.checkUnchanged(path); err != nil {
		return nil, err
	}
	return worker.Start(ctx, path)
}

func pathOf(build string) (string, error) {
	if build == "" {
		return os.Executable()
	}
	return exec.LookPath(build)
}

func (b *builds) checkUnchanged(path string) error {
	file, err := os.Stat(path)
	if err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	first, known := b.seen[path]
	if known && os.SameFile(first.file, file) && first.file.ModTime().Equal(file.ModTime()) {
		return nil
	}
	// The go command touches an executable that is up to date, so only the bytes can tell.
	digest, _ := host.Digest(path) // An executable that may not be read can still be run, while it is untouched.
	if known && (digest == "" || digest != first.digest) {
		return fmt.Errorf("%s was replaced by another build while it was measured; put the first one back, or measure again", path)
	}
	b.seen[path] = executable{file, digest}
	return nil
}
