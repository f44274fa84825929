// The lighting pass of the hull class: the plated underside and rim wall of a ring or disc, and the dark core seen
// through a cutout.
#include "noise.glsl"
#include "lighting.glsl"

uniform vec2 uHeightRange;

void main() {
    vec3 ray = viewRay(vUV);
    float distance = hullDistance(ray, readSurface());
    vec3 point = uCamera + ray * distance, up = upAt(point);
    bool isWall = wallDistance(ray) <= distance, outside = isWall || dot(ray, up) > 0.0 && uRim.xyz != vec3(0.0);
    vec3 normal = isWall ? normalize((point + uAnchor) * uRim.xyz) : -up;

    // Plates lie in rows parallel to the rim. Their joints fade out before they alias.
    vec3 fromCenter = point + uAnchor;
    float size = length(uRim.xyz * uRim.w) / 6.0, around = atan(fromCenter.x, fromCenter.z) * (96.0 / PI);
    vec2 plate = vec2(around, isWall ? 0.5 : distanceInsideRim(point) / size), joint = abs(fract(plate) - 0.5);
    float lines = linearStep(0.47, 0.5, max(joint.x, joint.y)) * linearStep(0.2, 0.03, distance * uPixelAngle / size);
    float albedo = (0.075 + 0.008 * random3(mixHash(hashCell(ivec3(floor(plate), 0)))).x) * (1.0 - 0.6 * lines);
    float light = outside ? 0.2 + saturate(dot(normal, uSun)) + pow5(saturate(dot(reflect(ray, normal), uSun))) : 0.02;
    // Above the hull, the wall is rock.
    float above = isWall ? linearStep(0.25, 0.27, (heightAt(point) - uHullHeight) / (uHeightRange.y - uHullHeight)) : 0.0;
    writeColor(mix(vec3(0.85, 0.92, 1.0) * albedo, vec3(0.13, 0.1, 0.075), above) * (light / PI), 0.0);
}
