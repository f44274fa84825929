// The lighting pass of the river class. It is blended over the land by the river's coverage of each pixel.
#define FLOWING
#include "water.glsl"

void main() {
    shadeWater();
    fragment.a = waterDistance(viewRay(vUV), readSurface()) < NO_HIT ? 1.0 : readRiver().coverage;
}
