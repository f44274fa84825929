package codec

import (
	"reflect"
	"sort"

	"example.com/planetview/internal/base/setting"
)

// match pairs the elements of two lists. For each of the new list it gives the index that it had in the old, or −1,
// and whether it can stay where it is while the others move round it.
func match(was, now reflect.Value) (origins []int, stays []bool) {
	m := matcher{was, now, make([]int, now.Len()), make([]bool, was.Len())}
	for i := range m.origins {
		m.origins[i] = -1
	}
	t := tableType(now.Type())
	if t == nil {
		m.bySimilarity(false)
	} else if serial, ok := t.FieldByName("Serial"); ok {
		m.bySerial(serial.Index[0])
	} else {
		m.bySimilarity(setting.Find(t, "name") != nil)
	}
	return m.origins, longestIncreasing(m.origins)
}

type matcher struct {
	was, now reflect.Value
	origins  []int
	taken    []bool
}

func (m *matcher) pair(origin, i int) { m.origins[i], m.taken[origin] = origin, true }

// bySerial pairs the tables whose Serial fields are equal.
func (m *matcher) bySerial(field int) {
	serial := func(v reflect.Value) uint64 { return reflect.Indirect(v).Field(field).Uint() }
	index := make(map[uint64]int, m.was.Len())
	for i := range m.was.Len() {
		index[serial(m.was.Index(i))] = i
	}
	for i := range m.origins {
		if origin, ok := index[serial(m.now.Index(i))]; ok {
			m.pair(origin, i)
		}
	}
}

// bySimilarity pairs equal elements, then those of one name, then those that follow the same neighbour.
func (m *matcher) bySimilarity(named bool) {
	start, wasEnd, nowEnd := 0, m.was.Len(), m.now.Len()
	for ; start < min(wasEnd, nowEnd) && setting.EqualValues(m.was.Index(start), m.now.Index(start)); start++ {
		m.pair(start, start)
	}
	for start < min(wasEnd, nowEnd) && setting.EqualValues(m.was.Index(wasEnd-1), m.now.Index(nowEnd-1)) {
		wasEnd, nowEnd = wasEnd-1, nowEnd-1
		m.pair(wasEnd, nowEnd)
	}
	search := func(alike func(a, b reflect.Value) bool) {
		const maxComparisons = 1 << 16 // every pair of 255 biomes; long splines go by position
		for i := start; i < nowEnd && (wasEnd-start)*(nowEnd-start) <= maxComparisons; i++ {
			for origin := start; origin < wasEnd && m.origins[i] < 0; origin++ {
				if !m.taken[origin] && alike(m.was.Index(origin), m.now.Index(i)) {
					m.pair(origin, i)
				}
			}
		}
	}
	search(setting.EqualValues)
	if named {
		search(func(a, b reflect.Value) bool { return a.FieldByName("Name").Equal(b.FieldByName("Name")) })
	}
	next := 0
	for i := range m.origins {
		if m.origins[i] < 0 && next < len(m.taken) && !m.taken[next] {
			m.pair(next, i)
		}
		if m.origins[i] >= 0 {
			next = m.origins[i] + 1
		}
	}
}

// longestIncreasing marks a longest increasing subsequence of the values that are not negative, by patience sorting.
func longestIncreasing(values []int) []bool {
	var tails []int // for each length, the index that ends the best run of that length
	previous := make([]int, len(values))
	for i, v := range values {
		if v < 0 {
			continue
		}
		length := sort.Search(len(tails), func(k int) bool { return values[tails[k]] > v })
		if previous[i] = -1; length > 0 {
			previous[i] = tails[length-1]
		}
		if length == len(tails) {
			tails = append(tails, i)
		}
		tails[length] = i
	}
	marked := make([]bool, len(values))
	if len(tails) > 0 {
		for i := tails[len(tails)-1]; i >= 0; i = previous[i] {
			marked[i] = true
		}
	}
	return marked
}
