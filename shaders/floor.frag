// Lights what lies under the ground: the plated hull of a ring or disc, and the dark behind a cutout.
#include "shade.glsl"

void main() {
    vec3 ray = viewRay(vUV);
    float distance = floorDistance(ray, surfaceHere());
    vec3 point = uEye + ray * distance, up = upAt(point);
    bool outside = dot(ray, up) > 0.0 && uRim.xyz != vec3(0.0);
    float rib = abs(fract(rimMargin(point) / uRim.w * 4.0) - 0.5);
    float albedo = 0.2 * mix(0.6, 1.0, ramp(0.48, 0.45, rib));
    float light = outside ? 0.08 + saturate(-dot(up, uSun)) : 0.02;
    show(vec3(0.9, 0.95, 1.0) * (albedo * light / PI), 0.0);
}
