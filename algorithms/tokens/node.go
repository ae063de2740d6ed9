package tokens

import (
	"encoding/binary"

	"github.com/jugbench/jugbench/algorithms/internal/combo"
	"github.com/jugbench/jugbench/jug"
)

// A vessel is what the search knows of one jug.
type vessel struct {
	held int64
	// owed is the jugfuls that the jug has yet to give to each colour, or if negative, to
	// take from it. They are no more than the price, and so below 2^22.
	owed   [mostColours]int32
	price  int32
	colour int8
}

// A node is a point of the search. Its price is the sum of its vessels'.
type node struct {
	*target
	vessels [jug.MaxJugs]vessel
	price   int64
}

// A pour is one step of the search. It first fills its source, and empties its sink, if
// they cannot take part as they are.
type pour struct {
	from, to, colour int8
	// urgency is two debts, each below 2^22, times two weights of 8 bits.
	urgency int32
}

// tapColour is colour 0 of a puzzle that has a tap.
const tapColour = 0

func (n *node) held() (s jug.State) {
	for i := range s {
		s[i] = n.vessels[i].held
	}
	return s
}

// set replaces the two vessels of a pour.
func (n *node) set(p pour, from, to *vessel) {
	a, b := &n.vessels[p.from], &n.vessels[p.to]
	n.price += int64(from.price + to.price - a.price - b.price)
	*a, *b = *from, *to
}

// spare returns the node's spare moves, if that many moves are left.
func (n *node) spare(left int64) int64 {
	var lastStay combo.Jugs
	for i := range n.jugs {
		if n.vessels[i].price == 1 {
			lastStay |= 1 << i
		}
	}
	if lastStay&n.full == 0 {
		return left - n.price
	}
	held := n.held()
	return left + n.saving(&held, lastStay) - n.price
}

// needsFill reports whether the source of a pour must first be filled.
func (t *target) needsFill(p pour, from *vessel) bool {
	return from.colour != p.colour && from.held != t.caps[p.from]
}

// needsEmpty reports whether the sink of a pour must first be emptied.
func needsEmpty(p pour, to *vessel) bool { return to.colour != p.colour && to.held != 0 }

// appendPours appends the pours that mix no two colours, and begin no more stays beyond the
// price than there are spare moves.
func (n *node) appendPours(pours []pour, spare int64) []pour {
	first := int8(0)
	if n.tap {
		first = tapColour + 1
	}
	for colour := first; int(colour) < n.colours; colour++ {
		// The jugs in [0] can take part within their price, and those in [1] for a stay more.
		var sources, sinks [2]combo.Jugs
		for i := range n.jugs {
			v, bit := &n.vessels[i], combo.Jugs(1)<<i
			if v.colour == colour {
				sources[0] |= bit
				sinks[0] |= bit
				continue
			}
			byTap := n.tap && (v.colour == none || v.colour == tapColour)
			if byTap || v.held == n.caps[i] {
				sources[oneUnless(v.owed[colour] > 0)] |= bit
			}
			if byTap || v.held == 0 {
				sinks[oneUnless(v.owed[colour] < 0 || n.own[i] == colour)] |= bit
			}
		}
		pours = appendPairs(pours, sources[0], sinks[0], colour)
		if spare >= 1 {
			pours = appendPairs(pours, sources[1], sinks[0], colour)
			pours = appendPairs(pours, sources[0], sinks[1], colour)
		}
		if spare >= 2 {
			pours = appendPairs(pours, sources[1], sinks[1], colour)
		}
	}
	return pours
}

func oneUnless(condition bool) int {
	if condition {
		return 0
	}
	return 1
}

func appendPairs(pours []pour, sources, sinks combo.Jugs, colour int8) []pour {
	for from := range sources.All() {
		for to := range (sinks &^ (1 << from)).All() {
			pours = append(pours, pour{from: int8(from), to: int8(to), colour: colour})
		}
	}
	return pours
}

// after returns the two vessels of a pour as it leaves them, and the moves that it takes.
func (n *node) after(p pour) (from, to vessel, moves int64) {
	fromCap, toCap := n.caps[p.from], n.caps[p.to]
	from, to, moves = n.vessels[p.from], n.vessels[p.to], 1
	if n.needsFill(p, &from) {
		from.held = fromCap
		from.owed[tapColour]++
		moves++
	}
	if needsEmpty(p, &to) {
		if to.held == toCap {
			to.owed[tapColour]--
		}
		to.held = 0
		moves++
	}
	if from.held == fromCap {
		from.owed[p.colour]--
	}
	poured := min(from.held, toCap-to.held)
	from.held, from.colour = from.held-poured, p.colour
	to.held, to.colour = to.held+poured, p.colour
	if from.held == 0 {
		from.colour = none
	}
	if to.held == toCap {
		to.colour = none
		to.owed[p.colour]++
	}
	from.price, to.price = n.target.price(p.from, &from), n.target.price(p.to, &to)
	return from, to, moves
}

// canFinish reports whether that many fills and empties are enough to reach the goal.
func (n *node) canFinish(moves int64) bool {
	if moves > int64(n.jugs) {
		return false
	}
	for i, want := range n.state[:n.jugs] {
		if n.vessels[i].held == want {
			continue
		}
		if !n.tap || n.own[i] != none {
			return false
		}
		moves--
	}
	return moves >= 0
}

// A key gives a jug's amount and colour as few bytes as the largest jug needs, and each
// debt three bytes.
const (
	colourBits = 4
	debtBytes  = 3
)

// A keyBuffer has room for any key, and for the byte that its last debt spills over.
type keyBuffer [jug.MaxJugs*(8+(mostColours-1)*debtBytes) + 1]byte

// key returns bytes that no other node of the same target has. What a jug owes to colour 0
// follows from the rest.
func (n *node) key(buffer *keyBuffer) []byte {
	end := 0
	for i := range n.jugs {
		v := &n.vessels[i]
		binary.LittleEndian.PutUint64(buffer[end:], uint64(v.held)<<colourBits|uint64(v.colour-none))
		end += n.heldBytes
		for _, owed := range v.owed[1:n.colours] {
			binary.LittleEndian.PutUint32(buffer[end:], uint32(owed))
			end += debtBytes
		}
	}
	return buffer[:end]
}
