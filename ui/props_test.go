package ui_test

import (
	"encoding/base64"
	"encoding/binary"
	"path/filepath"
	"strings"
	"testing"

	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/shell"
)

func TestADroppedModelIsPlacedEditedAndSaved(t *testing.T) {
	corners, _ := binary.Append(nil, binary.LittleEndian, []float32{-20, 5, 20, 20, 5, 20, 0, 5, -20})
	outside := filepath.Join(t.TempDir(), "50% ## roof.gltf")
	write(t, outside, `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
		"buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,`+base64.StdEncoding.EncodeToString(corners)+`"}]}`)
	w := startSmall(t, "")
	w.Shell(func(s *shell.Shell) { s.Inject(input.Event{Kind: input.Drop, Paths: []string{outside}}) })
	w.Enter("options.heading", "30")
	w.ClickAt(w.ViewportPixel(0, 0))
	w.Enter("prop.asset", "/Game/Roof")
	w.Keys("Escape", "Escape")
	w.Click("outliner.prop/1")
	w.Keys("F2")
	w.Type("Roof")
	w.Keys("Return", "ctrl+s")
	wantSteps(t, w, 3)
	for _, line := range []string{`name = "Roof"`, `mesh = "models/50% ## roof.gltf"`, `asset = "/Game/Roof"`, "heading = 30.0"} {
		if text := read(t, w.File); !strings.Contains(text, line) {
			t.Errorf("there is no %s in\n%s", line, text)
		}
	}
}
