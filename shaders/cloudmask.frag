// Clears the clouds, and leaves a depth of 1 where marching could find some.
#include "cloudspan.glsl"

in vec2 vUV;

uniform float uFloor;

layout(location = 0) out vec4 outCloud;
layout(location = 1) out vec4 outDistance;

void main() {
    vec3 ray = viewRay(vUV);
    vec2 span = cloudSpan(ray);
    outCloud = outDistance = vec4(0.0);
    bool meets = span.y > span.x && span.x < hit(ray, crossings(ray, uFloor).x);
#ifdef INSIDE_RING
    meets = meets || archSpan(ray).y > 0.0;
#endif
    gl_FragDepth = float(meets);
}
