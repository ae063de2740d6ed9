package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/jugbench/jugbench/internal/report"
	"github.com/jugbench/jugbench/jug"
)

func plotPath(path string) (string, error) {
	if ext := strings.ToLower(filepath.Ext(path)); ext != ".svg" && ext != ".png" {
		return "", errors.New("the name must end in .svg or .png")
	}
	return path, nil
}

func (o *solveOptions) draw(p jug.Puzzle) error {
	if p.Jugs() > 3 {
		return fmt.Errorf("--plot draws two or three jugs, not %d", p.Jugs())
	}
	figure := report.Strategies(o.watch.Context, p, o.drawn, o.limits)
	if len(figure.Panels) == 0 {
		return nil // The solver does not handle the puzzle, and is about to say so.
	}
	if strings.EqualFold(filepath.Ext(o.plot), ".svg") {
		return os.WriteFile(o.plot, figure.SVG(), 0o666)
	}
	var image bytes.Buffer
	return cmp.Or(figure.WritePNG(&image), os.WriteFile(o.plot, image.Bytes(), 0o666))
}
