// The two integer textures in which the geometry pass leaves a Surface for each pixel. Colours are stored, and blended,
// as the square roots of their linear values.
#include "common.glsl"

const uint KIND_NOTHING = 0u, KIND_GROUND = 1u, KIND_FOLIAGE = 2u, KIND_UNDERSIDE = 3u;

// Coat is what the ground is made of at a place. A field is -1..1, and its layer shows where it is above 0.
struct Coat {
    vec4 soil;  // gentle ground; a is the share of the sky that is open
    vec4 rock;  // a is its field
    vec4 cover; // sand or snow; a is its field
    vec4 water; // the tint of water over it; a is how much of it distant trees hide
};

// greenness is 1 for soil that plants cover, and 0 for sand, ice and dust.
float greenness(vec3 soil) { return saturate(9.0 * (soil.g - max(soil.r * 0.95, soil.b)) - 0.2); }

struct Surface {
    float distance;
    float freeboard; // height above the sea, or on a dry world above a level below all ground
    vec3 normal;
    uint kind, world;
};

uint packField(vec4 v) { return packUnorm4x8(vec4(v.rgb, v.a * 0.5 + 0.5)); }
vec4 unpackField(uint bits) { return unpackUnorm4x8(bits) * vec4(1.0, 1.0, 1.0, 2.0) - vec4(0.0, 0.0, 0.0, 1.0); }

// raisedField makes a packed field at least some value. It has the top byte.
uint raisedField(uint bits, float least) { return max(bits, bits & 0xffffffu | packField(vec4(0.0, 0.0, 0.0, least))); }

uvec4 packCoat(Coat c) { return uvec4(packUnorm4x8(c.soil), packField(c.rock), packField(c.cover), packUnorm4x8(c.water)); }

Coat unpackCoat(uvec4 bits) {
    return Coat(unpackUnorm4x8(bits.x), unpackField(bits.y), unpackField(bits.z), unpackUnorm4x8(bits.w));
}

uvec4 packSurface(Surface s) {
    ivec3 n = ivec3(saturate(s.normal * 0.5 + 0.5) * 1022.0 + 0.5);
    return uvec4(floatBitsToUint(s.distance), floatBitsToUint(s.freeboard), n.x | n.y << 10 | n.z << 20, s.kind | s.world << 2);
}

Surface unpackSurface(uvec4 bits) {
    vec3 normal = vec3((ivec3(bits.z) >> ivec3(0, 10, 20)) & 1023) / 511.0 - 1.0;
    float distance = bits.w == 0u ? FAR : uintBitsToFloat(bits.x);
    return Surface(distance, uintBitsToFloat(bits.y), normalize(normal + 1e-9), bits.w & 3u, bits.w >> 2);
}
