package bench

import (
	"slices"
	"time"
)

func ratio(a, b time.Duration) float64 { return float64(a) / float64(max(b, 1)) }

func timed(work func() error) (time.Duration, error) {
	start := time.Now()
	err := work()
	return time.Since(start), err
}

// cpuTimeOf returns the CPU time, user and system, that the process spends on all cores during work.
func cpuTimeOf(work func() error) (time.Duration, error) {
	start := cpuTime()
	err := work()
	return cpuTime() - start, err
}

// percentile returns the time within which a share of the times lie.
func percentile(times []time.Duration, share float64) time.Duration {
	sorted := slices.Sorted(slices.Values(times))
	return sorted[min(int(share*float64(len(sorted))), len(sorted)-1)]
}

func median(times []time.Duration) time.Duration { return percentile(times, 0.5) }

// medianOf measures so many times.
func medianOf(rounds int, measure func() (time.Duration, error)) (time.Duration, error) {
	times := make([]time.Duration, rounds)
	for i := range times {
		var err error
		if times[i], err = measure(); err != nil {
			return 0, err
		}
	}
	return median(times), nil
}

// medianTimes times each piece of work once a round, and returns each piece's median. Short pieces are rarely
// preempted, so the medians are stable on a busy machine.
func medianTimes(rounds, pieces int, work func(piece int)) []time.Duration {
	times := make([]time.Duration, rounds*pieces)
	for round := range rounds {
		for piece := range pieces {
			start := time.Now()
			work(piece)
			times[piece*rounds+round] = time.Since(start)
		}
	}
	medians := make([]time.Duration, pieces)
	for piece := range medians {
		medians[piece] = median(times[piece*rounds:][:rounds])
	}
	return medians
}

func total(times []time.Duration) (sum time.Duration) {
	for _, t := range times {
		sum += t
	}
	return sum
}

func mean(times []time.Duration) time.Duration { return total(times) / time.Duration(len(times)) }
