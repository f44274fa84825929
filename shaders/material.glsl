// Blends a post's biome weights into a Material (texture splatting by slope and height). It serves both the chunks'
// vertices and the far planet's texels.
#include "gbuffer.glsl"

uniform usampler2D uBiomeMaterials; // a row for each biome; see render/materials.go
uniform int uLastBiome;
uniform float uDatum;      // sea level, or on a dry world a height below all ground
uniform float uVertexTint; // 1 when vertex colours tint the ground

// Post is the inputs at one vertex or texel. Its biomes are sorted by weight, heaviest first.
struct Post {
    ivec4 biomes;
    vec4 weights, color;
    float height, ao;
    vec3 normal, up;
};

// BiomeMaterial is one decoded row of uBiomeMaterials. Heights and distances are metres, and slopes degrees.
struct BiomeMaterial {
    vec3 low, high, rock, beach, snow, water, canopy;
    vec2 heightRange, treeLine;
    float rockSlope, treeSlope, treeCover, treeRange, beachHeight, snowLine, snowFade;
    int albedoLayer;
};

uvec4 materialTexel(int biome, int column) { return texelFetch(uBiomeMaterials, ivec2(column, min(biome, uLastBiome)), 0); }
vec3 colorOf(uint bits) { return unpackUnorm4x8(bits).rgb; }

BiomeMaterial biomeMaterial(int biome) {
    uvec4 a = materialTexel(biome, 0), b = materialTexel(biome, 1);
    vec4 c = uintBitsToFloat(materialTexel(biome, 2)), d = uintBitsToFloat(materialTexel(biome, 3));
    return BiomeMaterial(colorOf(a.x), colorOf(a.y), colorOf(a.z), colorOf(a.w),
        colorOf(b.x), colorOf(b.y), colorOf(b.z), c.xy, d.xy,
        0.5 * float(int(a.z >> 24)), 0.5 * float(int(b.y >> 24)), unpackUnorm4x8(b.z).a, uintBitsToFloat(b.w),
        c.z, c.w, d.z, int(b.x >> 24) - 1);
}

// slopeOf returns the angle between two unit vectors in degrees, to a hundredth, by a polynomial in their chord.
float slopeOf(vec3 normal, vec3 up) {
    float chord = length(normal - up), c2 = chord * chord;
    return degrees(chord * (1.0 + c2 * (0.04167 + c2 * (0.0041 + c2 * 0.0014))));
}

// blendMaterials blends the materials of a post's biomes. The cover mask holds only snow: beachMask adds sand per
// pixel, so that a beach stays narrow on a coarse mesh. Where distance (metres from the camera) nears the trees' draw
// distance, their canopy colour is blended into the soil.
Material blendMaterials(Post post, float distance, out float beachHeight) {
    Material material = Material(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    vec4 leaves = vec4(0.0); // a: the fraction of the ground that they hide
    float slope = slopeOf(post.normal, post.up), heightAboveSea = post.height - uDatum;
    beachHeight = 0.0;
    do { // with the test at the top, a software renderer would run the body once more
        BiomeMaterial m = biomeMaterial(post.biomes.x);
        float weight = post.weights.x;
        float snowMask = clamp((post.height - m.snowLine) / m.snowFade, -1.5, 1.5);
        bool snowy = heightAboveSea > 2.0 * m.beachHeight && snowMask > -1.5;
        float trees = m.treeCover * linearStep(0.0, 5.0, min(post.height - m.treeLine.x, m.treeLine.y - post.height))
            * linearStep(4.0, -4.0, slope - m.treeSlope);
        material.soil.rgb += weight * mix(m.low, m.high, smoothRamp(m.heightRange.x, m.heightRange.y, post.height));
        material.rock += weight * vec4(m.rock, (slope - m.rockSlope) / 16.0 - 0.75 * saturate(snowMask));
        material.cover += weight * vec4(snowy ? m.snow : m.beach, snowMask);
        material.water += weight * vec4(m.water, trees);
        leaves += weight * trees * smoothRamp(0.55 * m.treeRange, 0.9 * m.treeRange, distance) * vec4(m.canopy, 1.0);
        beachHeight += weight * m.beachHeight;
        post.weights = vec4(post.weights.yzw, 0.0);
        post.biomes = post.biomes.yzww;
    } while (post.weights.x > 0.0);
    // Occluded ground collects snow, and its soil is darker.
    float occlusion = 1.0 - post.ao;
    material.cover.a += occlusion;
    material.soil.rgb *= 1.0 - occlusion * mix(vec3(0.25), vec3(0.35, 0.2, 0.3), greenness(material.soil.rgb));
    material.soil = vec4(material.soil.rgb * (1.0 - leaves.a) + leaves.rgb,
        post.ao * (1.0 - 0.35 * (material.water.a - leaves.a)));
    material.water.a = leaves.a;

    vec3 tint = mix(vec3(1.0), post.color.rgb, uVertexTint);
    material.soil.rgb *= tint;
    material.rock.rgb *= tint;
    material.cover.rgb *= tint;
    return material;
}

// albedoWeight returns the weight of the heaviest biome's albedo image. It falls to 0 where the two heaviest are equal,
// which hides the switch between images.
float albedoWeight(Post post) { return saturate(2.0 * (post.weights.x - post.weights.y)); }
int albedoLayer(Post post) { return biomeMaterial(post.biomes.x).albedoLayer; }

// beachMask returns the cover mask of sand, which is positive below beachHeight.
float beachMask(float heightAboveSea, float beachHeight) {
    return (beachHeight - heightAboveSea) / (0.7 * abs(beachHeight) + 0.05);
}
