// Jugbench is the command compare, under a name that no other program has.
package main

import "github.com/jugbench/jugbench/cli"

func main() { cli.Main() }
