package drainage

import (
	"bytes"
	"context"
	"errors"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/planetview/internal/base/kernel"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
)

func encoded(n *Network) []byte {
	var w serialization.Writer
	n.Encode(&w)
	return w.Bytes
}

func TestEachNodeDrainsTheAreaOfAllThatFlowThroughIt(t *testing.T) {
	eachNetwork(t, func(t *testing.T, n *Network) {
		areas, greatest := make([]uint32, n.Nodes()), make([]uint32, n.Nodes())
		for first, kind := range n.kind {
			for node := first; kind != openSea; node = n.receiver(node) {
				if areas[node] += n.ownArea(n.grid.Cell(first)); !n.kind[node].inland() || n.receiver(node) == node {
					break
				}
			}
		}
		if !slices.Equal(n.area, areas) {
			t.Fatal("the areas are not those counted along each path")
		}
		for node, kind := range n.kind {
			if r := n.receiver(node); kind.inland() && r != node {
				greatest[r] = max(greatest[r], areas[node])
			}
		}
		for node, want := range greatest {
			donor := n.neighbour(n.grid.Cell(node), n.mainDonor[node])
			if want == 0 && donor != node || want > 0 && (areas[donor] != want || n.receiver(donor) != node) {
				t.Fatalf("the main donor of node %d is %d, which drains %d and not %d", node, donor, areas[donor], want)
			}
		}
	})
}

func TestCoarseWaterNeverClimbsAndLakesAreLevel(t *testing.T) {
	eachNetwork(t, func(t *testing.T, n *Network) {
		for node, kind := range n.kind {
			if r := n.receiver(node); kind.inland() && n.waterLevel(node) < n.waterLevel(r) {
				t.Fatalf("water climbs from %v at node %d to %v", n.waterLevel(node), node, n.waterLevel(r))
			} else if kind == lakeNode && (n.bed[node] >= n.lake[node] || n.waterLevel(r) != n.waterLevel(node)) {
				t.Fatalf("node %d has its bed at %v in a lake at %v, which flows into water at %v", node, n.bed[node], n.lake[node], n.waterLevel(r))
			}
		}
		listed := 0
		for _, lake := range n.ListLakes() {
			listed += len(lake.Nodes)
		}
		if want := len(slices.DeleteFunc(slices.Clone(n.kind), func(k nodeKind) bool { return k != lakeNode })); listed != want || want == 0 {
			t.Errorf("the lakes list %d nodes of %d", listed, want)
		}
	})
}

func TestABakeHasTheSameBitsWithAnyWorkersAndKernelPath(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	c := configOf("sphere", func(p *terrain.Planet) { p.Drainage.Resolution = new(48) }) // enough for several workers
	want := encoded(bakeHills(t, c))
	for k, path := range kernel.Paths() {
		runtime.GOMAXPROCS(2 + 3*k)
		restore := kernel.Use(path)
		got := encoded(bakeHills(t, c))
		if restore(); !bytes.Equal(got, want) {
			t.Errorf("it differs on %v with %d workers", path, 2+3*k)
		}
	}
}

func TestABakeCanBeCancelledAtEveryStep(t *testing.T) {
	c := configOf("flat", nil)
	var steps []float64
	if _, err := Bake(t.Context(), c, readHills, func(done float64) { steps = append(steps, done) }); err != nil {
		t.Fatal(err)
	}
	if len(steps) < 5 || !slices.IsSorted(steps) || steps[0] <= 0 || steps[len(steps)-1] != 1 {
		t.Fatalf("its progress is %v", steps)
	}
	for _, last := range append([]float64{0}, steps[:len(steps)-1]...) {
		ctx, cancel := context.WithCancel(t.Context())
		reached := 0.0
		progress := func(done float64) {
			if reached = done; done == last {
				cancel()
			}
		}
		progress(0)
		if n, err := Bake(ctx, c, readHills, progress); n != nil || !errors.Is(err, context.Canceled) || reached != last {
			t.Errorf("cancelled at %v, it went on to %v and gave the error %v", last, reached, err)
		}
		cancel()
	}
}

func TestANetworkIsReadAsItWasWritten(t *testing.T) {
	eachNetwork(t, func(t *testing.T, n *Network) {
		r := serialization.NewReader(encoded(n))
		got := Decode(r, n.Config)
		if r.Err() != nil || r.Left() != 0 {
			t.Fatalf("%d bytes are left, and the error is %v", r.Left(), r.Err())
		}
		if got.id == n.id {
			t.Error("it would share the other's tiles")
		}
		if got.id = n.id; !reflect.DeepEqual(got, n) {
			t.Error("it differs")
		}
	})
}

func TestAnInconsistentNetworkIsRefusedWithItsCause(t *testing.T) {
	c := configOf("flat", nil)
	whole := encoded(bakeHills(t, c))
	refused := func(data []byte, c *Config, cause string) {
		t.Helper()
		r := serialization.NewReader(data)
		if n := Decode(r, c); n != nil || r.Err() == nil || !strings.Contains(r.Err().Error(), cause) {
			t.Errorf("got the error %v, want a word on %q", r.Err(), cause)
		}
	}
	for size := len(whole) - 1; size >= 0; size -= 1 + size/40 {
		refused(whole[:size], c, "")
	}
	refused(whole, configOf("sphere", nil), "does not fit the planet")
	const east, west = 1, 5
	middle := c.grid.Index(shapes.Cell{X: c.grid.Columns / 2, Y: c.grid.Rows / 2})
	for _, test := range []struct {
		cause  string
		change func(n *Network)
	}{
		{"unknown kind", func(n *Network) { n.kind[middle] = nodeKinds }},
		{"unknown kind", func(n *Network) { n.outflow[middle] = directions + 1 }},
		{"no width", func(n *Network) { n.shoulder[middle] = 0 }},
		{"out of range", func(n *Network) { n.mean[middle] = 1e7 }},
		{"out of range", func(n *Network) { n.bed[middle] = -1e7 }},
		{"not a number", func(n *Network) { n.lake[middle] = float32(math.Inf(1)) }},
		{"not a number", func(n *Network) { n.bed[middle] = float32(math.NaN()) }},
		{"in a circle", func(n *Network) {
			n.kind[middle], n.outflow[middle], n.kind[middle+1], n.outflow[middle+1] = riverNode, east, riverNode, west
		}},
		{"off the world", func(n *Network) { n.kind[0], n.outflow[0] = riverNode, west }},
		{"off the world", func(n *Network) { n.kind[middle], n.outflow[middle], n.kind[middle+1] = riverNode, east, openSea }},
	} {
		n := Decode(serialization.NewReader(whole), c)
		test.change(n)
		refused(encoded(n), c, test.cause)
	}
}
