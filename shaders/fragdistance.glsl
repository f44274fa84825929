// The distance in metres from the camera to a fragment. It comes from gl_FragCoord.w, which is more precise than depth.

uniform vec4 uPixelToSlope; // scale and offset from a pixel to its ray's slopes

float fragmentDistance() {
    vec2 slopes = gl_FragCoord.xy * uPixelToSlope.xy + uPixelToSlope.zw;
    return sqrt(1.0 + dot(slopes, slopes)) / gl_FragCoord.w;
}
