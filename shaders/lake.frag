// The distance to the surface of a lake or river. Blending keeps the least.
#include "range.glsl"

out vec4 fragment;

void main() { fragment = vec4(fragmentDistance()); }
