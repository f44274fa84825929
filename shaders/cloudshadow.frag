// Renders the cloud shadow map: the fraction of sunlight that passes the cloud layer.
#include "clouds.glsl"
#include "cloudshadowmap.glsl"

in vec2 vUV;

uniform vec3 uSun;

out vec4 fragment;

void main() {
    vec3 origin = cloudShadowPoint(vUV);
    float footprint = length(fwidth(origin)) * 0.5;
    float crossing = intersectLine(origin, uSun, uCloudLayer.x + 0.2 * uCloudLayer.y).y;
    bool meets = abs(crossing) < 1e12;
    vec3 point = origin + uSun * (meets ? crossing : 0.0), position = point - uCamera;
    float field = cloudField(position, 0.2, upAt(point), weather(position, footprint), footprint, 2).w;
    fragment = vec4(meets ? mix(1.0, 0.3, smoothRamp(-0.04, mix(0.2, 0.3, uWispiness), field)) : 1.0);
}
