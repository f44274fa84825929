package project

import (
	"reflect"
	"slices"
	"strconv"

	"example.com/planetview/brushes"
	"example.com/planetview/internal/base/setting"
	"example.com/planetview/internal/engine/shapes"
	"example.com/planetview/internal/engine/tectonics"
	"example.com/planetview/terrain"
)

// Resize gives the planet another radius. Brushes and props keep their places on it: their latitude and longitude, or their share
// of the way across. With scaleEverything all widths and heights change in step, so that it is the same world at
// another size; otherwise they stay, and the land between them grows or shrinks. Props keep their sizes.
// Mountains that suit the radius change less than it does, and the heights in rules then follow those.
func (p *Planet) Resize(radius float64, scaleEverything bool) error {
	old := p.Settings()
	if radius == old.Radius {
		return nil
	}
	z := newScaler(old, radius, scaleEverything)
	s := setting.Clone(old)
	z.table(reflect.ValueOf(s).Elem())
	s.Radius = radius
	return p.change("Resize planet", func(ps *planetState) error {
		if z.metres != [2]bool{} {
			err := ps.propEditor().rewrite(ps.props.Items(), func(prop *terrain.Prop) { z.value(nil, reflect.ValueOf(&prop.At), nil) })
			if err != nil {
				return err
			}
		}
		return ps.applySettings(s, func(b *brushes.Brush) *brushes.Brush {
			if !z.lengths && z.metres == [2]bool{} {
				return nil
			}
			b = setting.Clone(b)
			z.table(reflect.ValueOf(b).Elem())
			return b
		})
	})
}

type scaler struct {
	factor  float64
	relief  float64 // the factor for the heights that rules test
	lengths bool
	metres  [2]bool
}

func newScaler(old *terrain.Planet, radius float64, scaleEverything bool) scaler {
	z := scaler{factor: radius / old.Radius, lengths: scaleEverything}
	if z.relief = z.factor; old.Tectonics != nil && old.Tectonics.MountainHeight == nil {
		z.relief = tectonics.DefaultMountainHeight(radius) / tectonics.DefaultMountainHeight(old.Radius)
	}
	for i, axis := range shapes.Of(terrain.NewShape(old)).Axes() {
		z.metres[i] = axis.SpansDiameter || !axis.Angular && scaleEverything
	}
	return z
}

// unscaled are the lengths that belong to the scene or to human scale, not to the world.
var unscaled = []string{"position", "texture_size", "size", "cluster_size", "curve_tolerance"}

// table scales the settings of owners[0]. The other owners are the structs that contain it, innermost first.
func (z scaler) table(owners ...reflect.Value) {
	settings := setting.Of(owners[0].Type())
	for i := range settings {
		if s := &settings[i]; s.Applies(owners...) {
			own := z
			if testsHeight(s, owners[0]) {
				own.factor = z.relief
			}
			own.value(withMeasuresUnit(s, owners[0]), owners[0].Field(s.Index), owners)
		}
	}
}

// testsHeight reports whether a setting is a height of the ground at which a rule starts or stops.
func testsHeight(s *setting.Setting, owner reflect.Value) bool {
	if c, ok := reflect.TypeAssert[terrain.Condition](owner); ok {
		return c.By == terrain.ByHeight
	}
	return s.Key == "height" && owner.Type() == reflect.TypeFor[terrain.Foliage]() || slices.Contains([]string{"height_range", "snow_line", "beach_height"}, s.Key)
}

// withMeasuresUnit gives the range and the fade of a condition their unit, which their tags cannot tell.
func withMeasuresUnit(s *setting.Setting, owner reflect.Value) *setting.Setting {
	if c, ok := reflect.TypeAssert[terrain.Condition](owner); ok && (s.Key == "range" || s.Key == "fade") {
		s = new(*s)
		s.Unit = c.By.Unit()
	}
	return s
}

func (z scaler) value(s *setting.Setting, v reflect.Value, owners []reflect.Value) {
	switch v = reflect.Indirect(v); {
	case !v.IsValid():
	case v.Type() == reflect.TypeFor[terrain.Place]():
		for i, isMetres := range z.metres {
			if isMetres {
				v.Index(i).SetFloat(z.scale(v.Index(i).Float()))
			}
		}
	case v.Kind() == reflect.Struct:
		z.table(append([]reflect.Value{v}, owners...)...)
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		for i := range v.Len() {
			z.value(s, v.Index(i), owners)
		}
	case v.CanFloat() && z.lengths && (s.Unit == "m" || s.Key == "horizontal_scale") && !slices.Contains(unscaled, s.Key):
		if x := v.Float(); x != s.Low && x != s.High { // an end of the range stands for no bound
			v.SetFloat(min(max(z.scale(x), s.Low), s.High))
		}
	}
}

// scale rounds to twelve digits, so that the file says 150.0 and not 150.00000000000003.
func (z scaler) scale(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x*z.factor, 'e', 11, 64), 64)
	return rounded
}
