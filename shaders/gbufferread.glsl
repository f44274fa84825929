// Reads the G-buffer at the current pixel.
#include "gbuffer.glsl"

uniform usampler2D uGBufferSurface, uGBufferMaterial;
uniform int uWorldIndex; // which world is being drawn

Surface readSurface() { return unpackSurface(texelFetch(uGBufferSurface, ivec2(gl_FragCoord.xy), 0)); }
Ground readGround() { return unpackGround(texelFetch(uGBufferMaterial, ivec2(gl_FragCoord.xy), 0)); }
bool isCurrentWorld(Surface s) { return s.kind != KIND_NOTHING && s.world == uint(uWorldIndex); }
