// Package drainage gives a planet valleys, rivers and lakes, from the continent down to the metre.
//
// It works in two steps, which docs/drainage.md describes with their figures.
//
// Bake works on a coarse grid over the whole world, with one jittered node a cell. It routes water downhill and out of
// hollows (routing.go), and gives each node a bed height by stream power, keeping deep hollows as lakes (profile.go).
// The result is a Network, which the cache stores.
//
// Refinement works on demand, a tile at a time. A reach is a straight piece of valley floor. Each level halves the
// cell width: it splits the reaches of the level before (reach.go), and adds a tributary from a new node in each
// cell (refine.go). The ground is an inverse-distance-weighted mean of the valley sides of the reaches nearby
// (valley.go), into which the channels are cut (channel.go). Everything is a pure function of the Network and of
// hashes, so a point's ground does not depend on which tiles were built before.
//
// Lengths are metres, slopes are rise over run, and discharge is cubic metres a second.
package drainage
