package tool

import "example.com/planetview/ui/internal/style"

// Configurable is a Handler that has options, which are shown in a bar over the viewport.
type Configurable interface{ Options(OptionsBar) }

// OptionsBar is an immediate-mode row of controls. Each call shows one, named "options." + name, and reports whether the
// user has just changed or pressed it.
type OptionsBar interface {
	// Choice is a drop-down list. Label gives the text of each option.
	Choice(name, tip string, value *string, options []string, label func(string) string) bool
	Number(name string, field NumberField, value *float64) bool
	// Toggle is an icon button that is attached to the previous control.
	Toggle(name string, icon style.Icon, tip string, on bool) bool
	// Color edits three sRGB channels in 0..1.
	Color(name string, rgb []float64) bool
	Button(name, label string) bool
	// Material picks one of the planet's materials, or a built-in one.
	Material(name string, value *string) bool
	// Image picks a stamp image, and calls use with its reference, possibly after a file dialog. "" is no image.
	Image(name, tip, reference string, use func(reference string))
	// Mesh is Image for a model.
	Mesh(name, tip, reference string, use func(reference string))
}

// NumberField describes a number from 0 to Max.
type NumberField struct {
	Label, Unit, Tip string
	Max              float64
	Positive         bool    // 0 itself is out of range
	Width            float32 // dp; 0 fits the label
}
