package tokens

import (
	"math/bits"
	"math/rand/v2"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/meter"
	"github.com/jugbench/jugbench/jug"
)

// A vessel is what the search knows of one jug.
type vessel struct {
	held int64
	// owed is the jugfuls that the jug has yet to give to each token, or if negative, to
	// take from it. They are fewer than mostSteps.
	owed [mostTokens]int32
	// token is the one that the water belongs to, or none if the jug is empty or full.
	token int8
}

const none = -1

// An option is a move, and the token whose water it pours. Only a fill, an empty, and a
// pour between equal jugs can be of no token.
type option struct {
	move  jug.Move
	token int8
}

// A frame is one move of the plan so far, with what is needed to take it back.
type frame struct {
	tried    int    // how many of the options
	from, to vessel // as they were before the move
}

// A search looks for a plan of a given length, depth first.
type search struct {
	*target
	*budget
	visit    func(jug.State)
	expanded int64

	options []option
	// vessels are numbered as in a move, so the first is the tap, and is never read.
	vessels [1 + jug.MaxJugs]vessel
	prices  [1 + jug.MaxJugs]int64
	price   int64 // the sum of prices
	hashes  [1 + jug.MaxJugs]uint64
	hash    uint64 // the sum of hashes
	path    []frame
	// dead has the hashes of some nodes that lead to no plan. A collision can lose a plan,
	// but never makes a wrong one.
	dead []uint64
}

// run returns a plan of that many moves along one of the choices. A search that starts
// badly can stay lost for long. So each choice gets a short turn, and the turns grow, each
// with the options in a new order.
func (s *search) run(choices []choice, moves int64) (plan jug.Moves, err error) {
	if s.path, err = meter.Grow(&s.Meter, s.path, int(moves)+1); err != nil {
		return nil, err
	}
	if plan, err = meter.Grow(&s.Meter, plan, int(moves)); err != nil {
		return nil, err
	}
	s.listOptions()
	rng := rand.New(rand.NewPCG(1, 1))
	for turn := 2 << bits.Len64(uint64(moves)); len(choices) > 0; turn *= 2 {
		if s.dead, err = meter.Grow(&s.Meter, []uint64(nil), turn); err != nil {
			return nil, err
		}
		s.dead = s.dead[:turn]
		open := choices[:0]
		for _, c := range choices {
			found, err := s.follow(&c, int(moves), turn)
			if err != nil {
				return nil, err
			}
			if found {
				for _, f := range s.path[:moves] {
					plan = append(plan, s.options[f.tried-1].move)
				}
				return plan, nil
			}
			if len(s.path) > 0 {
				open = append(open, c)
			}
			rng.Shuffle(len(s.options), func(i, j int) { s.options[i], s.options[j] = s.options[j], s.options[i] })
		}
		choices = open
	}
	return nil, algorithms.ErrNoProof
}

func (s *search) listOptions() {
	s.options = make([]option, 0, s.jugs*(s.jugs+1)*(s.tokens+1))
	for from := 1; from <= s.jugs; from++ {
		s.options = append(s.options, option{jug.Fill(from), none}, option{jug.Empty(from), none})
		for to := 1; to <= s.jugs; to++ {
			for token := none; token < s.tokens && to != from; token++ {
				if token != none || s.caps[from-1] == s.caps[to-1] {
					s.options = append(s.options, option{jug.Pour(from, to), int8(token)})
				}
			}
		}
	}
}

// follow searches along one choice until it has expanded that many states. If it finds a
// plan, that is in the path. If it has tried everything, the path is empty.
func (s *search) follow(c *choice, moves, states int) (found bool, err error) {
	for i := range s.jugs {
		v := vessel{token: none}
		for j, jugfuls := range c[:s.tokens] {
			v.owed[j] = int32(jugfuls[i])
		}
		s.set(i+1, &v)
	}
	s.path = append(s.path[:0], frame{})
	for err = s.expand(); err == nil && states > 0; {
		left := moves - len(s.path) // after the next move
		if !s.advance(&s.path[len(s.path)-1], int64(left)) {
			*s.slot() = s.hash
			s.path = s.path[:len(s.path)-1]
			if len(s.path) == 0 {
				break
			}
			s.undo(&s.path[len(s.path)-1])
		} else if left == 0 {
			return true, nil // Only the goal has a price of 0.
		} else {
			s.path = append(s.path, frame{})
			states--
			err = s.expand()
		}
	}
	return false, err
}

func (s *search) expand() error {
	s.expanded++
	if s.visit != nil {
		var state jug.State
		for i := range state {
			state[i] = s.vessels[i+1].held
		}
		s.visit(state)
	}
	return s.step()
}

// advance makes the next of a frame's options that can lead to the goal in the moves left.
func (s *search) advance(f *frame, left int64) bool {
	for f.tried < len(s.options) {
		o := s.options[f.tried]
		f.tried++
		a, b := o.move.From(), o.move.To()
		if !s.allowed(o) {
			continue
		}
		from, to := s.after(o)
		if s.price-s.prices[a]-s.prices[b]+s.priceOf(a, &from)+s.priceOf(b, &to) > left {
			continue
		}
		f.from, f.to = s.vessels[a], s.vessels[b]
		s.set(a, &from)
		s.set(b, &to)
		if *s.slot() != s.hash {
			return true
		}
		s.undo(f)
	}
	return false
}

func (s *search) undo(f *frame) {
	m := s.options[f.tried-1].move
	s.set(m.From(), &f.from)
	s.set(m.To(), &f.to)
}

// allowed reports whether an option moves water, and keeps every token whole and apart:
// only an empty jug is filled, only a full one is emptied, and no two tokens are mixed.
func (s *search) allowed(o option) bool {
	a, b := o.move.From(), o.move.To()
	from, to := &s.vessels[a], &s.vessels[b]
	canGive := a == 0 || from.held == s.caps[a-1] || from.token == o.token && o.token != none
	canTake := b == 0 || to.held == 0 || to.token == o.token && o.token != none
	return canGive && canTake
}

// after returns the two vessels of an option as it leaves them.
func (s *search) after(o option) (from, to vessel) {
	a, b := o.move.From(), o.move.To()
	from, to = s.vessels[a], s.vessels[b]
	if o.token == none {
		from.held = 0
		if b != 0 {
			to.held = s.caps[b-1]
		}
		return from, to
	}
	if from.held == s.caps[a-1] {
		from.owed[o.token]--
	}
	poured := min(from.held, s.caps[b-1]-to.held)
	from.held, from.token = from.held-poured, o.token
	to.held, to.token = to.held+poured, o.token
	if from.held == 0 {
		from.token = none
	}
	if to.held == s.caps[b-1] {
		to.token = none
		to.owed[o.token]++
	}
	return from, to
}

// priceOf returns the moves that jug x has yet to be charged with, as the package's
// comment counts them, if it is as v says.
func (s *search) priceOf(x int, v *vessel) int64 {
	if x == 0 {
		return 0
	}
	// The jug has yet to carry jugfuls to tokens, to its own end if that is full, and to
	// the drain if it has more to take from tokens than to give.
	net, carried, keepsLast := s.full[x-1], s.full[x-1], s.full[x-1] == 1
	for j, owed := range v.owed[:s.tokens] {
		net += int64(owed)
		carried += int64(max(owed, 0))
		keepsLast = keepsLast || owed > 0 && s.own[j] == x-1
	}
	carried += max(-net, 0)
	price := 2 * carried
	if keepsLast {
		price--
	}
	switch {
	case v.held == 0:
		return price
	case v.token == none && net > 0: // It is full, and that jugful is needed.
		return price - 1
	case v.token == none:
		return price + 1
	case v.owed[v.token] < 0: // Its token is about to fill it.
		return price
	case carried == 0 && s.own[v.token] == x-1: // It is as it must end.
		return 0
	}
	return price + 1
}

// set changes jug x, and keeps the price and the hash in step.
func (s *search) set(x int, v *vessel) {
	if x == 0 {
		return
	}
	const odd = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio
	price, hash := s.priceOf(x, v), (uint64(v.held)*odd+uint64(x<<8)+uint64(v.token))*odd
	for _, owed := range v.owed[:s.tokens] {
		hash = (hash ^ hash>>32 + uint64(owed)) * odd
	}
	hash ^= hash >> 32
	s.price += price - s.prices[x]
	s.hash += hash - s.hashes[x]
	s.vessels[x], s.prices[x], s.hashes[x] = *v, price, hash
}

// slot returns the place in dead of the current node.
func (s *search) slot() *uint64 { return &s.dead[s.hash&uint64(len(s.dead)-1)] }
