// The lighting pass of the water class: the ocean, lakes, and the rivers of water brushes.
#include "water.glsl"

void main() { shadeWater(); }
