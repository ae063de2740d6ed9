package tokens

import (
	"encoding/binary"
	"math/rand/v2"

	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/jug"
)

// A frame is a node of the path, with the pour that leads on from it.
type frame struct {
	left int64 // the moves that the node has left
	// untried is where the node's other pours begin in search.pours.
	untried  int
	pour     pour
	from, to vessel // as they were before the pour
}

// A search looks for a plan of a given length from a root, depth first.
type search struct {
	budget
	visit    func(jug.State)
	expanded int64

	// pours is a stack of the pours that the nodes of the path have yet to try.
	pours []pour
	node  node
	path  []frame
	// weights scale the debts of each colour and jug when pours are ordered.
	weights [mostColours][jug.MaxJugs]uint8
	random  rand.PCG
}

// follow searches from a root until it has expanded that many nodes, and reports whether it
// has tried everything by then. It returns errFound if the path reaches the goal.
func (s *search) follow(root *node, moves, nodes int64) (ended bool, err error) {
	left, spare := moves, root.spare(moves)
	if spare < 0 || root.dead.has(root, left) {
		return true, nil
	}
	s.node, s.pours = *root, s.pours[:0]
	s.drawWeights()
	if s.path, err = meter.Grow(&s.Meter, s.path[:0], int(moves)+1); err != nil {
		return false, err
	}
	for ; !s.node.canFinish(left); nodes-- {
		if nodes == 0 {
			return false, nil
		}
		if err := s.expand(left, spare); err != nil {
			return false, err
		}
		for left, spare = s.advance(); spare < 0; left, spare = s.advance() {
			if err := s.retreat(); err != nil || len(s.path) == 0 {
				return true, err
			}
		}
	}
	return false, errFound
}

// expand gives the current node a frame, and stacks its pours.
func (s *search) expand(left, spare int64) (err error) {
	n, untried := &s.node, len(s.pours)
	if s.pours, err = meter.Grow(&s.Meter, s.pours, n.jugs*(n.jugs-1)*n.colours); err != nil {
		return err
	}
	s.pours = n.appendPours(s.pours, spare)
	s.weigh(s.pours[untried:])
	s.path = append(s.path, frame{left: left, untried: untried})
	s.expanded++
	if s.visit != nil {
		s.visit(n.held())
	}
	return s.spend(stepsPerNode)
}

// drawWeights gives the next search an order of pours that is its own.
func (s *search) drawWeights() {
	for colour := range s.node.colours {
		binary.LittleEndian.PutUint64(s.weights[colour][:], s.random.Uint64())
	}
}

// weigh makes those pours most urgent whose jugs have the greatest debts in their colour.
// A search that settles the small debts first often has too few jugs left for the large ones.
func (s *search) weigh(pours []pour) {
	for i := range pours {
		p := &pours[i]
		weights, from, to := &s.weights[p.colour], &s.node.vessels[p.from], &s.node.vessels[p.to]
		p.urgency = int32(weights[p.from])*from.owed[p.colour] - int32(weights[p.to])*to.owed[p.colour]
	}
}

// takePour takes the most urgent of a frame's untried pours off the stack.
func (s *search) takePour(f *frame) pour {
	last := len(s.pours) - 1
	best := last
	for i := f.untried; i < last; i++ {
		if s.pours[i].urgency > s.pours[best].urgency {
			best = i
		}
	}
	p := s.pours[best]
	s.pours[best] = s.pours[last]
	s.pours = s.pours[:last]
	return p
}

// advance makes the last frame's next pour that may lead to the goal in time, and returns the
// moves of the node that it leads to. The spare moves are negative if no such pour is left.
func (s *search) advance() (left, spare int64) {
	n, f := &s.node, &s.path[len(s.path)-1]
	for len(s.pours) > f.untried {
		p := s.takePour(f)
		from, to, moves := n.after(p)
		left = f.left - moves
		f.pour, f.from, f.to = p, n.vessels[p.from], n.vessels[p.to]
		n.set(p, &from, &to)
		if spare = n.spare(left); left >= 0 && spare >= 0 && !n.dead.has(n, left) {
			return left, spare
		}
		n.set(p, &f.from, &f.to)
	}
	return 0, -1
}

// retreat notes that the current node is a dead end, and takes back the pour that led to it.
func (s *search) retreat() error {
	last := len(s.path) - 1
	if err := s.node.dead.add(&s.Meter, &s.node, s.path[last].left); err != nil {
		return err
	}
	s.path = s.path[:last]
	if last > 0 {
		f := &s.path[last-1]
		s.node.set(f.pour, &f.from, &f.to)
	}
	return nil
}

// plan spells out the path, and then fills or empties each jug that is still wrong.
func (s *search) plan(moves int64) (jug.Moves, error) {
	plan, err := meter.Grow(&s.Meter, jug.Moves(nil), int(moves))
	if err != nil {
		return nil, err
	}
	for i := range s.path {
		f := &s.path[i]
		p := f.pour
		from, to := int(p.from)+1, int(p.to)+1
		if s.node.needsFill(p, &f.from) {
			plan = append(plan, jug.Fill(from))
		}
		if needsEmpty(p, &f.to) {
			plan = append(plan, jug.Empty(to))
		}
		plan = append(plan, jug.Pour(from, to))
	}
	for i, held := range s.node.held() {
		if want := s.node.state[i]; held < want {
			plan = append(plan, jug.Fill(i+1))
		} else if held > want {
			plan = append(plan, jug.Empty(i+1))
		}
	}
	return plan, nil
}
