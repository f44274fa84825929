package project

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"example.com/planetview/brushes"
)

// manyBrushes writes a project of so many small stamps, spread over a planet of 50 km.
func manyBrushes(b *testing.B, count int) string {
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	text.WriteString("[[planet]]\nradius = 50000.0\n")
	for i := range count {
		fmt.Fprintf(&text, "\n[[planet.brush]]\nid = \"b%d\"\nat = [%.5f, %.5f]\nradius = %.1f\npriority = %d.0\nheight_delta = 5.0\n",
			i, 160*random.Float64()-80, 360*random.Float64()-180, 10+40*random.Float64(), i)
	}
	return folder(b, text.String())
}

func BenchmarkOpen(b *testing.B) {
	for _, count := range []int{100_000, 1_000_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			path := manyBrushes(b, count)
			for b.Loop() {
				must(Open(path, Options{}))
			}
		})
	}
}

func BenchmarkMoveOneBrush(b *testing.B) {
	for _, count := range []int{100, 100_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			d, p := open(b, manyBrushes(b, count), Options{})
			change(p, "b50", func(*brushes.Brush) {})
			d.BeginDrag("Move")
			for i := 0; b.Loop(); i++ {
				change(p, "b50", func(brush *brushes.Brush) { brush.At[1] = float64(i%100) / 100 })
			}
		})
	}
}

// BenchmarkRecovery is the time that it takes to keep one edit safe among 100,000 brushes.
func BenchmarkRecovery(b *testing.B) {
	d, p := open(b, manyBrushes(b, 100_000), Options{RecoveryDir: b.TempDir()})
	for b.Loop() {
		change(p, "b50", func(brush *brushes.Brush) { brush.Radius++ })
		check(d.WriteRecovery())
	}
}
