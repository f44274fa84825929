// The water of the flow view, blended over the ground: rivers by their discharge, lakes pale and the sea dark.
#define LAKES
#define RIVERS
#include "pixelclass.glsl"

in vec2 vUV;

out vec4 fragment;

// dischargeColor maps 0.1 to 100,000 m³/s, as its logarithm, to green, blue, violet, red and yellow.
vec3 dischargeColor(float discharge) {
    vec3 color = mix(vec3(0.0, 0.62, 0.45), vec3(0.05, 0.35, 0.95), linearStep(-1.0, 0.5, discharge));
    color = mix(color, vec3(0.58, 0.1, 0.85), linearStep(0.5, 2.0, discharge));
    color = mix(color, vec3(0.95, 0.12, 0.2), linearStep(2.0, 3.5, discharge));
    return mix(color, vec3(1.0, 0.85, 0.05), linearStep(3.5, 5.0, discharge));
}

void main() {
    Surface surface = readSurface();
    vec3 ray = viewRay(vUV);
    float water = waterDistance(ray, surface);
    River river = readRiver();
    vec3 still = lakeDistance() <= water || isFarLake(ray, surface, water) ? vec3(0.6, 0.85, 0.95) : vec3(0.09, 0.16, 0.3);
    fragment = river.coverage > (water < NO_HIT ? 0.5 : 0.0) ? vec4(dischargeColor(river.discharge), water < NO_HIT ? 1.0 : river.coverage)
        : vec4(still, water < NO_HIT ? 1.0 : 0.0);
}
