package cli

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/jugbench/jugbench/internal/command/report"
	"github.com/jugbench/jugbench/jug"
)

func plotFormat(path string) report.Format {
	return report.Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
}

func plotPath(path string) (string, error) {
	if !slices.Contains(report.Formats, plotFormat(path)) {
		return "", errors.New("the name must end in .svg, .png or .pdf")
	}
	return path, nil
}

// draw comes after the answer, which was begun at that time. It has what the
// answer left of the time limit, so that a picture never costs an answer.
func (o *solveOptions) draw(p jug.Puzzle, begun time.Time) error {
	ctx, cancel := context.WithDeadline(o.watch.Context, begun.Add(o.watch.limit))
	defer cancel()
	figure := report.Strategies(ctx, p, o.drawn, o.limits)
	if err := o.watch.Err(); err != nil {
		return err
	}
	if len(figure.Panels) == 0 {
		return nil // The solver does not handle the puzzle, and its answer says so.
	}
	return report.SaveFigure(o.plot, plotFormat(o.plot), figure)
}
