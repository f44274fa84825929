// Clears the cloud target, and writes a depth of 1 where the ray crosses the cloud layer, so that the depth test skips
// the ray march elsewhere.
#include "cloudspan.glsl"

in vec2 vUV;

uniform float uHullHeight;

layout(location = 0) out vec4 outCloud;
layout(location = 1) out vec4 outDistance;

void main() {
    vec3 ray = viewRay(vUV);
    vec2 span = cloudSpan(ray);
    outCloud = outDistance = vec4(0.0);
    bool meets = span.y > span.x && span.x < validHit(ray, intersectHeight(ray, uHullHeight).x);
#ifdef INSIDE_RING
    meets = meets || farSideSpan(ray).y > 0.0;
#endif
    gl_FragDepth = float(meets);
}
