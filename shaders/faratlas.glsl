// Maps positions, measured from the world's centre, to the far planet's texture atlas. It is the inverse of stream's
// atlas layout. A sphere is an equi-angular cube map, a ring is one cylindrical face, and a disc is one face under the
// elliptical square-to-disc mapping. Face coordinates are (u, v, face): u and v run from -1 at the centre of a face's
// first texel to 1 at that of its last.
#include "smoothsurface.glsl"

uniform sampler2D uHeights; // r: ground height; g: lake depth; in metres
uniform float uRadius;

#ifdef ATLAS_sphere
const vec2 FACES = vec2(3.0, 2.0);

// faceCoordinates returns (u, v, face) of a position.
vec3 faceCoordinates(vec3 p) {
    vec3 size = abs(p);
    float axis = size.x >= max(size.y, size.z) ? 0.0 : size.y >= size.z ? 1.0 : 2.0;
    p = axis == 0.0 ? p : axis == 1.0 ? p.yzx : p.zxy;
    return vec3(atan(p.yz / vec2(p.x, abs(p.x))) * (4.0 / PI), 2.0 * axis + float(p.x < 0.0));
}

vec3 upAtFaceCoordinates(vec3 at) {
    float side = 1.0 - 2.0 * mod(at.z, 2.0);
    vec3 p = normalize(vec3(1.0, tan(at.xy * (PI / 4.0))) * vec3(side, side, 1.0));
    return at.z < 2.0 ? p : at.z < 4.0 ? p.zxy : p.yzx;
}
#endif

#ifdef ATLAS_ring
const vec2 FACES = vec2(1.0);

vec3 faceCoordinates(vec3 p) { return vec3(atan(p.x * sign(uCurvature), p.z) / PI, p.y / uRim.w, 0.0); }
vec3 upAtFaceCoordinates(vec3 at) { return vec3(sin(at.x * PI), 0.0, cos(at.x * PI) * sign(uCurvature)); }
#endif

#ifdef ATLAS_flat
const vec2 FACES = vec2(1.0);

vec3 faceCoordinates(vec3 p) {
    vec2 q = vec2(p.x, -p.z) / uRadius, even = 2.0 + q * q - q.yx * q.yx, odd = sqrt(8.0) * q;
    return vec3(0.5 * (sqrt(max(even + odd, 0.0)) - sqrt(max(even - odd, 0.0))), 0.0);
}

vec3 upAtFaceCoordinates(vec3 at) { return vec3(0.0, 1.0, 0.0); }
#endif

vec2 faceTexels() { return vec2(textureSize(uHeights, 0)) / FACES; }

// atlasUV returns the atlas's texture coordinates at a position.
vec2 atlasUV(vec3 position) {
    vec3 at = faceCoordinates(position);
    vec2 corner = vec2(mod(at.z, FACES.x), floor(at.z / FACES.x));
    return (corner + 0.5 + 0.5 * clamp(at.xy, -1.0, 1.0) * (1.0 - 1.0 / faceTexels())) / FACES;
}

// texelFaceCoordinates returns (u, v, face) of a texel of the atlas.
vec3 texelFaceCoordinates(ivec2 texel) {
    ivec2 size = ivec2(faceTexels()), corner = texel / size;
    return vec3(vec2(texel - corner * size) / vec2(size - 1) * 2.0 - 1.0, float(corner.x) + FACES.x * float(corner.y));
}
