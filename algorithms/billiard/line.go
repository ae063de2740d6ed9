package billiard

// A piece maps the size points from at[0] to the size points from at[1], in
// order or mirrored. No two pieces overlap on the same side, 0 or 1.
type piece struct {
	at   [2]int64
	size int64
	// bounces is how far along its walk the piece takes a point. No walk has
	// more points than the line, so this cannot overflow.
	bounces  int64
	mirrored bool
	word     int32 // the pours of those bounces, kept up only by a copier
}

// mirror returns the sum of any point and its image, if the piece is mirrored.
func (p *piece) mirror() int64 { return p.at[0] + p.at[1] + p.size - 1 }

// A mark follows one point: the point now at `at` is `moved` bounces after it.
type mark struct {
	at, moved int64
	period    int64 // the length of its walk, if that is a loop
}

// maxMarks allows for six goals and twelve starts.
const maxMarks = 18

// A line is a partial one-to-one map of the integers, with marked points.
type line struct {
	pieces    [6]piece
	marks     [maxMarks]mark
	n, marked int
}

func (l *line) mark(at int64) {
	l.marks[l.marked].at = at
	l.marked++
}

// collapse shortens the line until each walk with one of the first few marks
// on it is a single point. A copier, if there is one, is told of each step, and
// may end it sooner.
func (l *line) collapse(few int, c *copier) {
	for l.n > 0 {
		// The winner reaches furthest right; at a tie, it is the longer piece.
		w, end := &l.pieces[0], int64(-1)
		for i := range l.pieces[:l.n] {
			p := &l.pieces[i]
			if e := max(p.at[0], p.at[1]) + p.size; e > end || e == end && p.size > w.size {
				w, end = p, e
			}
		}
		if !l.anyBefore(few, end) {
			return
		}
		right := 0
		if w.at[1] > w.at[0] {
			right = 1
		}
		switch shift := w.at[right] - w.at[1-right]; {
		case shift == 0 || w.mirrored && shift < w.size:
			l.dropLoops(w, right, shift)
		case shift < w.size:
			l.slide(w, right, shift, w.size/shift*shift)
		default:
			l.fold(w, right, shift)
		}
		if c != nil && c.follow(l, w, right) {
			return
		}
		if w.size == 0 {
			l.n--
			*w = l.pieces[l.n]
		}
	}
}

func (l *line) anyBefore(few int, end int64) bool {
	for i := range l.marks[:few] {
		if m := &l.marks[i]; m.at < end && m.period == 0 {
			return true
		}
	}
	return false
}

// dropLoops removes the points that w maps among themselves: each returns
// after one use of w, or after two if w is mirrored.
func (l *line) dropLoops(w *piece, right int, shift int64) {
	first, size := w.at[right], w.size-shift
	for i := range l.marks[:l.marked] {
		m := &l.marks[i]
		if uint64(m.at-first) >= uint64(size) {
			continue
		}
		m.period = w.bounces
		if image := w.mirror() - m.at; w.mirrored && image != m.at {
			m.period *= 2
			if image < m.at {
				m.at, m.moved = image, m.moved+w.bounces
			}
		}
	}
	w.at[right], w.size = first+size, shift
}

// slide removes the last cut points, a multiple of the shift, where w overlaps
// itself. What starts or ends in them goes through w until it is clear.
func (l *line) slide(w *piece, right int, shift, cut int64) {
	end, left := w.at[right]+w.size, 1-right
	bounces := cut / shift * w.bounces
	for i := range l.pieces[:l.n] {
		if p := &l.pieces[i]; p.at[left] >= end-shift {
			p.at[left] -= cut
			p.bounces += bounces
		}
	}
	for i := range l.marks[:l.marked] {
		if m := &l.marks[i]; uint64(m.at-(end-cut)) < uint64(cut) {
			uses := (m.at-(end-cut))/shift + 1
			m.at -= uses * shift
			m.moved += uses * w.bounces * int64(left-right)
		}
	}
	w.size -= cut
}

// fold removes as much of w's right interval as it can without splitting a
// piece. What starts or ends there goes through w once.
func (l *line) fold(w *piece, right int, shift int64) {
	first, left, mirror := w.at[right], 1-right, w.mirror()
	keep, end := first, first+w.size
	for i := range l.pieces[:l.n] {
		switch p := &l.pieces[i]; {
		case p.at[left] < first:
			keep = max(keep, p.at[left]+p.size)
		case w.mirrored:
			p.at[left], p.mirrored = mirror-(p.at[left]+p.size-1), !p.mirrored
			p.bounces += w.bounces
		default:
			p.at[left] -= shift
			p.bounces += w.bounces
		}
	}
	cut := end - keep
	for i := range l.marks[:l.marked] {
		if m := &l.marks[i]; uint64(m.at-keep) < uint64(cut) {
			m.moved += w.bounces * int64(left-right)
			if w.mirrored {
				m.at = mirror - m.at
			} else {
				m.at -= shift
			}
		}
	}
	w.size -= cut
	if w.mirrored {
		w.at[left] += cut
	}
}
