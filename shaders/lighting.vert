// fullscreen.vert for the lighting passes. It also computes the light at the camera, once per vertex instead of per
// pixel.
#include "atmosphere.glsl"
#ifdef ADAPTS
#include "adaptation.glsl"

flat out vec4 vAdaptation;
#endif

uniform float uClassDepth;

out vec2 vUV;
flat out vec3 vCameraSun, vCameraSky;

void main() {
    Light light = referenceLight(uCameraAltitude, uCameraSunElevation);
    vCameraSun = light.sun;
    vCameraSky = light.sky;
#ifdef ADAPTS
    vAdaptation = adaptation();
#endif
    vUV = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(vUV * 2.0 - 1.0, uClassDepth * 2.0 - 1.0, 1.0);
}
