// Reads the river buffer.
#include "river.glsl"

uniform sampler2D uRiverCurrent, uRiverChannel;

River riverAt(ivec2 pixel) {
    vec4 a = texelFetch(uRiverCurrent, pixel, 0), b = texelFetch(uRiverChannel, pixel, 0);
    return River(a.xyz, a.w, b.x, b.y, b.z, b.w);
}
