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
    gl_FragDepth = span.y > span.x && span.x < hit(ray, crossings(ray, uFloor).x) ? 1.0 : 0.0;
}
