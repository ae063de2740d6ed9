// This file makes the folder a module of its own. The go command then leaves it out
// of what a user of the library downloads, where it would be most of the bytes.
module github.com/jugbench/jugbench/results

go 1.26.0
