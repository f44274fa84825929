// The outputs of the geometry pass.
#include "range.glsl"
#include "gbuffer.glsl"

uniform int uWorld;
uniform vec2 uDissolve; // the range of dither values whose pixels are drawn

layout(location = 0) out uvec4 outSurface;
layout(location = 1) out uvec4 outCoat;

bool dissolved() { return dither(gl_FragCoord.xy) < uDissolve.x || dither(gl_FragCoord.xy) > uDissolve.y; }

void deposit(uint kind, float distance, float freeboard, vec3 normal, uvec4 packedCoat) {
    outSurface = packSurface(Surface(distance, freeboard, normal, kind, uint(uWorld)));
    outCoat = packedCoat;
}
