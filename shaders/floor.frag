// Lights what lies under the ground: the plated hull of a ring or disc, and the dark behind a cutout.
#include "noise.glsl"
#include "shade.glsl"

uniform vec2 uHeightRange;

void main() {
    vec3 ray = viewRay(vUV);
    float distance = floorDistance(ray, surfaceHere());
    vec3 point = uEye + ray * distance, up = upAt(point);
    bool isWall = wallDistance(ray) <= distance, outside = isWall || dot(ray, up) > 0.0 && uRim.xyz != vec3(0.0);
    vec3 normal = isWall ? normalize((point + uAnchor) * uRim.xyz) : -up;

    // Plates lie in courses along the rim, and their joints fade before they are a pixel apart.
    vec3 fromCentre = point + uAnchor;
    float size = length(uRim.xyz * uRim.w) / 6.0, around = atan(fromCentre.x, fromCentre.z) * (96.0 / PI);
    vec2 plate = vec2(around, isWall ? 0.5 : rimMargin(point) / size), joint = abs(fract(plate) - 0.5);
    float lines = ramp(0.47, 0.5, max(joint.x, joint.y)) * ramp(0.2, 0.03, distance * uPixelAngle / size);
    float albedo = (0.075 + 0.008 * random3(scramble(hashCell(ivec3(floor(plate), 0)))).x) * (1.0 - 0.6 * lines);
    float light = outside ? 0.2 + saturate(dot(normal, uSun)) + fifthPower(saturate(dot(reflect(ray, normal), uSun))) : 0.02;
    // Above the hull, the wall is rock.
    float above = isWall ? ramp(0.25, 0.27, (heightAt(point) - uFloor) / (uHeightRange.y - uFloor)) : 0.0;
    show(mix(vec3(0.85, 0.92, 1.0) * albedo, vec3(0.13, 0.1, 0.075), above) * (light / PI), 0.0);
}
