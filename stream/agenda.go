package stream

// urgency is the class of a job. Every job of a class runs before any of the classes above it in this list.
type urgency int

const (
	urgencyIdle    urgency = iota // brings up to date what is not in sight; waits until edits pause
	urgencyNeeded                 // out of sight, but wanted
	urgencyPolish                 // in sight, and something else stands in for it
	urgencyDetail                 // finer ground in sight
	urgencyEdit                   // ground in sight that an edit has changed
	urgencyMissing                // ground in sight that has no mesh
	urgencyBlank                  // a world that has nothing to show
)

// agenda gathers the jobs that one frame wants.
type agenda struct {
	queue   ranking[*job]
	editing bool // idle jobs are counted but not queued
	pending int
}

// add asks for a job. Within a class, a greater error on the screen comes first: so does coarse before fine.
func (a *agenda) add(j *job, u urgency, pixels float64) {
	a.pending++
	if u > urgencyIdle || !a.editing {
		a.queue = append(a.queue, ranked[*job]{float64(u) + 0.99*pixels/(1+pixels), j})
	}
}

// withdraw empties a slot whose job has not started. One that has is left to land.
func withdraw(slot **job) {
	if *slot != nil && (*slot).withdraw() {
		*slot = nil
	}
}
