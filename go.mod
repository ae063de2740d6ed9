module github.com/jugbench/jugbench

go 1.26.0
