#include "camera.glsl"
#include "classes.glsl"

in vec2 vUV;

void main() {
    vec3 ray = viewRay(vUV);
    Surface surface = surfaceHere();
    float water = waterDistance(ray, surface), floor = floorDistance(ray, surface);
    // A ray that reaches a sphere's core has gone through a cutout. One that reaches a hull came in over its rim.
    bool hidden = floor < water || floor < FAR && uRim.xyz == vec3(0.0);
    gl_FragDepth = water < FAR && !hidden ? CLASS_water : floor < FAR ? CLASS_floor : isOwn(surface) ? CLASS_land : CLASS_sky;
}
