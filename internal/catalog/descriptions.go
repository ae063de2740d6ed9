package catalog

import "github.com/jugbench/jugbench/algorithms"

// Descriptions returns what each solver says of itself, by its name.
func (l Solvers) Descriptions() map[string]algorithms.Description {
	described := map[string]algorithms.Description{}
	for _, s := range l {
		described[s.Name()] = Describe(s)
	}
	return described
}
