package export

import (
	"fmt"
	"math"
	"runtime"
	"strings"
	"time"
)

// The most that an export takes without Job.Force.
const (
	mostTime   = 10 * time.Minute
	mostMemory = 8e9
	mostDisk   = 20e9
)

// TooMuchError refuses work that is within the limits but very large. Job.Force overrides it.
type TooMuchError struct {
	Time         time.Duration // on this machine
	Memory, Disk float64       // bytes
}

func (e *TooMuchError) Error() string {
	var past []string
	if e.Time > mostTime {
		past = append(past, "10 minutes")
	}
	if e.Memory > mostMemory {
		past = append(past, "8 GB of memory")
	}
	if e.Disk > mostDisk {
		past = append(past, "20 GB of disk")
	}
	return fmt.Sprintf("this work is estimated at %s, %s of memory and %s of disk, which is past %s",
		roughTime(e.Time), roughBytes(e.Memory), roughBytes(e.Disk), strings.Join(past, " and "))
}

// work is what an export is expected to take.
type work struct {
	seconds      float64 // on one core
	memory, disk float64 // bytes
}

// baseMemory is the buffers of the workers and the spool.
const baseMemory = 200e6

func (w work) check() error {
	return CheckWork(w.seconds/float64(runtime.GOMAXPROCS(0)), w.memory, w.disk)
}

// CheckWork returns a TooMuchError for work that takes too many seconds, or too many bytes of memory or disk.
func CheckWork(seconds, memory, disk float64) error {
	const longest = 100 * 365 * 24 * 3600 // seconds; a Duration holds no more than three centuries
	e := &TooMuchError{
		Time:   time.Duration(min(seconds, longest) * float64(time.Second)),
		Memory: baseMemory + memory, Disk: disk,
	}
	if e.Time > mostTime || e.Memory > mostMemory || e.Disk > mostDisk {
		return e
	}
	return nil
}

// probe estimates the seconds that count tasks take by timing a few. trial does one task, a share of the way through
// them. Each is timed twice and the quicker counts, since caches start cold and other programs take turns.
func probe(count float64, trial func(share float64)) float64 {
	const trials, tooFewToMatter = 7, 200
	if count < tooFewToMatter {
		return 0
	}
	var sum time.Duration
	for k := range trials {
		quickest := time.Duration(math.MaxInt64)
		for range 2 {
			start := time.Now()
			trial((float64(k) + 0.5) / trials)
			quickest = min(quickest, time.Since(start))
		}
		sum += quickest
	}
	return sum.Seconds() / trials * count
}

func roughTime(d time.Duration) string {
	switch days := d.Hours() / 24; {
	case days >= 730:
		return fmt.Sprintf("%.0f years", days/365)
	case days >= 2:
		return fmt.Sprintf("%.0f days", days)
	case d >= 2*time.Hour:
		return fmt.Sprintf("%.0f hours", d.Hours())
	case d >= 2*time.Minute:
		return fmt.Sprintf("%.0f minutes", d.Minutes())
	}
	return fmt.Sprintf("%.0f seconds", max(d.Seconds(), 2))
}

func roughBytes(size float64) string {
	units := []string{"bytes", "kB", "MB", "GB", "TB", "PB", "EB"}
	for size >= 999.5 && len(units) > 1 {
		size, units = size/1000, units[1:]
	}
	return fmt.Sprintf("%.3g %s", size, units[0])
}
