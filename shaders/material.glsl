// From a post's paint to its coat. The chunks' vertices and the far planet's texels both go through here.
#include "gbuffer.glsl"

uniform usampler2D uMaterials; // a row for each biome; see materials.go
uniform int uLastBiome;
uniform float uDatum;          // the height from which freeboard is measured
uniform float uTinting;        // 1 when vertex colours tint the ground

struct Post {
    ivec4 biomes;
    vec4 weights, color;
    float height, openness;
    vec3 normal, up;
};

struct Material {
    vec3 low, high, rock, beach, snow, water, crowns;
    vec2 heightRange, treeLine;
    float rockSlope, treeSlope, treeCover, treeRange, beachHeight, snowLine, snowFade;
    int albedoLayer;
};

uvec4 materialTexel(int biome, int column) { return texelFetch(uMaterials, ivec2(column, min(biome, uLastBiome)), 0); }
vec3 colorOf(uint bits) { return unpackUnorm4x8(bits).rgb; }

Material materialOf(int biome) {
    uvec4 a = materialTexel(biome, 0), b = materialTexel(biome, 1);
    vec4 c = uintBitsToFloat(materialTexel(biome, 2)), d = uintBitsToFloat(materialTexel(biome, 3));
    return Material(colorOf(a.x), colorOf(a.y), colorOf(a.z), colorOf(a.w), colorOf(b.x), colorOf(b.y), colorOf(b.z), c.xy, d.xy,
        0.5 * float(int(a.z >> 24)), 0.5 * float(int(b.y >> 24)), unpackUnorm4x8(b.z).a, uintBitsToFloat(b.w), c.z, c.w, d.z, int(b.x >> 24) - 1);
}

// slopeOf is the angle between two unit vectors in degrees, to a hundredth.
float slopeOf(vec3 normal, vec3 up) {
    float chord = length(normal - up), c2 = chord * chord;
    return degrees(chord * (1.0 + c2 * (0.04167 + c2 * (0.0041 + c2 * 0.0014))));
}

// coatOf blends the materials of a post's biomes. The cover's field is the snow's alone: beachField completes it for
// each pixel, so that a shore stays narrow however coarse the mesh. Far from the camera, trees are left to the coat.
Coat coatOf(Post post, float distance, out float beachHeight) {
    Coat coat = Coat(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    vec4 leaves = vec4(0.0); // a is the share of the ground that they hide
    float slope = slopeOf(post.normal, post.up), freeboard = post.height - uDatum;
    beachHeight = 0.0;
    do { // with the test at the top, a software renderer would run the body once more
        Material m = materialOf(post.biomes.x);
        float weight = post.weights.x;
        float snowField = clamp((post.height - m.snowLine) / m.snowFade, -1.5, 1.5);
        bool snowy = freeboard > 2.0 * m.beachHeight && snowField > -1.5;
        float trees = m.treeCover * ramp(0.0, 5.0, min(post.height - m.treeLine.x, m.treeLine.y - post.height)) * ramp(4.0, -4.0, slope - m.treeSlope);
        coat.soil.rgb += weight * mix(m.low, m.high, ease(m.heightRange.x, m.heightRange.y, post.height));
        coat.rock += weight * vec4(m.rock, (slope - m.rockSlope) / 16.0 - 0.75 * saturate(snowField));
        coat.cover += weight * vec4(snowy ? m.snow : m.beach, snowField);
        coat.water += weight * vec4(m.water, trees);
        leaves += weight * trees * ease(0.55 * m.treeRange, 0.9 * m.treeRange, distance) * vec4(m.crowns, 1.0);
        beachHeight += weight * m.beachHeight;
        post.weights = vec4(post.weights.yzw, 0.0);
        post.biomes = post.biomes.yzww;
    } while (post.weights.x > 0.0);
    // Hollows hold soil and snow, and stay damp; ridges are scoured and dry.
    float hollow = 1.0 - post.openness;
    coat.cover.a += hollow;
    coat.soil.rgb *= 1.0 - hollow * mix(vec3(0.25), vec3(0.35, 0.2, 0.3), greenness(coat.soil.rgb));
    coat.soil = vec4(coat.soil.rgb * (1.0 - leaves.a) + leaves.rgb, post.openness * (1.0 - 0.35 * (coat.water.a - leaves.a)));
    coat.water.a = leaves.a;

    vec3 tint = mix(vec3(1.0), post.color.rgb, uTinting);
    coat.soil.rgb *= tint;
    coat.rock.rgb *= tint;
    coat.cover.rgb *= tint;
    return coat;
}

// texturedShare is how much of its heaviest biome's albedo image shows at a post. It is 0 where another takes over.
float texturedShare(Post post) { return saturate(2.0 * (post.weights.x - post.weights.y)); }
int albedoLayer(Post post) { return materialOf(post.biomes.x).albedoLayer; }

float beachField(float freeboard, float beachHeight) { return (beachHeight - freeboard) / (0.7 * abs(beachHeight) + 0.05); }
