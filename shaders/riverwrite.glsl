// Writes the river buffer.
#include "river.glsl"

layout(location = 0) out vec4 outCurrent;
layout(location = 1) out vec4 outChannel;

// writeRiver outputs a river. Of those on one pixel, the one with the greatest priority, 0..1, is kept.
void writeRiver(River r, float priority) {
    outCurrent = vec4(r.velocity, r.turbulence);
    outChannel = vec4(r.coverage, r.bank, r.depth, r.discharge);
    gl_FragDepth = 0.999 * (1.0 - priority);
}
