// The far planet. Its mesh only says where to look: each ray is followed down to the ground in the maps, so the picture
// is that of the chunks, outline and all, and stays so while the mesh sinks among them.
#include "camera.glsl"
#include "chart.glsl"
#include "deposit.glsl"
#include "material.glsl"

in vec3 vPosition;

uniform sampler2D uSoil, uRock, uCover, uWater, uNormals;
uniform vec2 uHeightRange;
uniform float uTexelSize; // metres
uniform bool uSolid; // the mesh itself is shown

// clearance is how far a point on the ray is above the ground.
float clearance(vec3 ray, float distance) {
    vec3 point = uEye + ray * distance;
    return heightAt(point) - textureLod(uHeights, atlasCoordinates(point + uAnchor), 0.0).r;
}

// groundDistance is FAR for a ray that passes over.
float groundDistance(vec3 ray) {
    const int STEPS = 7;
    vec2 top = crossings(ray, uHeightRange.y), bottom = crossings(ray, uHeightRange.x - 1.0);
    float from = max(top.x, 0.0), to = bottom.x > from ? bottom.x : top.y;
    vec2 above = vec2(from, max(clearance(ray, from), 1e-3)), below = vec2(FAR, -1.0);
    for (int i = 1; i <= STEPS + 2; i++) {
        // Even steps until the ground is passed, and then along the secant.
        float distance = below.x < FAR ? mix(above.x, below.x, above.y / (above.y - below.y)) : mix(from, to, float(min(i, STEPS)) / float(STEPS));
        vec2 here = vec2(distance, clearance(ray, distance));
        if (here.y > 0.0) above = here; else below = here;
    }
    return below.x < FAR && to > from ? hit(ray, mix(above.x, below.x, above.y / (above.y - below.y))) : FAR;
}

void main() {
    vec3 ray = normalize(vPosition);
    float distance = uSolid ? length(vPosition) : groundDistance(ray);
    vec2 at = atlasCoordinates(uEye + ray * min(distance, 1e18) + uAnchor), heights = textureLod(uHeights, at, 0.0).rg;
    float level = clamp(log2(length(vPosition) * uPixelAngle / uTexelSize), 0.0, 3.0);
    vec4 normal = textureLod(uNormals, at, level), field = vec4(1.0, 1.0, 1.0, 4.0), offset = vec4(0.0, 0.0, 0.0, 2.0);
    if (distance == FAR || normal.w < -0.5 || dissolved()) discard;

    Coat coat = Coat(textureLod(uSoil, at, level), textureLod(uRock, at, level) * field - offset, textureLod(uCover, at, level) * field - offset,
        textureLod(uWater, at, level));
    float freeboard = heights.r - uDatum;
    coat.cover.a = max(coat.cover.a, beachField(freeboard, normal.w));
    deposit(KIND_GROUND, distance, heights.g > 0.2 ? -heights.g : freeboard, normal.xyz, packCoat(coat));
}
