//go:build cgo

package display

import (
	"image"
	"testing"
)

func TestAWindowIsKeptOnTheScreen(t *testing.T) {
	room := image.Rect(8, 31, 1358, 720)
	for from, want := range map[image.Rectangle]image.Rectangle{
		image.Rect(50, 50, 650, 450):    image.Rect(50, 50, 650, 450),
		image.Rect(130, 130, 1410, 850): image.Rect(78, 31, 1358, 720),
		image.Rect(-900, 0, -300, 400):  image.Rect(8, 31, 608, 431),
	} {
		if got := fit(from, room); got != want || fit(from, image.Rectangle{}) != from {
			t.Errorf("%v becomes %v, want %v", from, got, want)
		}
	}
}
