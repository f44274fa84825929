// What water mirrors of the land and the clouds, as far as they are in the picture.
#include "camera.glsl"
#include "pixel.glsl"
#include "tone.glsl"

#if MIRROR_STEPS > 0
uniform sampler2D uMirrored; // the picture, before its water

// pictureCoordinates undoes viewRay.
vec2 pictureCoordinates(vec3 position) {
    vec3 forward = cross(uRayUp, uRayAcross);
    vec3 onPicture = position * (dot(uRayCorner, forward) / max(dot(position, forward), 1e-20)) - uRayCorner;
    return vec2(dot(onPicture, uRayAcross) / dot(uRayAcross, uRayAcross), dot(onPicture, uRayUp) / dot(uRayUp, uRayUp));
}

float distanceAt(vec2 uv) {
    return unpackSurface(texelFetch(uSurfaces, ivec2(clamp(uv, 0.0, 0.9999) * vec2(textureSize(uSurfaces, 0))), 0)).distance;
}

// mirroredPicture gives the exposed light that comes to a position from a direction, and in alpha how sure that is.
vec4 mirroredPicture(vec3 position, vec3 direction) {
    const int HALVINGS = 4;
    float growth = pow(3e4, 1.0 / float(MIRROR_STEPS));
    float passed = 0.0, hidden = FAR, along = 0.02 * length(position) * pow(growth, fract(dither(gl_FragCoord.xy) + uSample));
    for (int i = 0; i < MIRROR_STEPS + HALVINGS; i++) {
        vec3 point = position + direction * along;
        float beyond = length(point) - distanceAt(pictureCoordinates(point));
        // Something far nearer than the point only stands before it.
        if (beyond > 0.0 && beyond < 1.5 * along) hidden = along; else passed = along;
        along = hidden < FAR ? 0.5 * (passed + hidden) : along * growth;
    }
    vec2 uv = pictureCoordinates(hidden < FAR ? position + direction * hidden : direction), margin = 0.5 - abs(uv - 0.5);
    float sure = ramp(-0.06, 0.0, margin.x) * ramp(0.0, 0.08, margin.y) * float(hidden < FAR || distanceAt(uv) == FAR);
    return vec4(untoned(textureLod(uMirrored, uv, 0.0).rgb), sure);
}
#else
vec4 mirroredPicture(vec3 position, vec3 direction) { return vec4(0.0); }
#endif
