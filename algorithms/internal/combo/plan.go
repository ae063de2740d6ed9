package combo

import (
	"cmp"
	"context"
	"iter"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/algorithms/internal/classic"
	"github.com/jugbench/jugbench/jug"
)

// Name is the solver that results name. Package auto calls Answer too, which spares
// it a copy of the puzzle.
const Name = "lattice"

// Answer returns the result for p, whose goal [Whole] has given.
func Answer(ctx context.Context, p *jug.Puzzle, g *Goal, wantPlan bool) (algorithms.Result, error) {
	var bound Bound
	if err := bound.Init(p); err != nil {
		return algorithms.Result{}, err
	}
	var recipe Recipe
	start := p.Start()
	moves, err := bound.Least(ctx, &start, g, 0, &recipe)
	switch {
	case err != nil:
		return algorithms.Result{}, err
	case moves == Never:
		return algorithms.Result{Solver: Name}, nil
	case moves == Far:
		return algorithms.Result{}, ErrOverflow
	case !wantPlan && (g.Empty == 0 || g.Full == 0): // There is no balanced set.
		return algorithms.Result{Solver: Name, Moves: moves, Solvable: true}, nil
	}
	best := plan{recipe: recipe, caps: bound.caps, held: start, moves: moves}
	if err := bound.save(ctx, g, best, 0, &best); err != nil {
		return algorithms.Result{}, err
	}
	r := algorithms.Result{Solver: Name, Moves: best.moves, Solvable: true}
	if wantPlan {
		r.Plan = new(best)
	}
	return r, nil
}

// save lengthens the opening of a plan by each balanced set in turn, and keeps in best
// what is shorter. The sets share no jug, so it takes them only in ascending order.
func (b *Bound) save(ctx context.Context, g *Goal, from plan, last Jugs, best *plan) error {
	s := g.surplus(&from.held, &from.caps)
	for set := s.balanced(0); set != 0; set = s.balanced(set) {
		if set < last {
			continue
		}
		next := from
		next.settle(set&s.over, set&s.under)
		rest, err := b.Least(ctx, &next.held, g, 0, &next.recipe)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		if rest == Never {
			continue
		}
		next.moves = int64(next.pours) + rest
		if next.moves < best.moves {
			*best = next
		}
		if err := b.save(ctx, g, next, set, best); err != nil {
			return err
		}
	}
	return nil
}

// A plan is a few pours, and then a recipe for what they leave in the jugs. Reading
// it uses up a copy.
type plan struct {
	opening    [jug.MaxJugs]jug.Move
	pours      int // in the opening
	recipe     Recipe
	caps, held jug.State
	moves      int64
}

// settle adds to the opening the pours that empty some jugs and just fill others. Each
// puts one jug right, and the last two.
func (p *plan) settle(sources, sinks Jugs) {
	for sources != 0 {
		from, to := sources.first(), sinks.first()
		poured := min(p.held[from], p.caps[to]-p.held[to])
		p.held[from], p.held[to] = p.held[from]-poured, p.held[to]+poured
		p.opening[p.pours] = jug.Pour(from+1, to+1)
		p.pours++
		if p.held[from] == 0 {
			sources &^= 1 << from
		}
		if p.held[to] == p.caps[to] {
			sinks &^= 1 << to
		}
	}
}

// Len implements [jug.Plan].
func (p *plan) Len() int64 { return p.moves }

// All implements [jug.Plan].
func (p *plan) All() iter.Seq[jug.Move] {
	return func(yield func(jug.Move) bool) {
		var buffer [256]jug.Move
		for rest := *p; rest.moves > 0; {
			next := buffer[:min(rest.moves, int64(len(buffer)))]
			rest.write(next)
			for _, m := range next {
				if !yield(m) {
					return
				}
			}
		}
	}
}

// AppendTo implements [jug.Plan].
func (p *plan) AppendTo(dst []jug.Move) []jug.Move {
	dst, out := classic.Extend(dst, p.moves)
	rest := *p
	rest.write(out)
	return dst
}

// write makes the next moves, as many as out holds. The opening must fit.
func (p *plan) write(out []jug.Move) {
	p.moves -= int64(len(out))
	out = out[copy(out, p.opening[:p.pours]):]
	p.pours = 0
	for len(out) > 0 {
		from, to := p.next(1), p.next(-1)
		if p.recipe.Steps[from] == 0 && p.recipe.Steps[to] == 0 {
			break
		}
		out = out[p.transfer(from, to, out):]
	}
	for i := range out {
		out[i] = p.finish()
	}
}

// next returns a source, for sign 1, or a sink, for −1. If there is no other,
// the target stands in.
func (p *plan) next(sign int64) int {
	target := p.recipe.Targets.first()
	for i, steps := range p.recipe.Steps {
		if sign*steps > 0 && i != target {
			return i
		}
	}
	return target
}

// transfer moves water from a source to a sink until either has done its share
// or out is full, and returns the number of moves.
func (p *plan) transfer(from, to int, out []jug.Move) (n int) {
	r := &p.recipe
	fill, empty, pour := jug.Fill(from+1), jug.Empty(to+1), jug.Pour(from+1, to+1)
	for done := false; !done && n < len(out); n++ {
		room := p.caps[to] - p.held[to]
		sourceStepped := true
		switch {
		case r.Steps[from] > 0 && !r.keeps(from):
			out[n], p.held[from] = fill, p.caps[from]
		case !r.keeps(to):
			out[n], p.held[to] = empty, 0
			sourceStepped = false
		case p.held[from] < room || p.held[from] == room && r.Steps[from] > 0:
			out[n] = pour
			p.held[from], p.held[to] = 0, p.held[to]+p.held[from]
		default:
			out[n] = pour
			p.held[from], p.held[to] = p.held[from]-room, p.caps[to]
			sourceStepped = false
		}
		if sourceStepped {
			r.Steps[from]--
			done = r.Steps[from] == 0
		} else {
			r.Steps[to]++
			done = r.Steps[to] == 0
		}
	}
	return n
}

// finish puts right the first jug that is still wrong, once no steps are left.
func (p *plan) finish() jug.Move {
	for i := 0; ; i++ {
		switch {
		case p.recipe.Empty.Has(i) && p.held[i] > 0:
			p.held[i] = 0
			return jug.Empty(i + 1)
		case p.recipe.Full.Has(i) && p.held[i] < p.caps[i]:
			p.held[i] = p.caps[i]
			return jug.Fill(i + 1)
		}
	}
}
