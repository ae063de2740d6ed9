package gen

import "github.com/jugbench/jugbench/jug"

// anywhere are mistakes that any problem invites.
var anywhere = map[string]solution{
	"has a table for the samples only": unless(func(p *jug.Puzzle) bool { return p.Size() > 30 }, crashed),
	"gives up after 50 moves":          search{deepest: 50}.solve,
	"marks states by the first jug":    search{key: func(s jug.State) jug.State { return jug.State{s[0]} }}.solve,
	"marks states by the second jug":   search{key: func(s jug.State) jug.State { return jug.State{s[1]} }}.solve,
	"marks states in base 10":          search{key: func(s jug.State) jug.State { return jug.State{10*s[0] + s[1]} }}.solve,
}

// counting are mistakes where the fewest moves are asked for.
var counting = map[string]solution{
	"searches depth first":     search{stack: true}.solve,
	"spills what does not fit": search{spills: true}.solve,
	"wants coprime jugs":       unless(func(p *jug.Puzzle) bool { return gcd(p) > 1 }, noPlan),
}

// withTap are mistakes where the fewest moves with two jugs and a tap are asked for.
var withTap = map[string]solution{
	"only pours from the first":  without(jug.Pour(2, 1)),
	"only pours from the second": without(jug.Pour(1, 2)),
	"never fills the first":      without(jug.Fill(1)),
	"never fills the second":     without(jug.Fill(2)),
	"never empties":              without(jug.Empty(1), jug.Empty(2)),
}

var amountWithTap = map[string]solution{
	"looks in the first jug":  meeting(func(p *jug.Puzzle, s jug.State) bool { return s[0] == amount(p) }),
	"looks in the second jug": meeting(func(p *jug.Puzzle, s jug.State) bool { return s[1] == amount(p) }),
	"adds the jugs up":        meeting(func(p *jug.Puzzle, s jug.State) bool { return s[0]+s[1] == amount(p) }),
	"wants less than a jug":   unless(func(p *jug.Puzzle) bool { return amount(p) >= p.Size() }, noPlan),
	"wants it to fit both":    unless(func(p *jug.Puzzle) bool { return amount(p) > smaller(p) }, noPlan),
	"divides by a−b":          unless(func(p *jug.Puzzle) bool { return p.Capacity(1) == p.Capacity(2) }, crashed),
	"tests parity for the gcd": trusting(func(p *jug.Puzzle) bool {
		return amount(p) <= p.Size() && (amount(p)%2 == 0 || gcd(p)%2 == 1)
	}),
}

var amountPastTheJugs = map[string]solution{
	"tests only the gcd": trusting(func(p *jug.Puzzle) bool { return amount(p)%gcd(p) == 0 }),
	"lets it fit the two together": trusting(func(p *jug.Puzzle) bool {
		return amount(p)%gcd(p) == 0 && amount(p) <= p.Capacity(1)+p.Capacity(2)
	}),
}

var amountClosed = map[string]solution{
	"skips the start":         search{skipsStart: true}.solve,
	"looks in A":              meeting(func(p *jug.Puzzle, s jug.State) bool { return s[0] == amount(p) }),
	"looks in B":              meeting(func(p *jug.Puzzle, s jug.State) bool { return s[1] == amount(p) }),
	"looks in A and B":        meeting(func(p *jug.Puzzle, s jug.State) bool { return s[0] == amount(p) || s[1] == amount(p) }),
	"adds A and B up":         meeting(func(p *jug.Puzzle, s jug.State) bool { return s[0]+s[1] == amount(p) }),
	"takes 0 for no input":    unless(func(p *jug.Puzzle) bool { return amount(p) == 0 }, crashed),
	"has no row for C":        unless(func(p *jug.Puzzle) bool { return amount(p) == p.Size() }, crashed),
	"wants coprime jugs":      unless(func(p *jug.Puzzle) bool { return gcd(p) > 1 }, crashed),
	"never pours back":        without(jug.Pour(1, 3), jug.Pour(2, 3)),
	"never pours A and B":     without(jug.Pour(1, 2), jug.Pour(2, 1)),
	"has room for 2^16 pours": search{deepest: 1 << 16}.solve,
}

var amountInOne = map[string]solution{
	"looks in A":              meeting(func(p *jug.Puzzle, s jug.State) bool { return s[0] == amount(p) }),
	"adds the jugs up":        meeting(func(p *jug.Puzzle, s jug.State) bool { return s[0]+s[1] == amount(p) }),
	"stops at or past it":     meeting(func(p *jug.Puzzle, s jug.State) bool { return s[1] >= amount(p) }),
	"empties a full B unseen": meeting(func(p *jug.Puzzle, s jug.State) bool { return s[1] == amount(p) && s[1] < p.Capacity(2) }),
	"divides by Cb−Ca":        unless(func(p *jug.Puzzle) bool { return p.Capacity(1) == p.Capacity(2) }, crashed),
	"has no inverse modulo 1": unless(func(p *jug.Puzzle) bool { return p.Capacity(1) == 1 }, crashed),
	"has no row for 1000":     unless(func(p *jug.Puzzle) bool { return p.Size() == 1000 }, crashed),
	"never empties":           without(jug.Empty(1), jug.Empty(2)),
	"has room for 1000 moves": search{deepest: 1000}.solve,
}

func goal(p *jug.Puzzle) (c, d int64) {
	s := p.Goal().State()
	return s[0], s[1]
}

func onEdge(p *jug.Puzzle) bool {
	c, d := goal(p)
	return c%p.Capacity(1) == 0 || d%p.Capacity(2) == 0
}

func multiples(p *jug.Puzzle, of int64) bool {
	c, d := goal(p)
	return c%of == 0 && d%of == 0
}

var state = map[string]solution{
	"skips the start":          search{skipsStart: true}.solve,
	"tests only the gcd":       trusting(func(p *jug.Puzzle) bool { return multiples(p, gcd(p)) }),
	"tests only the edge":      trusting(onEdge),
	"tests parity for the gcd": trusting(func(p *jug.Puzzle) bool { return onEdge(p) && (gcd(p)%2 == 1 || multiples(p, 2)) }),
	"misses both full":         unless(func(p *jug.Puzzle) bool { return p.Goal().State() == p.Capacities() }, noPlan),
	"wants an empty jug": unless(func(p *jug.Puzzle) bool {
		c, d := goal(p)
		return c > 0 && d > 0
	}, noPlan),
	"compares the totals": meeting(func(p *jug.Puzzle, s jug.State) bool {
		c, d := goal(p)
		return s[0]+s[1] == c+d
	}),
	"overflows a×b":        unless(func(p *jug.Puzzle) bool { return p.Capacity(1)*p.Capacity(2) >= 1<<31 }, crashed),
	"has no row for 10^5":  unless(func(p *jug.Puzzle) bool { return p.Size() == 100_000 }, crashed),
	"takes 10^5 for never": search{deepest: 100_000}.solve,
}

func holdingHalf(p *jug.Puzzle, s jug.State) (jugs int) {
	for _, held := range s[:3] {
		if held == p.Size()/2 {
			jugs++
		}
	}
	return jugs
}

var halves = map[string]solution{
	"rounds half down":       meeting(func(p *jug.Puzzle, s jug.State) bool { return holdingHalf(p, s) >= 2 }),
	"stops at one half":      meeting(func(p *jug.Puzzle, s jug.State) bool { return p.Size()%2 == 0 && holdingHalf(p, s) >= 1 }),
	"wants both glasses":     meeting(func(p *jug.Puzzle, s jug.State) bool { return s[0] == 0 && s[1] == s[2] }),
	"takes N for the larger": meeting(func(p *jug.Puzzle, s jug.State) bool { return s[2] == 0 && s[0] == s[1] }),
	"takes M for the larger": meeting(func(p *jug.Puzzle, s jug.State) bool { return s[1] == 0 && s[0] == s[2] }),
	"takes any two equal":    meeting(func(p *jug.Puzzle, s jug.State) bool { return s[0] > 0 && (s[0] == s[1] || s[0] == s[2]) }),
	"tests only S's parity":  trusting(func(p *jug.Puzzle) bool { return p.Size()%2 == 0 }),
	"wants a multiple of 4":  unless(func(p *jug.Puzzle) bool { return p.Size()%4 != 0 }, noPlan),
	"divides by N−M":         unless(func(p *jug.Puzzle) bool { return p.Capacity(2) == p.Capacity(3) }, crashed),
	"has no row for 100":     unless(func(p *jug.Puzzle) bool { return p.Size() == 100 }, crashed),
}
