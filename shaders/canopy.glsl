// Where the farthest trees give way to the canopy that is painted on the ground.

// canopyDistance returns the metres to compare with the trees' draw distance, for a camera-relative position. From high
// above, trees would be specks with no outline against the hills, so they give way sooner.
float canopyDistance(vec3 position, vec3 up) { return max(length(position), -2.6 * dot(position, up)); }
