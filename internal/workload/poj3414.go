package workload

import "github.com/jugbench/jugbench/judge"

// POJ3414 is the problem of a shortest plan for an amount, with two jugs and a tap.
var POJ3414 = register(Family{
	Kind: "poj3414", place: 21, About: "two jugs and a tap, to plan the way to an amount",
	Output: Plan, Free: 2,
	sizes: linearSizes, draw: (*draw).eitherJug,
	Problem: &Problem{
		Format: judge.POJ3414, Size: 100, MostPuzzles: 1, PerTest: 1,
		// The input is the larger jug, the other, C, and 1 if the larger comes first.
		Most:    func(in Input) Input { return Input{in[0], in[0], in[0], min(1, in[0]-in[1])} },
		Numbers: eitherOrder,
		Edges:   eitherJugEdges,
	},
})
