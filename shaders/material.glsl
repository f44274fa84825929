// Blends what a post's biomes add to its materials: the tint of water, the height of the beach and distant canopy. It
// serves both the chunks' vertices and the far planet's texels.
#include "gbuffer.glsl"

uniform usampler2D uBiomeLooks; // a row for each biome; see render/biomelooks.go
uniform int uLastBiome;
uniform float uVertexTint; // 1 when vertex colours tint the ground

// Post is the inputs at one vertex or texel. Its biomes are sorted by weight, heaviest first.
struct Post {
    ivec4 biomes;
    vec4 weights, color;
    float height, ao;
    vec3 normal, up;
};

// BiomeLook is one decoded row of uBiomeLooks. Heights and distances are metres, and slopes degrees.
struct BiomeLook {
    vec3 water, canopy;
    vec2 treeLine;
    float treeSlope, treeCover, treeShare, treeRange, beachHeight;
};

BiomeLook biomeLook(int biome) {
    int row = min(biome, uLastBiome);
    uvec4 a = texelFetch(uBiomeLooks, ivec2(0, row), 0);
    vec4 water = unpackUnorm4x8(a.x), canopy = unpackUnorm4x8(a.y);
    vec3 trees = uintBitsToFloat(texelFetch(uBiomeLooks, ivec2(1, row), 0).xyz);
    return BiomeLook(water.rgb, canopy.rgb, trees.xy, 127.5 * water.a, canopy.a, trees.z, uintBitsToFloat(a.z), uintBitsToFloat(a.w));
}

// slopeOf returns the angle between two unit vectors in degrees, to a hundredth, by a polynomial in their chord.
float slopeOf(vec3 normal, vec3 up) {
    float chord = length(normal - up), c2 = chord * chord;
    return degrees(chord * (1.0 + c2 * (0.04167 + c2 * (0.0041 + c2 * 0.0014))));
}

// blendBiomes returns a post's Ground, without a cell. Canopy shows where distance, in metres from the camera, nears the
// trees' draw distance. A floodplain, 0..1, has no beach, and a clearing, 0..1, no canopy. The far planet, whose
// distance is NO_HIT, knows no clearings, and thins the canopy evenly instead.
Ground blendBiomes(Post post, float distance, float floodplain, float clearing) {
    vec4 water = vec4(0.0), canopy = vec4(0.0); // a: the fraction of the ground under trees, and under those not drawn
    float slope = slopeOf(post.normal, post.up), beachHeight = 0.0;
    do { // with the test at the top, a software renderer would run the body once more
        BiomeLook look = biomeLook(post.biomes.x);
        float weight = post.weights.x;
        float trees = look.treeCover * linearStep(0.0, 5.0, min(post.height - look.treeLine.x, look.treeLine.y - post.height))
            * linearStep(4.0, -4.0, slope - look.treeSlope) * (distance == NO_HIT ? look.treeShare : 1.0);
        water += weight * vec4(look.water, trees);
        canopy += (weight * trees * smoothRamp(0.55 * look.treeRange, 0.9 * look.treeRange, distance)) * vec4(look.canopy, 1.0);
        beachHeight += weight * look.beachHeight;
        post.weights = vec4(post.weights.yzw, 0.0);
        post.biomes = post.biomes.yzww;
    } while (post.weights.x > 0.0);
    float underTrees = (water.a - canopy.a) * (1.0 - clearing);
    canopy *= 1.0 - clearing;
    return Ground(vec4(mix(vec3(1.0), post.color.rgb, uVertexTint), post.ao * (1.0 - 0.35 * underTrees)),
        vec4(water.rgb, canopy.a), vec4(canopy.rgb, encodeBeach(beachHeight * (1.0 - floodplain))), NO_CELL);
}
