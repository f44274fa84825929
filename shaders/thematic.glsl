// Reads a thematic.Atlas at the ground or sea that a pixel shows. The renderer defines THEME_name.
#include "pixelclass.glsl"

// Place is what a pixel shows of the current world.
struct Place {
    bool shown, sea;
    float distance, height; // metres, of the ground or the sea's surface
    vec3 ray, up, normal;
};

Place placeAt(ivec2 pixel) {
    ivec2 size = textureSize(uGBufferSurface, 0);
    pixel = clamp(pixel, ivec2(0), size - 1);
    Surface surface = unpackSurface(texelFetch(uGBufferSurface, pixel, 0));
    vec3 ray = viewRay((vec2(pixel) + 0.5) / vec2(size));
    bool isGround = isCurrentWorld(surface) && surface.kind == KIND_GROUND;
    float water = waterDistance(ray, surface), height = surface.heightAboveSea + uDatum;
    // A lake of the far planet is marked as ground under the sea, which it is not.
    float trueHeight = heightAt(uCamera + ray * min(surface.distance, 1e18));
    bool farLake = isGround && surface.heightAboveSea < 0.0 && trueHeight > uDatum + 1.0 + 1e-6 * surface.distance;
    bool sea = uHasSea && water < NO_HIT && !farLake;
    float distance = min(sea ? water : surface.distance, 1e18);
    vec3 up = upAt(uCamera + ray * distance);
    return Place(isGround || sea, sea, distance, sea ? uDatum : farLake ? trueHeight : height, ray, up, sea ? up : surface.normal);
}

uniform usampler2D uCube, uDetail;
uniform vec3 uPatchCenter, uPatchRight, uPatchUp; // the last two are divided by the patch's extent
uniform vec2 uLapse;                              // the atlas's datum and lapse

// Quad is the four texels round a direction, with their bilinear weights.
struct Quad {
    uvec4 texels[4];
    vec4 weights;
    float texelAngle;
};

// quadOf reads a square of a sheet at coordinates in -1..1.
Quad quadOf(usampler2D sheet, int square, vec2 at, float extent) {
    int size = textureSize(sheet, 0).x;
    vec2 position = clamp(at * 0.5 + 0.5, 0.0, 0.99999) * float(size - 1), t = fract(position);
    ivec2 corner = ivec2(position) + ivec2(0, square * size);
    return Quad(uvec4[](texelFetch(sheet, corner, 0), texelFetch(sheet, corner + ivec2(1, 0), 0),
        texelFetch(sheet, corner + ivec2(0, 1), 0), texelFetch(sheet, corner + 1, 0)),
        vec4(1.0 - t.x, t.x, 1.0 - t.x, t.x) * vec4(1.0 - t.yy, t.yy), 2.0 * extent / float(size - 1) / sqrt(1.0 + dot(at, at) * extent * extent));
}

Quad quadAt(vec3 up) {
    float along = dot(up, uPatchCenter);
    vec2 at = vec2(dot(up, uPatchRight), dot(up, uPatchUp)) / max(along, 1e-6);
    if (along > 0.0 && max(abs(at.x), abs(at.y)) < 1.0) return quadOf(uDetail, 0, at, 1.0 / length(uPatchUp));
    vec3 size = abs(up);
    int axis = size.x >= max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    vec3 p = axis == 0 ? up : axis == 1 ? up.yzx : up.zxy;
    return quadOf(uCube, 2 * axis + int(p.x < 0.0), p.yz / abs(p.x), 1.0);
}

// readings returns the texels' classes in row 0, and their arrows below.
mat4 readings(Quad quad) {
    return mat4(uintBitsToFloat(quad.texels[0]), uintBitsToFloat(quad.texels[1]), uintBitsToFloat(quad.texels[2]),
        uintBitsToFloat(quad.texels[3]));
}

// votes returns, for each of four classes, the sum of the weights of those that equal it.
vec4 votes(vec4 classes, vec4 weights) {
    return mat4(vec4(equal(classes, classes.xxxx)), vec4(equal(classes, classes.yyyy)), vec4(equal(classes, classes.zzzz)),
        vec4(equal(classes, classes.wwww))) * weights;
}

int greatest(vec4 v) { return max(v.x, v.y) >= max(v.z, v.w) ? int(v.y > v.x) : 2 + int(v.w > v.z); }

// plateVotes is votes for the plates, whatever their crust.
vec4 plateVotes(Quad quad) { return votes(floor(0.5 * transpose(readings(quad))[0]), quad.weights); }
