// The G-buffer: two RGBA32UI textures that hold a Surface for each pixel and, for all kinds but KIND_MODEL, a Ground.
// Colours are stored as the square roots of their linear values. Ambient occlusion (ao) is the visible fraction of the
// sky: 1 is unoccluded.
#include "common.glsl"

const uint KIND_NOTHING = 0u, KIND_GROUND = 1u, KIND_UNDERSIDE = 3u, KIND_MODEL = 4u;

// Surface is the geometry that a pixel shows.
struct Surface {
    float distance;       // metres from the camera
    float heightAboveSea; // metres; on a dry world, above a datum below all ground
    vec3 normal;
    uint kind, world;
    vec2 inCell; // where it lies between the four posts of a chunk's cell, 0..1
};

uvec4 packSurface(Surface s) {
    ivec3 n = ivec3(saturate(s.normal * 0.5 + 0.5) * 1022.0 + 0.5);
    uvec2 inCell = uvec2(ivec2(s.inCell * 511.0 + 0.5));
    return uvec4(floatBitsToUint(s.distance), floatBitsToUint(s.heightAboveSea), n.x | n.y << 10 | n.z << 20,
        s.kind | s.world << 3 | inCell.x << 14 | inCell.y << 23);
}

Surface unpackSurface(uvec4 bits) {
    vec3 normal = vec3((ivec3(bits.z) >> ivec3(0, 10, 20)) & 1023) / 511.0 - 1.0;
    float distance = bits.w == 0u ? NO_HIT : uintBitsToFloat(bits.x);
    return Surface(distance, uintBitsToFloat(bits.y), normalize(normal + 1e-9), bits.w & 7u, bits.w >> 3 & 2047u,
        vec2(ivec2(bits.w >> 14, bits.w >> 23) & 511) / 511.0);
}

// Ground is what a pixel needs besides its materials, and the cell whose posts hold those.
struct Ground {
    vec4 tint;   // multiplies the materials, or is a data view's colour; a: ambient occlusion
    vec4 water;  // the tint of water above; a: the fraction of the soil under distant tree canopy
    vec4 canopy; // the colour of that canopy times its fraction; a: the beach's height, as encodeBeach gives it
    uint cell;   // see cover.glsl
};

// NO_CELL stands for one white material, which leaves the colour to the tint.
const uint NO_CELL = 0u;

const float HIGHEST_BEACH = 64.0; // metres
float encodeBeach(float height) { return sqrt(saturate(height / HIGHEST_BEACH)); }
float decodeBeach(float code) { return code * code * HIGHEST_BEACH; }

uvec4 packGround(Ground g) { return uvec4(packUnorm4x8(g.tint), packUnorm4x8(g.water), packUnorm4x8(g.canopy), g.cell); }
Ground unpackGround(uvec4 bits) { return Ground(unpackUnorm4x8(bits.x), unpackUnorm4x8(bits.y), unpackUnorm4x8(bits.z), bits.w); }
