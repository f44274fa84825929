package export

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/qmuntal/gltf"

	"example.com/planetview/internal/format/gltf/model"
	"example.com/planetview/internal/testing/testworld"
)

func TestAnExportedModelReadsBackAsItWasAndSharesItsTextures(t *testing.T) {
	g, want := newGLB(), testworld.RichModel()
	g.addNode(&gltf.Node{Mesh: g.addModel("rich", want)})
	g.addModel("again", want)
	if g.addModel("with equal leaves", testworld.Canopy()); len(g.Meshes) != 2 || len(g.Images) != 6 || len(g.Materials) != 2 {
		t.Errorf("it has %d meshes, %d images and %d materials", len(g.Meshes), len(g.Images), len(g.Materials))
	}
	var file bytes.Buffer
	path := filepath.Join(t.TempDir(), "model.glb")
	if err := g.write(t.Context(), &file); err != nil || os.WriteFile(path, file.Bytes(), 0o600) != nil {
		t.Fatal("cannot write it:", err)
	}
	if got, _, err := model.Read(path, nil); err != nil || !testworld.SameModel(got, want) {
		t.Errorf("got %+v, %v\nwant %+v", got, err, want)
	}
}
