package serialization

import (
	"math"
	"slices"
	"testing"
)

func TestValuesRoundTripAndEveryTruncationIsAFault(t *testing.T) {
	var w Writer
	w.Bool(true)
	w.U32(70_000)
	w.F64(-0.1)
	w.Blob([]byte("abc"))
	w.Planes([]float32{1.5, -3e9})
	for size := range len(w.Bytes) + 1 {
		r := NewReader(w.Bytes[:size])
		flag, count, number, blob, planes := r.Bool(), r.U32(), r.F64(-1, 1), r.Blob(), r.Planes(2, false)
		same := flag && count == 70_000 && number == -0.1 && string(blob) == "abc" && slices.Equal(planes, []float32{1.5, -3e9})
		if whole := size == len(w.Bytes); same != whole || (r.Err() == nil) != whole {
			t.Errorf("%d of %d bytes give the values: %v, and the fault %v", size, len(w.Bytes), same, r.Err())
		}
	}
}

func TestUntrustedValuesAreBounded(t *testing.T) {
	for name, c := range map[string]struct {
		write func(*Writer)
		read  func(*Reader)
	}{
		"a count past the end": {func(w *Writer) { w.Blob(make([]byte, 8)) }, func(r *Reader) { r.Count(2) }},
		"NaN":                  {func(w *Writer) { w.F64(math.NaN()) }, func(r *Reader) { r.F64(0, 1) }},
		"a gap in a mask":      {func(w *Writer) { w.Planes([]float32{float32(math.NaN())}) }, func(r *Reader) { r.Planes(1, false) }},
		"an infinite sample":   {func(w *Writer) { w.Planes([]float32{float32(math.Inf(1))}) }, func(r *Reader) { r.Planes(1, true) }},
	} {
		var w Writer
		c.write(&w)
		r := NewReader(w.Bytes)
		if c.read(r); r.Err() == nil {
			t.Errorf("%s is accepted", name)
		}
	}
}
