// screen.vert, with the light at the camera worked out once.
#include "atmosphere.glsl"

uniform float uClassDepth;

out vec2 vUV;
flat out vec3 vEyeSun, vEyeSky;

void main() {
    Light light = referenceLight(uEyeAltitude, uEyeClearance);
    vEyeSun = light.sun;
    vEyeSky = light.sky;
    vUV = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(vUV * 2.0 - 1.0, uClassDepth * 2.0 - 1.0, 1.0);
}
