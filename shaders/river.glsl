// The river buffer: two RGBA16F textures that say what natural river a pixel shows. Ribbons and flow meshes write it.
#include "common.glsl"

struct River {
    vec3 velocity;    // m/s
    float turbulence; // 0..1
    float coverage;   // the fraction of the pixel that a ribbon covers; on a flow mesh, the river's share of the water
    float bank;       // 1 at the water's edge, and 0 on dry ground
    float depth;      // metres, of a ribbon; 0 on a water mesh, which has a bed
    float discharge;  // log10 of m³/s
};

float logDischarge(float discharge) { return log2(max(discharge, 1e-6)) / log2(10.0); }
