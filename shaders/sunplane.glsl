// The plane that faces the sun, on which the shadows of clouds are mapped. The map is finest round the anchor and
// reaches without end.

uniform vec3 uSunRight, uSunUp;
uniform float uCloudShadowScale; // metres from the anchor at which the map is half way to its edge

vec2 cloudShadowCoordinates(vec3 point) {
    vec2 p = vec2(dot(point, uSunRight), dot(point, uSunUp));
    return 0.5 + 0.5 * p / (abs(p) + uCloudShadowScale);
}

vec3 cloudShadowPoint(vec2 uv) {
    vec2 s = uv * 2.0 - 1.0, p = s * uCloudShadowScale / (1.0 - abs(s));
    return uSunRight * p.x + uSunUp * p.y;
}
