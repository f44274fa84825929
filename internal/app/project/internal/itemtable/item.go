package itemtable

import (
	"example.com/planetview/brushes"
	"example.com/planetview/terrain"
)

// Item is what artists place on a planet.
type Item interface{ brushes.Brush | terrain.Prop }

// Fields points to the fields that every kind of item has.
type Fields struct {
	Serial    *uint64
	ID, Group *string
}

// FieldsOf returns an item's common fields, which Go's type parameters cannot reach by name.
func FieldsOf[T Item](item *T) Fields {
	if b, ok := any(item).(*brushes.Brush); ok {
		return Fields{&b.Serial, &b.ID, &b.Group}
	}
	p := any(item).(*terrain.Prop)
	return Fields{&p.Serial, &p.ID, &p.Group}
}

// Serial returns an item's serial.
func Serial[T Item](item *T) uint64 { return *FieldsOf(item).Serial }

// ID returns an item's id.
func ID[T Item](item *T) string { return *FieldsOf(item).ID }

// Group returns an item's group.
func Group[T Item](item *T) string { return *FieldsOf(item).Group }

// Serials returns those of some items.
func Serials[T Item](list []*T) []uint64 {
	serials := make([]uint64, len(list))
	for i, item := range list {
		serials[i] = Serial(item)
	}
	return serials
}

// priority is 0 for a prop, whose order does not matter.
func priority[T Item](item *T) float64 {
	if b, ok := any(item).(*brushes.Brush); ok {
		return b.Priority
	}
	return 0
}
