package cachefile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
	"example.com/planetview/terrain/field"
)

const maxPlanets = 64

// MissingFeatureError is the refusal of a valid cache that a later release wrote.
type MissingFeatureError struct{ Features []string }

func (e *MissingFeatureError) Error() string {
	const maxShown = 8
	var quoted []string
	for _, name := range e.Features[:min(len(e.Features), maxShown)] {
		quoted = append(quoted, fmt.Sprintf("%.80q", name))
	}
	return fmt.Sprintf("the cache needs %s, which this version of planetview lacks: update planetview, or compile the project without it",
		strings.Join(quoted, ", "))
}

// Planet is one planet of a cache that is being read.
type Planet struct {
	// Settings pass their Check, and hold their images and models.
	Settings *terrain.Planet
	// Buffers is every scalar buffer of the file, by number.
	Buffers []*field.Field
	// textures is every texture of the file, by number.
	textures []*terrain.Texture

	// reader holds the first fault. Format 1 has no sections: their contents follow each other in it, untagged.
	reader   *serialization.Reader
	sections []section // nil in format 1
}

type section struct {
	tag     Tag
	content []byte
}

// Err returns the first fault found in the file.
func (p *Planet) Err() error { return p.reader.Err() }

func (p *Planet) hasSection(tag Tag) bool {
	return slices.ContainsFunc(p.sections, func(s section) bool { return s.tag == tag })
}

// Section reads a section that the planet must have, unless there already is a fault. read must consume all of it.
// The sections of format 1 must be read in the order in which they are written.
func (p *Planet) Section(tag Tag, read func(*serialization.Reader)) {
	switch {
	case p.Err() != nil:
	case p.sections == nil:
		read(p.reader)
	default:
		readSection(p.reader, p.sections, tag, read)
	}
}

// Decode reads a payload, which it does not trust: a checksum proves only that the file is as its writer left it.
// supported lists the features that the caller has. readPlanet is called for each planet, to read its other sections.
func Decode(payload []byte, format int, supported []string, readPlanet func(*Planet)) error {
	r := serialization.NewReader(payload)
	if format == 1 {
		decodeFormat1(r, readPlanet)
	} else {
		decodeSections(r, supported, readPlanet)
	}
	if missing, ok := errors.AsType[*MissingFeatureError](r.Err()); ok {
		return missing
	}
	if r.Err() != nil {
		return fmt.Errorf("the cache is malformed: %w", r.Err())
	}
	return nil
}

func decodeFormat1(r *serialization.Reader, readPlanet func(*Planet)) {
	buffers, planets := decodeBuffers(r), r.U32()
	requirePlanets(r, planets)
	for k := 0; k < planets && r.Err() == nil; k++ {
		decodePlanet(&Planet{Buffers: buffers, reader: r}, readPlanet)
	}
	r.Require(r.Left() == 0, "data follows the last planet")
}

func decodeSections(r *serialization.Reader, supported []string, readPlanet func(*Planet)) {
	var missing []string
	for range r.Count(4) {
		if name := string(r.Blob()); r.Err() == nil && !slices.Contains(supported, name) {
			missing = append(missing, name)
		}
	}
	if missing != nil {
		r.Fail(&MissingFeatureError{missing})
	}
	sections := splitSections(r, r.Take(r.Left()))
	var buffers []*field.Field
	readSection(r, sections, tagBuffers, func(r *serialization.Reader) { buffers = decodeBuffers(r) })
	var textures []*terrain.Texture
	if slices.ContainsFunc(sections, func(s section) bool { return s.tag == tagTextures }) {
		readSection(r, sections, tagTextures, func(r *serialization.Reader) { textures = decodeTextures(r) })
	}
	planets := slices.DeleteFunc(sections, func(s section) bool { return s.tag != tagPlanet })
	requirePlanets(r, len(planets))
	for _, planet := range planets {
		decodePlanet(&Planet{Buffers: buffers, textures: textures, reader: r, sections: splitSections(r, planet.content)}, readPlanet)
	}
}

func requirePlanets(r *serialization.Reader, count int) {
	r.Require(count >= 1 && count <= maxPlanets, "it must hold 1 to 64 planets")
}

// splitSections never returns nil. It leaves any fault in faults.
func splitSections(faults *serialization.Reader, data []byte) []section {
	const maxSections = 4096
	r, sections := serialization.NewReader(data), []section{}
	for r.Left() > 0 {
		tag, size := Tag(r.Take(tagBytes)), r.U64()
		r.Require(size <= uint64(r.Left()), "a section runs past the end")
		r.Require(len(sections) < maxSections, "it has too many sections")
		sections = append(sections, section{tag, r.Take(int(size))})
	}
	faults.Fail(r.Err())
	return sections
}

func readSection(faults *serialization.Reader, sections []section, tag Tag, read func(*serialization.Reader)) {
	hasTag := func(s section) bool { return s.tag == tag }
	at := slices.IndexFunc(sections, hasTag)
	if faults.Require(at >= 0 && !slices.ContainsFunc(sections[at+1:], hasTag), "it must have one section "+string(tag)); faults.Err() != nil {
		return
	}
	r := serialization.NewReader(sections[at].content)
	read(r)
	r.Require(r.Left() == 0, "data follows the content of section "+string(tag))
	faults.Fail(r.Err())
}

func decodeBuffers(r *serialization.Reader) (buffers []*field.Field) {
	for range r.Count(12) {
		width, height := r.U32(), r.U32()
		if r.Require(width > 0 && height > 0 && height <= r.Left()/4/width, "a buffer claims more values than the file holds"); r.Err() != nil {
			break
		}
		if values := r.Planes(width*height, false); values != nil {
			buffers = append(buffers, field.New(width, height, values))
		}
	}
	return buffers
}

func decodePlanet(p *Planet, readPlanet func(*Planet)) {
	p.Settings = new(terrain.Planet)
	p.Section(tagSettings, func(r *serialization.Reader) { r.Fail(decodeSettings(r.Blob(), p.Settings)) })
	p.Section(tagFiles, func(r *serialization.Reader) { fileDecoder{r, p.Buffers, p.textures}.decode(p.Settings) })
	if p.Err() != nil {
		return
	}
	if problems := p.Settings.Check(); problems != nil {
		p.reader.Fail(fmt.Errorf("planet %q: %w", p.Settings.Name, problems[0]))
		return
	}
	readPlanet(p)
}
