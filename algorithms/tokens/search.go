package tokens

import (
	"math/rand/v2"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/jug"
)

// A pour is one step of the search. It first fills its source if that is empty, and
// empties its target if that is full. No other fill or empty is of use before the last
// pour, since it could as well wait until its jug is needed.
type pour struct{ from, to, token int8 }

// A frame is one pour of the plan so far, with what is needed to take it back.
type frame struct {
	tried    int    // how many of the pours
	left     int64  // the moves left before it
	from, to vessel // as they were before it
}

// A search looks for a plan of a given length, depth first.
type search struct {
	*target
	*budget
	visit    func(jug.State)
	expanded int64

	pours []pour
	node  node
	path  []frame
	// dead has the hashes of some nodes that lead to no plan, each at the place that its
	// low bits give. A collision can lose a plan, but never makes a wrong one.
	dead []uint64
}

// run returns a plan of that many moves along one of the choices. A search that starts
// badly can stay lost for long. So the choices take many short turns, each with the pours in
// a new order, and the turns slowly grow.
func (s *search) run(choices []choice, moves int64) (_ jug.Moves, err error) {
	if s.pours, err = meter.Grow(&s.Meter, s.pours, s.jugs*s.jugs*s.tokens); err != nil {
		return nil, err
	}
	for i := range cap(s.pours) {
		p := pour{from: int8(i % s.jugs), to: int8(i / s.jugs % s.jugs), token: int8(i / s.jugs / s.jugs)}
		if p.from != p.to {
			s.pours = append(s.pours, p)
		}
	}
	if s.path, err = meter.Grow(&s.Meter, s.path, int(moves)); err != nil {
		return nil, err
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for turn := int(moves); len(choices) > 0; turn += 1 + turn/16 {
		if err := s.growDead(); err != nil {
			return nil, err
		}
		open := choices[:0]
		for _, c := range choices {
			if plan, err := s.follow(&c, moves, turn); plan != nil || err != nil {
				return plan, err
			}
			if len(s.path) > 0 {
				open = append(open, c)
			}
			rng.Shuffle(len(s.pours), func(i, j int) { s.pours[i], s.pours[j] = s.pours[j], s.pours[i] })
		}
		choices = open
	}
	return nil, algorithms.ErrNoProof
}

// growDead doubles dead until it has a place for each state expanded so far. A hash then
// belongs at its old place in one half or in the other, so the halves start as copies.
func (s *search) growDead() (err error) {
	if s.dead == nil {
		s.dead = []uint64{0}
	}
	for int64(len(s.dead)) < s.expanded {
		if s.dead, err = meter.Grow(&s.Meter, s.dead, len(s.dead)); err != nil {
			return err
		}
		s.dead = append(s.dead, s.dead...)
	}
	return nil
}

// slot returns the place in dead of the current node.
func (s *search) slot() *uint64 { return &s.dead[s.node.hash&uint64(len(s.dead)-1)] }

// follow searches along one choice until it has expanded that many states. If it has tried
// everything by then, it leaves the path empty.
func (s *search) follow(c *choice, moves int64, states int) (jug.Moves, error) {
	s.node.begin(s.target, c)
	s.path = s.path[:0]
	for left := moves; states > 0; states-- {
		if err := s.expand(left); err != nil {
			return nil, err
		}
		var ok bool
		if left, ok = s.goOn(); !ok {
			break
		}
		if s.node.canFinish(left) {
			return s.plan(moves)
		}
	}
	return nil, nil
}

// expand gives the current node a frame.
func (s *search) expand(left int64) error {
	s.path = append(s.path, frame{left: left})
	s.expanded++
	if s.visit != nil {
		s.visit(s.node.state())
	}
	return s.step()
}

// goOn makes the next pour of the last frame that has one left to try, and takes back those
// after it. It returns the moves that are then left, or false if the path has run out.
func (s *search) goOn() (left int64, ok bool) {
	for {
		if left, ok = s.advance(&s.path[len(s.path)-1]); ok {
			return left, true
		}
		*s.slot() = s.node.hash
		s.path = s.path[:len(s.path)-1]
		if len(s.path) == 0 {
			return 0, false
		}
		f := &s.path[len(s.path)-1]
		s.node.set(s.pours[f.tried-1], &f.from, &f.to)
	}
}

// advance makes the next of a frame's pours that may lead to the goal in time, and returns
// the moves that are then left.
func (s *search) advance(f *frame) (left int64, ok bool) {
	n := &s.node
	for i, p := range s.pours[f.tried:] {
		if !n.allows(p) {
			continue
		}
		from, to, moves := n.after(p)
		if n.price-n.vessels[p.from].price-n.vessels[p.to].price+from.price+to.price > f.left-moves {
			continue
		}
		f.from, f.to = n.vessels[p.from], n.vessels[p.to]
		from.rehash(p.from, s.tokens)
		to.rehash(p.to, s.tokens)
		n.set(p, &from, &to)
		if *s.slot() != n.hash {
			f.tried += i + 1
			return f.left - moves, true
		}
		n.set(p, &f.from, &f.to)
	}
	return 0, false
}

// plan spells out the path, and then fills or empties each jug that is still wrong.
func (s *search) plan(moves int64) (jug.Moves, error) {
	plan, err := meter.Grow(&s.Meter, jug.Moves(nil), int(moves))
	if err != nil {
		return nil, err
	}
	for i := range s.path {
		f := &s.path[i]
		p := s.pours[f.tried-1]
		from, to := int(p.from)+1, int(p.to)+1
		if f.from.held == 0 {
			plan = append(plan, jug.Fill(from))
		}
		if f.to.held == s.caps[p.to] {
			plan = append(plan, jug.Empty(to))
		}
		plan = append(plan, jug.Pour(from, to))
	}
	for i, held := range s.node.state() {
		if held < s.state[i] {
			plan = append(plan, jug.Fill(i+1))
		} else if held > s.state[i] {
			plan = append(plan, jug.Empty(i+1))
		}
	}
	return plan, nil
}
