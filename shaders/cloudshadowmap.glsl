// The projection of the cloud shadow map: orthographic along the sun's direction, then warped by p / (|p| + scale) so
// that the map is finest at the anchor and covers the whole plane.

uniform vec3 uSunRight, uSunUp;
uniform float uCloudShadowScale; // metres from the anchor at which the map is half way to its edge

vec2 cloudShadowUV(vec3 point) {
    vec2 p = vec2(dot(point, uSunRight), dot(point, uSunUp));
    return 0.5 + 0.5 * p / (abs(p) + uCloudShadowScale);
}

vec3 cloudShadowPoint(vec2 uv) {
    vec2 s = uv * 2.0 - 1.0, p = s * uCloudShadowScale / (1.0 - abs(s));
    return uSunRight * p.x + uSunUp * p.y;
}
