// The eye's adaptation to shade. It meters the light round the camera in the shadow maps, and not on the screen, so it
// is the same in every tile and band of an image, and does not change as the camera turns.
#include "shadows.glsl"

// spiralPoint returns one of count points that fill the level unit disc round the camera.
vec3 spiralPoint(int i, int count) {
    vec3 across = normalize(cross(uUp, uSun) + 1e-6);
    float angle = 2.39996 * float(i);
    return (across * cos(angle) + cross(uUp, across) * sin(angle)) * sqrt((float(i) + 0.5) / float(count));
}

// adaptation returns factors on the light of the land: on the ambient light (rgb), and on the direct sun (a). Shade loses
// its blue too, as it does to the eye.
vec4 adaptation() {
    const int TAPS = 48;
    const float CANOPY_RADIUS = 12.0, CLOUD_RADIUS = 2500.0; // metres
    float height = heightAt(uCamera), open = 0.0, clear = 0.0;
    for (int i = 0; i < TAPS; i++) {
        vec3 offset = spiralPoint(i, TAPS);
        open += cascadeShadow(offset * CANOPY_RADIUS, uUp, 0.0, 0.0) / float(TAPS);
        clear += cloudShadow(offset * CLOUD_RADIUS, height) / float(TAPS);
    }
    float day = smoothRamp(0.05, 0.3, uCameraSunElevation); // the exposure itself rises at dusk
    float shaded = day * smoothRamp(0.7, 0.1, open), overcast = day * linearStep(0.9, 0.3, clear);
    return (1.0 + vec4(1.9, 1.8, 1.25, 0.55) * shaded) * (1.0 + 0.45 * overcast * (1.0 - 0.5 * shaded));
}
