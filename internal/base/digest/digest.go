// Package digest makes 64-bit hashes of content, which are the same in every run of the program, so that they can
// name files too.
package digest

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
)

// Of returns the hash of some bytes: the start of their SHA-256.
func Of(data []byte) uint64 {
	sum := sha256.Sum256(data)
	return binary.LittleEndian.Uint64(sum[:])
}

// Digest hashes a sequence of values. The zero value is ready.
type Digest struct{ data []byte }

// Sum returns the hash of the values so far.
func (d *Digest) Sum() uint64 { return Of(d.data) }

// Uint adds whole numbers.
func (d *Digest) Uint(values ...uint64) {
	for _, v := range values {
		d.data = binary.LittleEndian.AppendUint64(d.data, v)
	}
}

// Float adds the bits of numbers.
func (d *Digest) Float(values ...float64) {
	for _, v := range values {
		d.Uint(math.Float64bits(v))
	}
}

// Bool adds a flag.
func (d *Digest) Bool(v bool) {
	if d.data = append(d.data, 0); v {
		d.data[len(d.data)-1] = 1
	}
}

// Bytes adds bytes, and where they end.
func (d *Digest) Bytes(data []byte) {
	d.Uint(uint64(len(data)))
	d.data = append(d.data, data...)
}
