package shaders

import "testing"

func TestEarlierFileNamesGiveTheCurrentSource(t *testing.T) {
	for earlier, current := range aliases {
		if _, err := files.ReadFile(earlier); err == nil {
			t.Errorf("the alias %s hides a file", earlier)
		}
		got, err := Source(earlier)
		if want, _ := Source(current); err != nil || got != want {
			t.Errorf("%s does not give %s: %v", earlier, current, err)
		}
	}
}
