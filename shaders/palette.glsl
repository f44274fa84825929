// A planet's palette of materials, and the mixture of them at one point. The runtime's rules have chosen the materials:
// nothing here looks at slope or height to place one.
#include "gbuffer.glsl"

uniform usampler2D uPalette; // a texel for each material, after the white one; see render/palette.go
uniform int uLastMaterial;

// The kinds of grain. A border between two kinds is crisper than one within a kind.
const int GRAIN_SOIL = 0, GRAIN_SAND = 1, GRAIN_SNOW = 2, GRAIN_ROCK = 3;

// A Mixture holds up to four layers. A layer is the materials that differ only in colour, such as two biomes' grass: their
// colours blend smoothly, and their maps are sampled once. A key describes a layer, and keys order layers by grain.
struct Mixture {
    ivec4 keys;
    vec4 weights;  // 0 for a layer that is not in use
    mat4x3 colors; // linear means, times the weights
};

const Mixture EMPTY_MIXTURE = Mixture(ivec4(-1), vec4(0.0), mat4x3(0.0));

// The fields of a key, as render/palette.go packs them.
ivec4 grainsOf(ivec4 keys) { return keys >> 29; }
vec4 smoothnessOf(ivec4 keys) { return vec4(keys >> 28 & 1); }             // 1 if it has no procedural grain
ivec4 mapsOf(ivec4 keys) { return keys >> 17 & 2047; }                     // its row of uMapSets; 0 without maps
vec4 reliefOf(ivec4 keys) { return vec4(keys >> 6 & 15) / 15.0; }          // how much its heights count in a blend
vec4 roughnessOf(ivec4 keys) { return vec4(keys & 63) / 63.0; }

vec4 isGrain(Mixture m, int grain) { return vec4(equal(grainsOf(m.keys), ivec4(grain))); }
float sum(vec4 v) { return dot(v, vec4(1.0)); }

// addMaterial adds some of a material. A fifth layer joins the fourth with its colour, so add the heaviest first.
void addMaterial(inout Mixture m, int material, float weight) {
    uvec2 entry = texelFetch(uPalette, ivec2(min(material, uLastMaterial), 0), 0).xy;
    int key = int(entry.y);
    bvec3 fits = bvec3(m.keys.x == key || m.keys.x < 0, m.keys.y == key || m.keys.y < 0, m.keys.z == key || m.keys.z < 0);
    bvec4 into = bvec4(fits.x, fits.y && !fits.x, fits.z && !fits.y && !fits.x, !any(fits));
    m.keys = ivec4(into.x ? key : m.keys.x, into.y ? key : m.keys.y, into.z ? key : m.keys.z, into.w && m.keys.w < 0 ? key : m.keys.w);
    vec3 root = vec3(ivec3(entry.x) >> ivec3(0, 10, 20) & 1023) / 1023.0;
    m.weights += vec4(into) * weight;
    m.colors += outerProduct(root * root, vec4(into) * weight);
}

// greenness is 1 for soil that plants cover, and 0 for sand, ice and dust. It takes the square root of a colour.
float greenness(vec3 soil) { return saturate(9.0 * (soil.g - max(soil.r * 0.95, soil.b)) - 0.2); }

// bareEarth returns how much bare earth shows in soil without maps, beside rock. The logit of the rock's weight tells how
// near the slope is to steep enough.
float bareEarth(float rockWeight, float noise) {
    float nearness = 0.09 * log2(max(rockWeight, 1e-4) / max(1.0 - rockWeight, 1e-4));
    return 0.7 * smoothRamp(-0.7, 0.2, nearness + noise) * linearStep(0.0, 0.02, rockWeight);
}

// dressSoil returns the square root of the soil's colour as it is seen: darker in hollows, earthy beside rock, and under
// distant canopy. soil is a square root too, and noise breaks up the earth. That fades as the footprint of a pixel grows, in
// metres: coarse posts have some rock far from any steep face of their own mesh.
vec3 dressSoil(vec3 soil, Mixture m, Ground ground, float noise, float footprint) {
    soil *= 1.0 - (1.0 - ground.tint.a) * mix(vec3(0.25), vec3(0.35, 0.2, 0.3), greenness(soil));
    vec4 plainRock = isGrain(m, GRAIN_ROCK) * vec4(equal(mapsOf(m.keys), ivec4(0)));
    float rockWeight = dot(plainRock, m.weights);
    vec3 rock = sqrt(m.colors * plainRock / max(rockWeight, 1e-6));
    soil = mix(soil, rock * vec3(1.0, 0.92, 0.78), 0.65 * linearStep(6.0, 1.0, footprint) * bareEarth(rockWeight, noise));
    return soil * (1.0 - ground.water.a) + ground.canopy.rgb;
}

// meanAlbedo returns the linear colour that ground averages to.
vec3 meanAlbedo(Mixture m, Ground ground) {
    vec4 isSoil = isGrain(m, GRAIN_SOIL);
    float soilWeight = dot(isSoil, m.weights);
    vec3 soil = dressSoil(sqrt(m.colors * isSoil / max(soilWeight, 1e-6)), m, ground, 0.0, NO_HIT);
    return (soil * soil * soilWeight + m.colors * (1.0 - isSoil)) * ground.tint.rgb * ground.tint.rgb;
}

// aboveBeach is 0 on the shore and under the sea, and 1 on the land behind.
vec4 aboveBeach(vec4 heightsAboveSea, float beachHeight) {
    return clamp((heightsAboveSea - beachHeight) / (0.6 * beachHeight + 0.1) + 0.5, 0.0, 1.0);
}
