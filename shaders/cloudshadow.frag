// Renders the cloud shadow map: the fraction of sunlight that passes the cloud layer.
#include "clouds.glsl"
#include "cloudshadowmap.glsl"

in vec2 vUV;

uniform vec3 uSun;

out vec4 fragment;

void main() {
    vec3 origin = cloudShadowPoint(vUV);
    float footprint = length(fwidth(origin)) * 0.5;
    float crossing = intersectLine(origin, uSun, uCloudLayer.x + SHEET_FRACTION * uCloudLayer.y).y;
    bool meets = abs(crossing) < 1e12;
    vec3 point = origin + uSun * (meets ? crossing : 0.0), position = point - uCamera;
    Weather weather = weatherAt(position, footprint);
    float field = cloudField(position, SHEET_FRACTION, upAt(point), weather, footprint, 3).w + 0.04 * (1.0 - uSheetBlend); // and its sides
    fragment = vec4(meets ? 1.0 - 0.88 * sheetOpacity(field, weather, footprint) : 1.0);
}
