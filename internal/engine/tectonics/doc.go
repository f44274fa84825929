// Package tectonics shapes a sphere's continents, mountain belts and ocean floors from moving plates. It simulates no
// history: the landforms follow from how the plates move today. docs/tectonics.md gives the method.
//
// Bake works out a Crust on a coarse grid, and Crust.Apply interpolates that and adds the finer detail.
//
// The model is of a planet of Earth's size, whatever the radius. Its points lie on the unit sphere, its lengths are
// kilometres and its heights metres of that planet, and only Apply scales them to the real one.
package tectonics
