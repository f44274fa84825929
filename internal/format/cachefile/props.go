package cachefile

import (
	"fmt"
	"math"
	"path"

	"example.com/planetview/internal/format/serialization"
	"example.com/planetview/terrain"
)

// FeatureProps is required by a cache in which a planet has props.
const FeatureProps = "props"

const tagProps Tag = "PROP"

// propBytes is the least size of an encoded prop: five texts, a model's number, five numbers and the flags.
const propBytes = 5*4 + 4 + 5*8 + 1

// Props adds props, if there are any, to the planet that is being written. Equal models are stored once, and a mesh's
// path loses its folder.
func (e *Encoder) Props(list []*terrain.Prop) {
	if len(list) == 0 {
		return
	}
	e.RequireFeature(FeatureProps)
	var models serialization.Writer
	numbers, byContent := map[*terrain.Model]int{}, map[string]int{}
	for _, p := range list {
		if _, known := numbers[p.Model]; known {
			continue
		}
		var w serialization.Writer
		e.encodeModel(&w, p.Model)
		number, known := byContent[string(w.Bytes)]
		if !known {
			number = len(byContent)
			byContent[string(w.Bytes)], models.Bytes = number, append(models.Bytes, w.Bytes...)
		}
		numbers[p.Model] = number
	}
	e.Section(tagProps, func(w *serialization.Writer) {
		w.U32(len(byContent))
		w.Bytes = append(w.Bytes, models.Bytes...)
		w.U32(len(list))
		for _, p := range list {
			for _, text := range []string{p.ID, p.Name, p.Group, path.Base(p.Mesh), p.Asset} {
				w.Blob([]byte(text))
			}
			w.U32(numbers[p.Model])
			w.F64(p.At[0], p.At[1], p.Heading, p.Offset, p.Scale)
			w.Bool(p.Align)
		}
	})
}

// Props reads the planet's props, which then pass their Check on its shape.
func (p *Planet) Props(shape *terrain.Shape) (list []*terrain.Prop) {
	if !p.hasSection(tagProps) {
		return nil
	}
	p.Section(tagProps, func(r *serialization.Reader) {
		models := make([]*terrain.Model, r.Count(1))
		for i := range models {
			models[i] = fileDecoder{r, p.Buffers, p.textures}.model()
		}
		text := func() string { return string(r.Blob()) }
		number := func() float64 { return r.F64(-math.MaxFloat64, math.MaxFloat64) }
		for i := range r.Count(propBytes) {
			prop := &terrain.Prop{ID: text(), Name: text(), Group: text(), Mesh: text(), Asset: text(), Enabled: true, Serial: uint64(i + 1)}
			model := r.U32()
			prop.At, prop.Heading, prop.Offset, prop.Scale, prop.Align = terrain.Place{number(), number()}, number(), number(), number(), r.Bool()
			if r.Require(model < len(models), "a prop names a model that the file does not have"); r.Err() != nil {
				return
			}
			if problems := prop.Check(shape); problems != nil {
				r.Fail(fmt.Errorf("prop %d: %w", i+1, problems[0]))
				return
			}
			prop.Model, list = models[model], append(list, prop)
		}
	})
	return list
}
