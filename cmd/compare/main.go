// Compare measures, runs and judges water-jug solvers. docs/commands.md is its
// manual.
package main

import "github.com/jugbench/jugbench/cli"

func main() { cli.Main() }
