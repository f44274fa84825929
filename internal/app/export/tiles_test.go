package export

import (
	"context"
	"errors"
	"maps"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/planetview/ground"
	"example.com/planetview/terrain"
)

// contains reports whether a position in glTF's axes lies in the tile's box.
func (n *tile) contains(p terrain.Vec) bool {
	b := n.BoundingVolume.Box
	vec := func(i int) terrain.Vec { return terrain.Vec{X: b[i], Y: b[i+1], Z: b[i+2]} }
	offset := terrain.Vec{X: p.X, Y: -p.Z, Z: p.Y}.Sub(vec(0))
	for i := 3; i < 12; i += 3 {
		if !(math.Abs(offset.Dot(vec(i))) <= vec(i).Dot(vec(i))) {
			return false
		}
	}
	return true
}

// walkTileset checks what a viewer relies on, and counts the tiles that nothing refines.
func walkTileset(t *testing.T, path string, above []*tile) (leaves int) {
	set := readJSON[tileset](t, path)
	if set.Asset.Version != "1.1" || set.Root.Refine != "REPLACE" {
		t.Fatalf("%s starts %+v", path, set)
	}
	var visit func(n *tile, above []*tile)
	visit = func(n *tile, above []*tile) {
		if len(above) > 0 && n.GeometricError > above[len(above)-1].GeometricError {
			t.Fatalf("%v is coarser than its parent", n.Content)
		}
		above = append(above, n)
		for _, child := range n.Children {
			visit(child, above)
		}
		if n.Content == nil {
			return
		}
		content := filepath.Join(filepath.Dir(path), n.Content.URI)
		if strings.HasSuffix(content, ".json") {
			leaves += walkTileset(t, content, above)
			return
		}
		if (n.Children == nil) != (n.GeometricError == 0) {
			t.Fatalf("%s has the error %v and %d children", content, n.GeometricError, len(n.Children))
		} else if n.Children == nil {
			leaves++
		}
		for _, position := range loadMesh(content).positions {
			for depth, bound := range above {
				if !bound.contains(position) {
					t.Fatalf("%v of %s lies outside the box at depth %d", position, content, depth)
				}
			}
		}
	}
	visit(set.Root, above)
	return leaves
}

func TestTilesLieWithinTheirBounds(t *testing.T) {
	for _, listed := range []int{maxListedTiles, 0} {
		override(t, &maxListedTiles, listed)
		for _, kind := range testShapes {
			o := TileOptions{Job: into(t, "tiles"), Level: 1}
			must(Tiles(t.Context(), sculpted(kind), o))
			leaves, most := walkTileset(t, filepath.Join(o.Output, "tileset.json"), nil), 4*len(sculpted(kind).Snapshot().Shape().Roots())
			if leaves != most && (kind != terrain.Flat || leaves > most || leaves < most/2) {
				t.Errorf("a %s has %d leaves, of %d chunks", kind, leaves, most)
			}
		}
	}
}

// A tree too deep to write in a test: every chunk is one shard's task, and a subtree's come together, its top last.
func TestShardsShareOutADeepTree(t *testing.T) {
	override(t, &maxListedTiles, 30)
	settings := hills(terrain.Sphere)
	settings.MaxLevel = new(6)
	snapshot := compile(settings, nil).Snapshot()
	for level := 2; level <= 6; level++ {
		done := map[terrain.ChunkID]bool{}
		for shard := 1; shard <= 3; shard++ {
			p, waiting := must(planTiles(snapshot, TileOptions{Level: level, Shard: shard, Shards: 3})), map[terrain.ChunkID][2]float64{}
			for task := range p.tasks() {
				if done[task.chunk] || task.otherShard {
					t.Fatalf("level %d: %+v comes twice", level, task)
				}
				if done[task.chunk] = true; int(task.chunk.Level) >= p.firstSubtrees {
					waiting[task.chunk] = [2]float64{}
				}
				if p.startsSubtree(task.chunk) {
					if listed := countMeshes(p.subtree(task.chunk, waiting).Root); listed != len(waiting) {
						t.Fatalf("level %d: the subtree at %+v lists %d tiles, after %d were written", level, task.chunk, listed, len(waiting))
					}
					clear(waiting)
				}
			}
		}
		if want := 6 * (4<<(2*level) - 1) / 3; len(done) != want {
			t.Errorf("level %d: %d tiles, want %d", level, len(done), want)
		}
	}
}

func countMeshes(n *tile) (count int) {
	for _, child := range n.Children {
		count += countMeshes(child)
	}
	if strings.HasSuffix(n.Content.URI, ".glb") {
		count++
	}
	return count
}

func exportTiles(t *testing.T, planet *ground.Planet) map[string]string {
	o := TileOptions{Job: into(t, "tiles"), Level: 1}
	must(Tiles(t.Context(), planet, o))
	return folderContent(t, o.Output)
}

func TestShardsUniteToTheSingleRun(t *testing.T) {
	planet := sculpted(terrain.Sphere)
	for _, listed := range []int{maxListedTiles, 0} {
		override(t, &maxListedTiles, listed)
		want, shared, apart := exportTiles(t, planet), into(t, "tiles"), map[string]string{}
		for _, shard := range []int{3, 1, 2} {
			must(Tiles(t.Context(), planet, TileOptions{Job: shared, Level: 1, Shard: shard, Shards: 3}))
			own := into(t, "tiles")
			must(Tiles(t.Context(), planet, TileOptions{Job: own, Level: 1, Shard: shard, Shards: 3}))
			for name, data := range folderContent(t, own.Output) {
				if _, twice := apart[name]; twice && name != "tileset.json" || data != want[name] {
					t.Fatalf("shard %d repeats or changes %s", shard, name)
				}
				apart[name] = data
			}
		}
		if !maps.Equal(folderContent(t, shared.Output), want) || len(apart) != len(want) {
			t.Errorf("listing %d tiles, the shards' union differs from the single run", listed)
		}
	}
}

func TestStoppedTilesResume(t *testing.T) {
	planet, o := sculpted(terrain.Sphere), TileOptions{Job: into(t, "tiles"), Level: 1}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o.Progress = func(done float64) {
		if done > 0.3 {
			cancel()
		}
	}
	if _, err := Tiles(ctx, planet, o); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	if _, early := folderContent(t, o.Output)["tileset.json"]; early {
		t.Fatal("an unfinished tileset has its tileset.json")
	}
	kept, cut := filepath.Join(o.Output, "tiles/0/0/0/0.glb"), filepath.Join(o.Output, "tiles/0/1/0/0.glb")
	before := must(os.Stat(kept))
	if err := errors.Join(os.Truncate(cut, 5000), os.WriteFile(cut+".part", nil, 0o666)); err != nil {
		t.Fatal(err)
	}
	must(Tiles(t.Context(), planet, o))
	if !os.SameFile(before, must(os.Stat(kept))) || !maps.Equal(folderContent(t, o.Output), exportTiles(t, planet)) {
		t.Error("the resumed run wrote a finished tile again, or differs from a single run")
	}
	edited := compile(hills(terrain.Sphere), nil)
	must(Tiles(t.Context(), edited, o))
	if !maps.Equal(folderContent(t, o.Output), exportTiles(t, edited)) {
		t.Error("tiles of the old ground were kept after an edit")
	}
}
