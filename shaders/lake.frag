// Outputs the distance to the surface of a lake or river. GL_MIN blending keeps the nearest.
#include "fragdistance.glsl"

out vec4 fragment;

void main() { fragment = vec4(fragmentDistance()); }
