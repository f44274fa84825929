package tectonics

import (
	"encoding/binary"

	"example.com/planetview/internal/format/serialization"
)

// quantities lists what a node holds, in the order of the cache.
var quantities = [...]struct {
	of     func(*node) *float32
	step   float32
	lowest int64
}{
	{func(n *node) *float32 { return &n.level }, levelStep, -maxSteps},
	{func(n *node) *float32 { return &n.roughness }, roughnessStep, 0},
	{func(n *node) *float32 { return &n.fabric }, fabricStep, 0},
}

// predict guesses a node's steps from those of the nodes before it: left plus below, less the one below left.
func predict(steps []int32, at, stride int) int64 {
	if at <= stride {
		return 0
	}
	return int64(steps[at-1]) + int64(steps[at-stride]) - int64(steps[at-stride-1])
}

// Encode writes the crust as docs/cache-format.md gives it.
func (c *Crust) Encode(w *serialization.Writer) {
	w.U32(len(c.nodes))
	steps := make([]int32, len(c.nodes))
	for _, q := range quantities {
		var residuals []byte
		for at := range c.nodes {
			steps[at] = int32(*q.of(&c.nodes[at]) / q.step)
			residuals = binary.AppendVarint(residuals, int64(steps[at])-predict(steps, at, c.stride()))
		}
		w.Blob(residuals)
	}
}

// Decode reads what Encode wrote for the same settings. After a fault, which is left in the reader, it returns nil.
func Decode(r *serialization.Reader, c *Config) *Crust {
	count := r.Count(len(quantities))
	if r.Require(count == c.nodeCount(), "its tectonics do not fit the planet"); r.Err() != nil {
		return nil
	}
	crust, steps := &Crust{c, make([]node, count)}, make([]int32, count)
	for _, q := range quantities {
		residuals := r.Blob()
		for at := range crust.nodes {
			residual, size := binary.Varint(residuals)
			value := residual + predict(steps, at, c.stride())
			if size <= 0 || value < q.lowest || value > maxSteps {
				r.Require(false, "a node of its tectonics is missing or out of range")
				return nil
			}
			steps[at], *q.of(&crust.nodes[at]), residuals = int32(value), float32(value)*q.step, residuals[size:]
		}
		if r.Require(len(residuals) == 0, "its tectonics have more values than nodes"); r.Err() != nil {
			return nil
		}
	}
	return crust
}
