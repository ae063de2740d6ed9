package tokens

import "github.com/jugbench/jugbench/jug"

// A vessel is what the search knows of one jug.
type vessel struct {
	held int64
	// owed is the jugfuls that the jug has yet to give to each token, or if negative, to
	// take from it. They are fewer than mostSteps.
	owed [mostTokens]int32
	// token is the one that the water belongs to, or none if the jug is empty or full.
	token int8
	// price is the moves that the jug has yet to be charged with.
	price int64
	hash  uint64
}

const none = -1

func (v *vessel) rehash(x int8, tokens int) {
	const odd = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio
	hash := (uint64(v.held)*odd + uint64(x)<<8 + uint64(v.token)) * odd
	for _, owed := range v.owed[:tokens] {
		hash = (hash ^ hash>>32 + uint64(owed)) * odd
	}
	v.hash = hash ^ hash>>32
}

// A node is a point of the search. Its price and its hash are the sums of its vessels'.
type node struct {
	goal    *target
	vessels [jug.MaxJugs]vessel
	price   int64
	hash    uint64
}

// begin sets the node to empty jugs that owe all the jugfuls of a choice.
func (n *node) begin(goal *target, c *choice) {
	*n = node{goal: goal}
	for x := range int8(goal.jugs) {
		v := &n.vessels[x]
		for j, jugfuls := range c[:goal.tokens] {
			v.owed[j] = int32(jugfuls[x])
		}
		v.token = none
		v.price = goal.price(x, v)
		v.rehash(x, goal.tokens)
		n.price += v.price
		n.hash += v.hash
	}
}

func (n *node) state() (s jug.State) {
	for x := range s {
		s[x] = n.vessels[x].held
	}
	return s
}

// set replaces the two vessels of a pour.
func (n *node) set(p pour, from, to *vessel) {
	a, b := &n.vessels[p.from], &n.vessels[p.to]
	n.price += from.price + to.price - a.price - b.price
	n.hash += from.hash + to.hash - a.hash - b.hash
	*a, *b = *from, *to
}

// allows reports whether each jug of a pour already has some of its token, or else has none
// and has business with it. A token can thus be in several jugs, but two never mix.
func (n *node) allows(p pour) bool {
	from, to := &n.vessels[p.from], &n.vessels[p.to]
	return (from.token == p.token || from.token == none && from.owed[p.token] > 0) &&
		(to.token == p.token || to.token == none && (to.owed[p.token] < 0 || n.goal.own[p.token] == int(p.to)))
}

// after returns the two vessels of a pour as it leaves them, but for their hashes, and the
// moves that it takes.
func (n *node) after(p pour) (from, to vessel, moves int64) {
	caps := &n.goal.caps
	from, to, moves = n.vessels[p.from], n.vessels[p.to], 1
	if from.held == 0 {
		from.held = caps[p.from]
		moves++
	}
	if to.held == caps[p.to] {
		to.held = 0
		moves++
	}
	if from.held == caps[p.from] {
		from.owed[p.token]--
	}
	poured := min(from.held, caps[p.to]-to.held)
	from.held, from.token = from.held-poured, p.token
	to.held, to.token = to.held+poured, p.token
	if from.held == 0 {
		from.token = none
	}
	if to.held == caps[p.to] {
		to.token = none
		to.owed[p.token]++
	}
	from.price, to.price = n.goal.price(p.from, &from), n.goal.price(p.to, &to)
	return from, to, moves
}

// canFinish reports whether that many fills and empties are enough to reach the goal.
func (n *node) canFinish(moves int64) bool {
	if moves > int64(n.goal.jugs) {
		return false
	}
	for x, want := range n.goal.state {
		if n.vessels[x].held == want {
			continue
		}
		if want != 0 && want != n.goal.caps[x] {
			return false
		}
		moves--
	}
	return moves >= 0
}

// price counts the moves of jug x as the package's comment does, from where v stands.
func (t *target) price(x int8, v *vessel) int64 {
	// The jug has yet to carry jugfuls to tokens, to its own end if that is full, and to
	// the drain if it has more to take from tokens than to give.
	net, carried, keepsLast := t.full[x], t.full[x], t.full[x] == 1
	for j, owed := range v.owed[:t.tokens] {
		net += int64(owed)
		carried += int64(max(owed, 0))
		keepsLast = keepsLast || owed > 0 && t.own[j] == int(x)
	}
	carried += max(-net, 0)
	price := 2 * carried
	if keepsLast {
		price--
	}
	switch {
	case v.held == 0:
		return price
	case v.token == none && net > 0: // It is full, which spares it a fill.
		return price - 1
	case v.token == none: // It is full, and must first be emptied.
		return price + 1
	case v.owed[v.token] < 0: // Its token is about to fill it.
		return price
	case carried == 0 && t.own[v.token] == int(x): // It is as it must end.
		return 0
	}
	return price + 1 // It must first be poured dry.
}
