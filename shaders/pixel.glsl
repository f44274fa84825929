// What the geometry pass left at this pixel.
#include "gbuffer.glsl"

uniform usampler2D uSurfaces, uCoats;
uniform int uWorld; // which world is being drawn

Surface surfaceHere() { return unpackSurface(texelFetch(uSurfaces, ivec2(gl_FragCoord.xy), 0)); }
Coat coatHere() { return unpackCoat(texelFetch(uCoats, ivec2(gl_FragCoord.xy), 0)); }
bool isOwn(Surface s) { return s.kind != KIND_NOTHING && s.world == uint(uWorld); }
