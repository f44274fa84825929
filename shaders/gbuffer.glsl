// The G-buffer: two RGBA32UI textures that hold a Surface and a Material for each pixel. Colours are stored and blended
// as the square roots of their linear values. Ambient occlusion (ao) is the visible fraction of the sky: 1 is
// unoccluded.
#include "common.glsl"

const uint KIND_NOTHING = 0u, KIND_GROUND = 1u, KIND_FOLIAGE = 2u, KIND_UNDERSIDE = 3u, KIND_MODEL = 4u;

// Material is the layers of the ground at a point, blended over its biomes. A layer's mask is -1..1, and the layer
// shows where the mask plus detail noise is positive.
struct Material {
    vec4 soil;  // the base layer; a: ambient occlusion
    vec4 rock;  // a: mask
    vec4 cover; // sand or snow; a: mask
    vec4 water; // the tint of water above; a: the fraction of the ground under distant tree canopy
};

// greenness is 1 for soil that plants cover, and 0 for sand, ice and dust.
float greenness(vec3 soil) { return saturate(9.0 * (soil.g - max(soil.r * 0.95, soil.b)) - 0.2); }

// Surface is the geometry that a pixel shows.
struct Surface {
    float distance;       // metres from the camera
    float heightAboveSea; // metres; on a dry world, above a datum below all ground
    vec3 normal;
    uint kind, world;
};

uint packLayer(vec4 v) { return packUnorm4x8(vec4(v.rgb, v.a * 0.5 + 0.5)); }
vec4 unpackLayer(uint bits) { return unpackUnorm4x8(bits) * vec4(1.0, 1.0, 1.0, 2.0) - vec4(0.0, 0.0, 0.0, 1.0); }

// raiseLayerMask raises the mask of a packed layer to at least a value. The mask is the top byte, so max compares it.
uint raiseLayerMask(uint bits, float least) { return max(bits, bits & 0xffffffu | packLayer(vec4(0.0, 0.0, 0.0, least))); }

uvec4 packMaterial(Material c) {
    return uvec4(packUnorm4x8(c.soil), packLayer(c.rock), packLayer(c.cover), packUnorm4x8(c.water));
}

Material unpackMaterial(uvec4 bits) {
    return Material(unpackUnorm4x8(bits.x), unpackLayer(bits.y), unpackLayer(bits.z), unpackUnorm4x8(bits.w));
}

uvec4 packSurface(Surface s) {
    ivec3 n = ivec3(saturate(s.normal * 0.5 + 0.5) * 1022.0 + 0.5);
    return uvec4(floatBitsToUint(s.distance), floatBitsToUint(s.heightAboveSea), n.x | n.y << 10 | n.z << 20,
        s.kind | s.world << 3);
}

Surface unpackSurface(uvec4 bits) {
    vec3 normal = vec3((ivec3(bits.z) >> ivec3(0, 10, 20)) & 1023) / 511.0 - 1.0;
    float distance = bits.w == 0u ? NO_HIT : uintBitsToFloat(bits.x);
    return Surface(distance, uintBitsToFloat(bits.y), normalize(normal + 1e-9), bits.w & 7u, bits.w >> 3);
}
