package model

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/qmuntal/gltf"
	"github.com/qmuntal/gltf/ext/specular"
	"github.com/qmuntal/gltf/ext/texturetransform"
	"github.com/qmuntal/gltf/ext/unlit"

	"example.com/planetview/internal/format/raster"
)

// The extensions for which the glTF library has no package.
const (
	emissiveStrength = "KHR_materials_emissive_strength"
	instancing       = "EXT_mesh_gpu_instancing"
	nodeVisibility   = "KHR_node_visibility"
	textureWebP      = "EXT_texture_webp"
)

// supported lists the extensions that a file may require. Lights are no part of a model, but Blender requires theirs.
var supported = []string{
	emissiveStrength, instancing, nodeVisibility, textureWebP, "KHR_lights_punctual", "KHR_mesh_quantization",
	specular.ExtensionName, texturetransform.ExtensionName, unlit.ExtensionName,
}

// extension decodes one that the library left as JSON into value, which stays as it is if there is none.
func extension[T any](all gltf.Extensions, name string, value *T) error {
	if text, ok := all[name].(json.RawMessage); ok {
		if err := json.Unmarshal(text, value); err != nil {
			return fmt.Errorf("its %s is damaged (%w)", name, err)
		}
	}
	return nil
}

func readFile(path string) ([]byte, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if info.Size() > maxBytes {
		return nil, errors.New("the file is past the limit of 4 GiB")
	}
	data, err := os.ReadFile(path)
	if bytes.HasPrefix(data, []byte("version https://git-lfs.")) {
		return nil, raster.ErrLFSPointer
	}
	return data, err
}

// readDocument parses a file, and gives the first buffer of a .glb its data. It does not use gltf.Decoder, which refuses
// a buffer in a parent folder or a data URI of type application/gltf-buffer, and takes the memory that a chunk claims.
func readDocument(path string) (doc *gltf.Document, size int, err error) {
	data, err := readFile(path)
	if err != nil {
		return nil, 0, err
	}
	text, stored := bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\ufeff"))), []byte(nil)
	if bytes.HasPrefix(data, []byte("glTF")) {
		if text, stored, err = splitChunks(data); err != nil {
			return nil, 0, err
		}
	} else if !bytes.HasPrefix(text, []byte("{")) {
		return nil, 0, errors.New("this is not a glTF file: export the mesh as .glb or .gltf")
	}
	doc = new(gltf.Document)
	err = json.NewDecoder(bytes.NewReader(text)).Decode(doc)
	if version := doc.Asset.Version; version != "" && !strings.HasPrefix(version, "2") {
		return nil, 0, fmt.Errorf("this is glTF %.20s: export the mesh as glTF 2.0", version)
	} else if err != nil {
		return nil, 0, fmt.Errorf("the glTF file is damaged (%w)", err)
	}
	for _, name := range doc.ExtensionsRequired {
		if !slices.Contains(supported, name) {
			return nil, 0, fmt.Errorf("%.80s is not supported: export the mesh without it", name)
		}
	}
	if slices.Contains(doc.Buffers, nil) || slices.Contains(doc.Images, nil) {
		return nil, 0, errors.New("the glTF file is damaged (a buffer or an image is null)")
	}
	if len(doc.Buffers) > 0 && doc.Buffers[0].URI == "" {
		doc.Buffers[0].Data = stored
	}
	return doc, len(data), nil
}

// splitChunks returns the JSON and the binary chunk of a .glb.
func splitChunks(data []byte) (text, stored []byte, err error) {
	const fileHead, chunkHead = 12, 8
	cutShort := errors.New("the .glb file is cut short")
	if len(data) < fileHead+chunkHead {
		return nil, nil, cutShort
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return nil, nil, fmt.Errorf("this is glTF %d: export the mesh as glTF 2.0", version)
	}
	for rest := data[fileHead:]; len(rest) >= chunkHead && stored == nil; {
		length, kind := uint64(binary.LittleEndian.Uint32(rest)), string(rest[4:chunkHead])
		if rest = rest[chunkHead:]; length > uint64(len(rest)) {
			return nil, nil, cutShort
		}
		switch kind {
		case "JSON":
			text = rest[:length]
		case "BIN\x00":
			stored = rest[:length]
		}
		rest = rest[length:]
	}
	return text, stored, nil
}

// loadBuffers reads the buffers that have a URI. size is that of the model's own file.
func (r *reader) loadBuffers(size int) (err error) {
	for i, buffer := range r.doc.Buffers {
		if buffer.URI != "" {
			if buffer.Data, err = r.resource(buffer.URI); err != nil {
				return fmt.Errorf("its buffer %s: %w", describe(buffer.URI, "", i), err)
			}
			size += len(buffer.Data)
		}
		if len(buffer.Data) < buffer.ByteLength && (buffer.URI != "" || i == 0) {
			return fmt.Errorf("its buffer %s is cut short: it has %d of %d bytes", describe(buffer.URI, "", i), len(buffer.Data), buffer.ByteLength)
		}
	}
	for _, a := range r.doc.Accessors {
		if a.Count > min(maxElements, size) || a.Sparse != nil && a.Sparse.Count > a.Count {
			return fmt.Errorf("a mesh claims %d elements, more than the file holds or the limit of %d", a.Count, maxElements)
		}
	}
	return nil
}

var hasScheme = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*:`)

func isData(uri string) bool { return strings.EqualFold(uri[:min(len(uri), 5)], "data:") }

// sideFile returns the name of the file that a URI stands for, unless it is not a relative path. Backslashes, and a per
// cent sign that encodes nothing, are taken as the exporters that write them mean them.
func sideFile(uri string) (name string, ok bool) {
	name, err := url.PathUnescape(uri)
	if err != nil {
		name = uri
	}
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	return name, uri != "" && !hasScheme.MatchString(name) && !path.IsAbs(name)
}

// describe names a buffer or an image for a message.
func describe(uri, name string, index int) string {
	if file, ok := sideFile(uri); ok {
		name = file
	} else if uri != "" && !isData(uri) {
		name = uri
	}
	if name == "" {
		return fmt.Sprint("number ", index)
	}
	return fmt.Sprintf("%.200q", name)
}

// resource returns the bytes of a data URI or a side file.
func (r *reader) resource(uri string) ([]byte, error) {
	if isData(uri) {
		kind, text, _ := strings.Cut(uri, ",")
		text, err := url.PathUnescape(text)
		data := []byte(text)
		if err == nil && strings.HasSuffix(kind, ";base64") {
			data, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "=\r\n"))
		}
		if err != nil {
			return nil, fmt.Errorf("the data URI is damaged (%w)", err)
		}
		return data, nil
	}
	name, ok := sideFile(uri)
	if !ok {
		return nil, errors.New("only a path relative to the model is read: put the file beside it, or export a .glb")
	}
	found, err := r.locate(name)
	if err != nil {
		return nil, err
	}
	return readFile(found)
}

// SideFiles returns the names of a model's side files, as Locate takes them, in order. Unlike Read, it includes those that
// the default scene does not use.
func SideFiles(path string) ([]string, error) {
	doc, _, err := readDocument(path)
	if err != nil {
		return nil, err
	}
	var names []string
	add := func(uri string) {
		if name, ok := sideFile(uri); ok {
			names = append(names, name)
		}
	}
	for _, buffer := range doc.Buffers {
		add(buffer.URI)
	}
	for _, image := range doc.Images {
		add(image.URI)
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}
