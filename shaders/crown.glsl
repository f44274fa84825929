// The ambient occlusion of a plant by the rest of itself.

uniform vec2 uCrown; // the plant's radius about its axis, and its height, in model space

// crownOcclusion returns the visible fraction of the sky at a point in model space.
float crownOcclusion(vec3 point) {
    return mix(0.45, 1.0, min(length(vec2(0.8 * length(point.xz), 1.15 * max(point.y, 0.0)) / uCrown), 1.0));
}
