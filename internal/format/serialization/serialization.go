// Package serialization reads and writes the little-endian values of which the cache file's records are made.
package serialization

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"example.com/planetview/terrain"
)

// Writer appends values to Bytes.
type Writer struct{ Bytes []byte }

// U8 writes one byte.
func (w *Writer) U8(v uint8) { w.Bytes = append(w.Bytes, v) }

// Bool writes 0 or 1.
func (w *Writer) Bool(v bool) {
	w.Flags(v)
}

// Flags writes a byte that has bit k set for each true at position k.
func (w *Writer) Flags(set ...bool) {
	var bits uint8
	for k, on := range set {
		if on {
			bits |= 1 << k
		}
	}
	w.U8(bits)
}

// U64 writes a size.
func (w *Writer) U64(v uint64) { w.Bytes = binary.LittleEndian.AppendUint64(w.Bytes, v) }

// Vec writes a point.
func (w *Writer) Vec(v terrain.Vec) { w.F64(v.X, v.Y, v.Z) }

// U32 writes a count or an index.
func (w *Writer) U32(v int) { w.Bytes = binary.LittleEndian.AppendUint32(w.Bytes, uint32(v)) }

// F64 writes each value in turn.
func (w *Writer) F64(values ...float64) {
	for _, v := range values {
		w.Bytes = binary.LittleEndian.AppendUint64(w.Bytes, math.Float64bits(v))
	}
}

// Blob writes a length and then the bytes.
func (w *Writer) Blob(b []byte) {
	w.U32(len(b))
	w.Bytes = append(w.Bytes, b...)
}

// Planes writes the lowest byte of every value, then the second of every value and so on, which compresses far better
// than whole values do.
func (w *Writer) Planes(values []float32) {
	at, n := len(w.Bytes), len(values)
	w.Bytes = append(w.Bytes, make([]byte, 4*n)...)
	out := w.Bytes[at:]
	for i, v := range values {
		bits := math.Float32bits(v)
		out[i], out[n+i], out[2*n+i], out[3*n+i] = byte(bits), byte(bits>>8), byte(bits>>16), byte(bits>>24)
	}
}

// Reader takes values from untrusted bytes. After the first fault it gives zeros, and Err tells the fault.
type Reader struct {
	rest []byte
	err  error
}

// NewReader reads from data, which it does not copy.
func NewReader(data []byte) *Reader { return &Reader{rest: data} }

// Err returns the first fault.
func (r *Reader) Err() error { return r.err }

// Left returns how many bytes are unread.
func (r *Reader) Left() int { return len(r.rest) }

// Fail records a fault, unless err is nil or there already is one.
func (r *Reader) Fail(err error) {
	if r.err == nil && err != nil {
		r.err, r.rest = err, nil
	}
}

// Require records a fault when something that must hold does not.
func (r *Reader) Require(holds bool, fault string) {
	if !holds {
		r.Fail(errors.New(fault))
	}
}

var errPastTheEnd = errors.New("a record runs past the end")

// Take returns the next n bytes, or nil.
func (r *Reader) Take(n int) []byte {
	if uint(n) > uint(len(r.rest)) { // after a fault nothing is left
		r.Fail(errPastTheEnd)
		return nil
	}
	taken := r.rest[:n:n]
	r.rest = r.rest[n:]
	return taken
}

// U8 reads one byte.
func (r *Reader) U8() uint8 {
	if b := r.Take(1); b != nil {
		return b[0]
	}
	return 0
}

// Bool reads 0 or 1.
func (r *Reader) Bool() bool { return r.U8() != 0 }

// U32 reads a count or an index.
func (r *Reader) U32() int {
	if b := r.Take(4); b != nil {
		return int(binary.LittleEndian.Uint32(b))
	}
	return 0
}

// U64 reads a size.
func (r *Reader) U64() uint64 {
	if b := r.Take(8); b != nil {
		return binary.LittleEndian.Uint64(b)
	}
	return 0
}

// Count reads how many records follow, and refuses more than the bytes left could hold.
func (r *Reader) Count(minBytesEach int) int {
	n := r.U32()
	if r.Require(n <= len(r.rest)/minBytesEach, "a list claims more records than the file holds"); r.err != nil {
		return 0
	}
	return n
}

// F64 reads a number that must lie within low..high.
func (r *Reader) F64(low, high float64) float64 {
	b := r.Take(8)
	if b == nil {
		return 0
	}
	v := math.Float64frombits(binary.LittleEndian.Uint64(b))
	if !(low <= v && v <= high) {
		r.Fail(fmt.Errorf("the number %v is outside %v to %v", v, low, high))
		return 0
	}
	return v
}

// maxMagnitude bounds every length in a cache, so that no product of a few can overflow.
const maxMagnitude = 1e15

// Finite reads a number of either sign.
func (r *Reader) Finite() float64 { return r.F64(-maxMagnitude, maxMagnitude) }

// NonNegative reads a number that may be 0.
func (r *Reader) NonNegative() float64 { return r.F64(0, maxMagnitude) }

// Positive reads a number above 0.
func (r *Reader) Positive() float64 { return r.F64(math.SmallestNonzeroFloat64, maxMagnitude) }

// Vec reads a point.
func (r *Reader) Vec() terrain.Vec { return terrain.Vec{X: r.Finite(), Y: r.Finite(), Z: r.Finite()} }

// Blob reads a length and then the bytes.
func (r *Reader) Blob() []byte { return r.Take(r.U32()) }

// Planes reads n values as Writer.Planes wrote them. None may be infinite, and only gaps may be NaN.
func (r *Reader) Planes(n int, gaps bool) []float32 {
	in := r.Take(4 * n)
	if in == nil {
		return nil
	}
	values := make([]float32, n)
	for i := range values {
		v := math.Float32frombits(uint32(in[i]) | uint32(in[n+i])<<8 | uint32(in[2*n+i])<<16 | uint32(in[3*n+i])<<24)
		if x := float64(v); math.IsInf(x, 0) || !gaps && math.IsNaN(x) {
			r.Require(false, "a buffer holds a value that is not a number")
			return nil
		}
		values[i] = v
	}
	return values
}
