// Writes each pixel's class (CLASS_sky, CLASS_land, CLASS_river, CLASS_water or CLASS_hull) as its depth. See pixelclass.glsl.
#include "camera.glsl"
#include "pixelclass.glsl"

in vec2 vUV;

void main() {
    vec3 ray = viewRay(vUV);
    Surface surface = readSurface();
    float water = waterDistance(ray, surface), hull = hullDistance(ray, surface);
    // A ray that reaches a sphere's core has gone through a cutout. One that reaches a hull came in over its rim.
    bool hidden = hull < water || hull < NO_HIT && uRim.xyz == vec3(0.0);
    float depth = water < NO_HIT && !hidden ? CLASS_water : hull < NO_HIT ? CLASS_hull
        : isCurrentWorld(surface) ? CLASS_land : CLASS_sky;
#ifdef RIVERS
    if (readRiver().coverage > 0.0 && hull == NO_HIT && isCurrentWorld(surface)) depth = CLASS_river;
#endif
    gl_FragDepth = depth;
}
