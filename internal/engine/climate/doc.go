// Package climate works out a sphere's temperature, wind and rain from its land, sea and relief. Bake runs the model, a
// file to a step:
//
//   - surface.go samples the ground.
//   - energy.go balances sunlight and heat at each latitude through the year.
//   - ocean.go adds the currents.
//   - atmosphere.go finds each month's weather, with the winds of belts.go and wind.go and the rain of moisture.go.
//   - orography.go moves rain from the lee of ranges to their windward side, on a finer grid.
//
// The result is Normals, which lookup.go interpolates. The model's constants are the same at every longitude and in both
// hemispheres. They were tuned together, within physical bounds, by the scores that docs/climate.md gives: it holds no
// map. They shape released ground, so they may never change.
package climate
