package recommend

// This file is step 1: it times each solver on a sample. Every solver gets one
// round, and those near the lead take turns for more.

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/jugbench/jugbench/algorithms"
	"github.com/jugbench/jugbench/internal/analysis"
	"github.com/jugbench/jugbench/internal/catalog"
	"github.com/jugbench/jugbench/internal/measure"
	"github.com/jugbench/jugbench/internal/workload"
)

const (
	// sampleLength is about how long a quick solver is timed on a part, in each round.
	sampleLength = 4 * time.Millisecond
	// A solver that takes farBehind times as long as the leader cannot win.
	farBehind = 4
	// Each solver may still have one part in patienceShare of the duration.
	patienceShare = 40
	// The step may take one part in sampleShare of the time that is left.
	sampleShare = 3
	// The times are looked at only after these numbers of rounds, since to stop at
	// the first clear result would often find one by chance.
	firstLook, lastLook = 6, 24
)

// A sample is what one solver has done on one part.
type sample struct {
	rounds [][]outcome
	// begun has the outcomes of a round that is not finished.
	begun []outcome
}

func (m *measurement) sampleOf(p part, solver string) *sample {
	cell := workload.Cell{Task: p.Task, Solver: solver}
	if m.samples[cell] == nil {
		m.samples[cell] = &sample{}
	}
	return m.samples[cell]
}

func (m *measurement) patience() time.Duration { return m.request.Duration / patienceShare }

// An attempt is a solver's first round of a question, which is known by its first part.
type attempt struct {
	first  part
	solver string
}

func (m *measurement) spentOn(q question, solver string) time.Duration {
	return m.spent[attempt{q.parts[0], solver}]
}

// timeSample does what is left to do of step 1. Once there is a leader, the step ends
// at a deadline that leaves most of the time for the log.
func (m *measurement) timeSample(ctx context.Context) error {
	deadline := time.Now().Add(timeLeft(ctx) / sampleShare)
	for _, q := range m.questions() {
		if err := m.firstRounds(ctx, q, deadline); err != nil {
			return err
		}
	}
	if leader := m.leader(m.question); m.log == nil || leader != nil && leader.whole { // No pass is waiting.
		deadline = time.Now().Add(timeLeft(ctx) / 2)
	}
	limited, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	if err := m.laterRounds(limited); isFault(err) {
		return err
	}
	return ctx.Err()
}

// firstRounds gives each solver its first round, the likeliest to win first. One that
// is stopped for being far behind goes on only if no solver turns out to fit.
func (m *measurement) firstRounds(ctx context.Context, q question, deadline time.Time) error {
	waiting := slices.DeleteFunc(m.candidates(q), func(c *candidate) bool { return c.failure != unfinished })
	slices.SortStableFunc(waiting, func(a, b *candidate) int { return m.likelyPlace(a.solver) - m.likelyPlace(b.solver) })
	for i, c := range waiting {
		var allowed time.Duration
		switch leader := m.leader(q); {
		case leader != nil && m.spentOn(q, c.solver) >= m.patience():
			continue
		case leader != nil:
			setUp, err := m.setUpTime(ctx, c.solver, deadline)
			if isFault(err) {
				return err
			}
			allowed = min(setUp+max(m.patience(), farBehind*m.spentOn(q, leader.solver)), time.Until(deadline))
		case i < len(waiting)-1: // There must be time for a call to be stopped, or a miss would never be named.
			allowed = max(timeLeft(ctx)/2, m.limits.time+m.patience())
		default:
			allowed = timeLeft(ctx)
		}
		if allowed <= 0 {
			break
		}
		if err := m.firstRound(ctx, allowed, q, c.solver); isFault(err) {
			return err
		}
	}
	return ctx.Err()
}

// setUpTime returns more than a solver takes to set itself up, which must not make it
// seem slow. That is the time of its check. The project's own solvers need no set-up.
func (m *measurement) setUpTime(ctx context.Context, solver string, deadline time.Time) (time.Duration, error) {
	if isOurs(m.request.Known.Find(solver)) {
		return 0, nil
	}
	ctx, cancel := context.WithDeadline(ctx, deadline)
	defer cancel()
	begun := time.Now()
	_, err := m.bench.screen(ctx, solver) // The bench keeps the verdict for the first round.
	return time.Since(begun), err
}

// likelyPlace puts arithmetic first, then solvers that delegate, and then searches.
func (m *measurement) likelyPlace(solver string) int {
	const delegating algorithms.Growth = "delegating"
	d := catalog.Describe(m.request.Known.Find(solver))
	if d.Delegates {
		d.Time = delegating
	}
	return slices.Index([]algorithms.Growth{algorithms.Constant, algorithms.Logarithmic, delegating, "", algorithms.Faces, algorithms.Box}, d.Time)
}

// firstRound checks a solver, and times it on one part after another.
func (m *measurement) firstRound(ctx context.Context, allowed time.Duration, q question, solver string) error {
	ctx, cancel := context.WithTimeout(ctx, allowed)
	defer cancel()
	begun := time.Now()
	defer func() { m.spent[attempt{q.parts[0], solver}] += time.Since(begun) }()

	failure, err := m.bench.screen(ctx, solver)
	if err != nil {
		return err
	}
	if failure != nil {
		m.ruledOut[solver] = failure
		return nil
	}
	if err := m.tryHard(ctx, solver); err != nil || m.failedHard(solver) {
		return err
	}
	idle := measure.Idle{}
	defer idle.Close()
	for _, p := range q.parts {
		if len(m.sampleOf(p, solver).rounds) > 0 {
			continue
		}
		if err := m.takeRound(ctx, idle, q, p, solver); err != nil {
			return err
		}
	}
	return nil
}

// takeRound goes on with a solver's next round of a part, until the round is finished
// or the solver has broken the question's needs.
func (m *measurement) takeRound(ctx context.Context, idle measure.Idle, q question, p part, solver string) error {
	s := m.sampleOf(p, solver)
	items, err := m.source.sample(p, len(s.rounds)+1)
	if err != nil {
		return err
	}
	j := &job{solver: solver, set: p.Set, limits: m.limits, each: sampleLength / time.Duration(len(items)), idle: idle}
	for len(s.begun) < len(items) {
		if m.ruledOut[solver] != nil || m.breaksNeeds(&m.assessSample(q, solver).tally) {
			return ctx.Err()
		}
		outcomes, err := m.next(ctx, j, items[len(s.begun):])
		if err != nil {
			return err
		}
		m.noteMisses(outcomes)
		s.begun = append(s.begun, outcomes...)
	}
	s.rounds, s.begun = append(s.rounds, s.begun), nil
	return nil
}

// A turn is a solver's next round of a part of a question.
type turn struct {
	question
	part   part
	solver string
	round  int
}

// laterRounds has the solvers near the lead take turns up to the first look, and on
// to the last if that leaves a choice unclear.
func (m *measurement) laterRounds(ctx context.Context) error {
	for _, look := range []int{firstLook, lastLook} {
		questions := m.questions()
		if look == lastLook {
			questions = slices.DeleteFunc(questions, m.isSettled)
		}
		for turns := m.dueTurns(questions, look); turns != nil; turns = m.dueTurns(questions, look) {
			if err := m.takeTurns(ctx, turns); err != nil {
				return err
			}
		}
	}
	return nil
}

// isSettled reports whether more rounds would do nothing for a question's choice.
func (m *measurement) isSettled(q question) bool {
	r := m.soFar(q)
	if r.winner == nil || r.winner.passed {
		return true
	}
	mayWin := func(delegator analysis.Rival) bool { return delegator.Margin.Value < 1/analysis.TieBand }
	return r.Lead() != analysis.Unclear && !slices.ContainsFunc(r.Delegators, mayWin)
}

// dueTurns returns the turns of the earliest round that a solver near the lead lacks.
// Up to the first look the runner-up counts as near, so that the margin gets an interval.
func (m *measurement) dueTurns(questions []question, look int) (turns []turn) {
	for _, q := range questions {
		r := m.soFar(q)
		if r.winner == nil {
			continue
		}
		near := []string{r.winner.solver}
		for i, rival := range slices.Concat(r.Rivals, r.Delegators) {
			if rival.Margin.Value < farBehind || i == 0 && look == firstLook {
				near = append(near, rival.Solver)
			}
		}
		// A solver that fits on the log gets no more rounds if they have become late.
		near = slices.DeleteFunc(near, func(solver string) bool { return m.breaksNeeds(&m.assessSample(q, solver).tally) })
		for _, p := range q.parts {
			for _, solver := range near {
				round := len(m.sampleOf(p, solver).rounds) + 1
				listed := slices.ContainsFunc(turns, func(t turn) bool { return t.part == p && t.solver == solver })
				if !listed && round <= look && (p.weight > 0 || round <= firstLook) {
					turns = append(turns, turn{q, p, solver, round})
				}
			}
		}
	}
	if turns == nil {
		return nil
	}
	earliest := slices.MinFunc(turns, func(a, b turn) int { return a.round - b.round }).round
	return slices.DeleteFunc(turns, func(t turn) bool { return t.round > earliest })
}

// takeTurns takes a round, part by part, with the solvers in a random order. Each round
// has new processes, since one process can be faster than another for all its life.
func (m *measurement) takeTurns(ctx context.Context, turns []turn) error {
	m.random.Shuffle(len(turns), func(i, j int) { turns[i], turns[j] = turns[j], turns[i] })
	slices.SortStableFunc(turns, func(a, b turn) int { return workload.CompareTasks(a.part.Task, b.part.Task) })
	idle := measure.Idle{}
	defer idle.Close()
	for _, t := range turns {
		if err := m.takeRound(ctx, idle, t.question, t.part, t.solver); err != nil {
			m.sampleOf(t.part, t.solver).begun = nil // A part of a round would tilt the mean.
			return err
		}
	}
	return nil
}

// assessSample returns a solver's figures on the sample of a question.
func (m *measurement) assessSample(q question, solver string) *candidate {
	c := &candidate{solver: solver, delegates: catalog.Describe(m.request.Known.Find(solver)).Delegates, live: true}
	var outcomes []outcome
	var timings []analysis.Timing
	var weights []float64
	for _, p := range q.parts {
		s := m.sampleOf(p, solver)
		if m.log != nil {
			outcomes = append(outcomes, s.averaged()...)
		} else {
			outcomes = append(outcomes, s.pooled()...)
		}
		if len(s.rounds) == 0 {
			c.failure, c.detail.Cause = unfinished, "it was stopped, to leave time for the others"
		} else if p.weight > 0 {
			timings, weights = append(timings, s.timing()), append(weights, p.weight)
		}
	}
	slices.SortStableFunc(outcomes, func(a, b outcome) int { return cmp.Compare(a.place, b.place) })
	for _, o := range outcomes {
		c.add(o, q.Needs)
	}
	if c.failure == "" {
		c.timings, c.weights = timings, weights
		c.timeNs, c.hasTime = c.meanNs(), true
		c.whole = m.log != nil && c.timed == m.log.total()
	}
	return c
}

// timing returns the mean time of each finished round.
func (s *sample) timing() (t analysis.Timing) {
	for i, round := range s.rounds {
		sum := 0.0
		for _, o := range round {
			sum += o.ns
		}
		t.Ns, t.Rounds = append(t.Ns, sum/float64(len(round))), append(t.Rounds, i+1)
	}
	return t
}

// pooled returns the outcomes of rounds that each had new puzzles. Together they
// have the weight of one round, since parts may differ in their number of rounds.
func (s *sample) pooled() []outcome {
	outcomes := append(slices.Concat(s.rounds...), s.begun...)
	for i := range outcomes {
		it := *outcomes[i].item
		it.weight /= float64(max(1, len(s.rounds)))
		outcomes[i].item = &it
	}
	return outcomes
}

// averaged returns one outcome for each puzzle, from rounds that all had the same.
func (s *sample) averaged() (outcomes []outcome) {
	var calls []float64
	for _, round := range append(slices.Clip(s.rounds), s.begun) {
		for i, o := range round {
			if i == len(outcomes) {
				outcomes, calls = append(outcomes, o), append(calls, 1)
				continue
			}
			mean := &outcomes[i]
			calls[i]++
			mean.ns += (o.ns - mean.ns) / calls[i]
			mean.bytes = max(mean.bytes, o.bytes)
			mean.noAnswer = cmp.Or(mean.noAnswer, o.noAnswer)
		}
	}
	return outcomes
}
