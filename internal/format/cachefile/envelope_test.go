package cachefile

import (
	"bytes"
	"testing"
)

// The longer payloads pack so well that they are unpacked in several steps.
func TestAPayloadComesBackHoweverWellItPacks(t *testing.T) {
	for _, repeats := range []int{0, 1, 1000, 1_000_003} {
		payload := bytes.Repeat([]byte("terrain"), repeats)
		file, err := Wrap(payload, 1)
		if err != nil {
			t.Fatal(err)
		}
		if got, _, err := Unwrap(file); err != nil || !bytes.Equal(got, payload) {
			t.Errorf("%d bytes came back as %d: %v", len(payload), len(got), err)
		}
	}
}
