package bakecache

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/engine/pipeline"
	"example.com/planetview/internal/testing/testworld"
	"example.com/planetview/terrain"
)

func noise(n int) []byte {
	data := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

func TestADamagedOrMisplacedFileIsNotLoaded(t *testing.T) {
	f, data := New(filepath.Join(t.TempDir(), "new"), Budget), noise(300)
	if f.Save(1, data); !bytes.Equal(f.Load(1), data) || f.Has(2) || f.Load(2) != nil {
		t.Fatal("a key does not give what was saved under it")
	}
	whole, _ := os.ReadFile(f.file(1))
	for at := range whole {
		flipped := bytes.Clone(whole)
		flipped[at] ^= 0x10
		for _, damaged := range [][]byte{flipped, whole[:at]} {
			if err := os.WriteFile(f.file(1), damaged, 0o600); err != nil {
				t.Fatal(err)
			}
			if got := f.Load(1); got != nil && !bytes.Equal(got, data) {
				t.Fatalf("damage at byte %d gives other data", at)
			}
		}
	}
	if err := os.WriteFile(f.file(2), whole, 0o600); err != nil || f.Load(2) != nil {
		t.Errorf("another key's file is loaded, or: %v", err)
	}
}

func TestTheBakesUsedLongestAgoGoFirstAndNoOtherFileGoes(t *testing.T) {
	f := New(t.TempDir(), 3500)
	other := filepath.Join(f.path, "notes.txt")
	if err := os.WriteFile(other, noise(9000), 0o600); err != nil {
		t.Fatal(err)
	}
	for key := range uint64(3) {
		f.Save(key, noise(1000))
		if err := os.Chtimes(f.file(key), time.Time{}, time.Unix(1e9+int64(key), 0)); err != nil {
			t.Fatal(err)
		}
	}
	f.Load(0)
	f.Save(3, noise(1000))
	if _, err := os.Stat(other); err != nil || !f.Has(0) || f.Has(1) || !f.Has(2) || !f.Has(3) {
		t.Errorf("it keeps 0: %v, 1: %v, 2: %v, 3: %v; the other file: %v", f.Has(0), f.Has(1), f.Has(2), f.Has(3), err)
	}
}

// counting counts the bakes, each of which is saved.
type counting struct {
	*Folder
	saves int
}

func (c *counting) Save(key uint64, data []byte) { c.saves++; c.Folder.Save(key, data) }

func TestAPlanetIsBakedOnceForTheSameInputs(t *testing.T) {
	store := &counting{Folder: New(t.TempDir(), Budget)}
	defer pipeline.SetBakeStore(pipeline.SetBakeStore(store))
	// open returns a height, and how many bakes it took.
	open := func(serial uint64, hill float64) (float64, int) {
		settings := testworld.Varied("sphere")
		settings.Drainage = new(terrain.NewDrainage())
		b := testworld.Stamp(terrain.Place{}, func(b *brushes.Brush) {
			b.ID, b.Serial, b.Stage, b.Radius, b.HeightDelta = "hill", serial, brushes.Geography, 900, hill
		})
		planet, err := ground.Compile(settings, []*brushes.Brush{b})
		if err != nil {
			t.Fatal(err)
		}
		store.saves = 0
		s, err := planet.Exact(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		return s.Sample(terrain.Place{1, 1}).Height, store.saves
	}
	want, first := open(1, 400)
	if got, bakes := open(7, 400); first != 1 || bakes != 0 || got != want {
		t.Errorf("it took %d and then %d bakes, and gave %v for %v", first, bakes, got, want)
	}
	files, _ := filepath.Glob(filepath.Join(store.path, "*"))
	if err := os.Truncate(files[0], 1000); err != nil {
		t.Fatal(err)
	}
	if got, bakes := open(1, 400); bakes != 1 || got != want {
		t.Errorf("with a damaged file it took %d bakes, and gave %v for %v", bakes, got, want)
	}
	if got, bakes := open(1, 500); bakes != 1 || got == want {
		t.Errorf("another hill took %d bakes, and gave %v", bakes, got)
	}
}
