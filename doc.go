// Package jugbench is a reference suite for water-jug algorithms: solvers, checked
// benchmarks of them, and the compare command, which reports on those.
//
// This package holds only a benchmark of the four strategies, up to jugs of 100 000:
//
//	go test -run '^$' -bench .
//
// The solver cycle pours one way until the goal is met. The solver bfs searches from the
// start, and bidirectional from both ends. The solver euclid needs no search.
//
// The rest of the module is in these packages:
//
//   - [github.com/jugbench/jugbench/jug] has puzzles, moves and plans.
//   - [github.com/jugbench/jugbench/algorithms] says what a solver is, and has the
//     solvers below it. To solve a puzzle, start with algorithms/auto, which picks one.
//   - [github.com/jugbench/jugbench/bench] times any solver under go test.
//   - [github.com/jugbench/jugbench/judge] reads and checks the formats of contest problems.
//   - [github.com/jugbench/jugbench/plots] draws figures.
//   - [github.com/jugbench/jugbench/cli] is the compare command, to which you can
//     add solvers of your own.
package jugbench
