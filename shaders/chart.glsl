// How a world lies in the far planet's maps. On each face u and v run from -1 at the first texel's centre to 1 at the
// last one's. Positions are measured from the world's centre.
#include "world.glsl"

uniform sampler2D uHeights; // of the ground, and the depth of lakes
uniform float uRadius;

#ifdef CHART_sphere
const vec2 FACES = vec2(3.0, 2.0);

// chartOf gives u, v and the face.
vec3 chartOf(vec3 p) {
    vec3 size = abs(p);
    float axis = size.x >= max(size.y, size.z) ? 0.0 : size.y >= size.z ? 1.0 : 2.0;
    p = axis == 0.0 ? p : axis == 1.0 ? p.yzx : p.zxy;
    return vec3(atan(p.yz / vec2(p.x, abs(p.x))) * (4.0 / PI), 2.0 * axis + float(p.x < 0.0));
}

vec3 chartUp(vec3 at) {
    float side = 1.0 - 2.0 * mod(at.z, 2.0);
    vec3 p = normalize(vec3(1.0, tan(at.xy * (PI / 4.0))) * vec3(side, side, 1.0));
    return at.z < 2.0 ? p : at.z < 4.0 ? p.zxy : p.yzx;
}
#endif

#ifdef CHART_ring
const vec2 FACES = vec2(1.0);

vec3 chartOf(vec3 p) { return vec3(atan(p.x * sign(uCurvature), p.z) / PI, p.y / uRim.w, 0.0); }
vec3 chartUp(vec3 at) { return vec3(sin(at.x * PI), 0.0, cos(at.x * PI) * sign(uCurvature)); }
#endif

#ifdef CHART_flat
const vec2 FACES = vec2(1.0);

vec3 chartOf(vec3 p) {
    vec2 q = vec2(p.x, -p.z) / uRadius, even = 2.0 + q * q - q.yx * q.yx, odd = sqrt(8.0) * q;
    return vec3(0.5 * (sqrt(max(even + odd, 0.0)) - sqrt(max(even - odd, 0.0))), 0.0);
}

vec3 chartUp(vec3 at) { return vec3(0.0, 1.0, 0.0); }
#endif

vec2 faceTexels() { return vec2(textureSize(uHeights, 0)) / FACES; }

// atlasCoordinates is where a position is found in the maps.
vec2 atlasCoordinates(vec3 position) {
    vec3 at = chartOf(position);
    vec2 corner = vec2(mod(at.z, FACES.x), floor(at.z / FACES.x));
    return (corner + 0.5 + 0.5 * clamp(at.xy, -1.0, 1.0) * (1.0 - 1.0 / faceTexels())) / FACES;
}

// chartOfTexel gives u, v and the face of a texel.
vec3 chartOfTexel(ivec2 texel) {
    ivec2 size = ivec2(faceTexels()), corner = texel / size;
    return vec3(vec2(texel - corner * size) / vec2(size - 1) * 2.0 - 1.0, float(corner.x) + FACES.x * float(corner.y));
}
