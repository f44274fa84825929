// Reads the materials of a pixel from the four posts round it. Each post may hold other materials than its neighbours, so
// they are matched by index here, and not interpolated as varyings.
#include "palette.glsl"
#include "pixelclass.glsl"

// uCover has a texel for each post of each resident chunk; see render/coverstore.go. A Ground's cell holds the index of its
// first post in 24 bits, the code of its chunk's width in 2, and the geomorph factor in 6.
uniform usamplerBuffer uCover;

const int INDEX_BITS = 15, INDEX_MASK = (1 << INDEX_BITS) - 1; // an index takes 11, and the rest let sixteen be summed

// postHeight decodes the upper 20 bits of a float.
float postHeight(uvec4 post) { return uintBitsToFloat(post.x >> 22 << 12 | post.y >> 22 << 22); }

// weightedPairs returns a post's materials, each as its weight above its index. morph is 0..63.
ivec4 weightedPairs(uvec4 post, uint morph, float share) {
    const uint EVEN = 0x00ff00ffu;
    uint even = (post.z & EVEN) * (63u - morph) + (post.w & EVEN) * morph;
    uint odd = (post.z >> 8 & EVEN) * (63u - morph) + (post.w >> 8 & EVEN) * morph;
    vec4 weights = vec4(ivec4(even & 0xffffu, odd & 0xffffu, even >> 16, odd >> 16));
    return ivec4(weights * (4.0 * share)) << INDEX_BITS | ivec4(post.x, post.x >> 11, post.y, post.y >> 11) & 2047;
}

int heaviest(ivec4 pairs[4]) {
    ivec4 most = max(max(pairs[0], pairs[1]), max(pairs[2], pairs[3]));
    return max(max(most.x, most.y), max(most.z, most.w));
}

// take removes a material from a post's pairs, and returns what it removed.
ivec4 take(inout ivec4 pairs, int material) {
    ivec4 taken = pairs & -ivec4(equal(pairs & INDEX_MASK, ivec4(material)));
    pairs -= taken;
    return taken;
}

// mixtureAt returns the materials of a pixel of the current world. Its weights sum to 1.
Mixture mixtureAt(Surface surface, Ground ground) {
    uint cell = surface.kind == KIND_MODEL ? NO_CELL : ground.cell, morph = cell >> 26;
    int first = int(cell & 0xffffffu), width = 0x40160a04 >> 8 * int(cell >> 24 & 3u) & 255; // 4, 10, 22 or 64 posts
    uvec4 posts[4] = uvec4[](texelFetch(uCover, first), texelFetch(uCover, first + 1), texelFetch(uCover, first + width),
        texelFetch(uCover, first + width + 1));

    // The bilinear weights are bilateral in height: a post on the shore counts for little in a pixel that is above the
    // beach, and the other way round. So a beach is as narrow as the slope makes it, however coarse the mesh.
    vec2 at = surface.inCell;
    vec4 heights = vec4(postHeight(posts[0]), postHeight(posts[1]), postHeight(posts[2]), postHeight(posts[3])) - uDatum;
    float beachHeight = decodeBeach(ground.canopy.a);
    vec4 shares = vec4(1.0 - at.x, at.x, 1.0 - at.x, at.x) * vec4(1.0 - at.yy, at.yy)
        * (1.001 - abs(aboveBeach(heights, beachHeight) - aboveBeach(vec4(surface.heightAboveSea), beachHeight).x));
    shares /= sum(shares);

    ivec4 pairs[4] = ivec4[](weightedPairs(posts[0], morph, shares.x), weightedPairs(posts[1], morph, shares.y),
        weightedPairs(posts[2], morph, shares.z), weightedPairs(posts[3], morph, shares.w));
    Mixture m = EMPTY_MIXTURE;
    int next = heaviest(pairs);
    do {
        int material = next & INDEX_MASK;
        ivec4 taken = take(pairs[0], material) + take(pairs[1], material) + take(pairs[2], material) + take(pairs[3], material);
        addMaterial(m, material, float(taken.x + taken.y + taken.z + taken.w >> INDEX_BITS));
        next = heaviest(pairs);
    } while (next >= 32 << INDEX_BITS); // a two-thousandth of the whole
    float scale = 1.0 / max(sum(m.weights), 1.0);
    return Mixture(m.keys, m.weights * scale, m.colors * scale);
}
