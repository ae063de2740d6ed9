package recommend

// seeded is a workload of the suite's own puzzles. Each round has new ones, and
// those of the rounds up to the first look stand in for a log.
type seeded struct {
	parts []part
	seed  uint64
	// drawn has each part's puzzles by round, since some families are slow to draw.
	drawn map[part][][]item
}

// newSeeded draws the first round of each part.
func newSeeded(parts []part, seed uint64) (*seeded, error) {
	s := &seeded{parts: parts, seed: seed, drawn: map[part][][]item{}}
	for _, p := range parts {
		if _, err := s.sample(p, 1); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (s *seeded) sample(p part, round int) ([]item, error) {
	for len(s.drawn[p]) < round {
		puzzles, err := p.Round(s.seed, len(s.drawn[p])+1)
		if err != nil {
			return nil, err
		}
		var items []item
		for _, puzzle := range puzzles {
			items = append(items, item{Entry: Entry{Puzzle: puzzle}, output: p.Output, weight: p.weight / float64(len(puzzles)), standsFor: 1})
		}
		s.drawn[p] = append(s.drawn[p], items)
	}
	return s.drawn[p][round-1], nil
}

// total counts on every round of a part being as long as its first.
func (s *seeded) total() (puzzles int) {
	for _, p := range s.parts {
		puzzles += firstLook * len(s.drawn[p][0])
	}
	return puzzles
}

func (s *seeded) all(yield func(item, error) bool) {
	for round := 1; round <= firstLook; round++ {
		for _, p := range s.parts {
			items, err := s.sample(p, round)
			if err != nil {
				yield(item{}, err)
				return
			}
			for _, it := range items {
				if !yield(it, nil) {
					return
				}
			}
		}
	}
}
