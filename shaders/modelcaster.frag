// The fragment stage of a model in a shadow map.
#include "modelcolor.glsl"

void main() { alphaTest(baseColor().a); }
