// The layout of an impostor's views, as in internal/engine/flora/impostor.go, and the place of its quad.

const float AZIMUTHS = 6.0, ELEVATIONS = 4.0, MARGIN = 1.06;

// The quad is this many radii before the tree's middle, so that a slope cuts less of it, and a crown shades its own back.
const float FORWARD = 0.2;
