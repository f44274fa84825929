// Lights the ground and the foliage.
#include "detail.glsl"
#include "occlusion.glsl"
#include "shade.glsl"
#include "shadows.glsl"

uniform float uNearestHole; // metres from the camera

void main() {
    vec3 ray = viewRay(vUV);
    Surface surface = surfaceHere();
    vec3 position = ray * surface.distance, up = upAt(uEye + position);
    float height = heightAt(uEye + position), pixel = surface.distance * uPixelAngle;
    float footprint = pixel * inversesqrt(max(abs(dot(ray, surface.normal)), 0.15));
    Finish finish = finishOf(coatHere(), surface, position, height, up, footprint);
    finish.openness *= nearbyOpenness(position, surface.normal, surface.distance);

    Light light = lightAt(height, up);
    vec3 sunward = sunAt(up);
    float slack = pixel * (surface.kind == KIND_FOLIAGE ? 1.0 : 1.5);
    vec3 sun = light.sun * sunShare(position, height, up, surface.normal, slack);
    // Bumps on a slope that faces away lie in its shade, whichever way they face themselves.
    float facing = dot(finish.normal, sunward), wrap = 0.35 * finish.leafiness;
    float diffuse = saturate((facing + wrap) / (1.0 + wrap)) * ramp(-0.1 - 2.0 * wrap, 0.08, dot(surface.normal, sunward));
    float glow = finish.leafiness * (0.06 + 0.45 * fifthPower(saturate(dot(ray, sunward))));
    vec3 irradiance = sun * (diffuse * mix(0.6, 1.0, finish.openness) + glow * vec3(1.1, 1.0, 0.4))
        + ambientLight(light, up, finish.normal) * finish.openness + workLight(ray, up, finish.normal);
#ifdef UNDERWATER
    irradiance *= exp(-extinction(uWaterTint) * clamp(0.5 * (uSeaLevel - height), 0.0, 40.0));
#endif
    float mirror = square(fifthPower(square(saturate(dot(finish.normal, normalize(sunward - ray))))));
    vec3 radiance = finish.albedo * irradiance / PI + sun * (mirror * diffuse * 0.05 * finish.gloss);
    // A cave's air is unlit. Half of that before its mouth is kept, which leaves it dark but no blacker than its distance.
    bool inCave = surface.kind == KIND_UNDERSIDE;
    showSurface(radiance * (inCave ? 0.008 : 1.0), ray, inCave ? max(0.5 * min(uNearestHole, surface.distance), 0.1 * surface.distance) : surface.distance, light);
}
