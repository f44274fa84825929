// Screen-space ambient occlusion (SSAO), from samples of the G-buffer on a golden-angle spiral.
#include "camera.glsl"
#include "gbufferread.glsl"

// screenSpaceAO returns the unoccluded fraction of the sky, 0.25..1, at a camera-relative position. The spiral rotates
// per pixel and per frame, so a single frame is noisy.
float screenSpaceAO(vec3 position, vec3 normal, float distance) {
#if SSAO_TAPS > 0
    vec2 size = vec2(textureSize(uGBufferSurface, 0));
    float pixels = min(0.045 / uPixelAngle, 120.0), radius = pixels * uPixelAngle * distance;
    float noise = fract(gradientNoise(gl_FragCoord.yx) + uSampleOffset), occlusion = 0.0;
    for (int i = 0; i < SSAO_TAPS; i++) {
        float angle = 2.39996 * float(i) + 2.0 * PI * noise, fraction = (float(i) + fract(noise * 7.0)) / float(SSAO_TAPS);
        ivec2 pixel = ivec2(clamp(gl_FragCoord.xy + vec2(cos(angle), sin(angle)) * (2.0 + pixels * fraction * fraction),
            vec2(0.0), size - 1.0));
        float sampleDistance = min(unpackSurface(texelFetch(uGBufferSurface, pixel, 0)).distance, 2.0 * distance);
        vec3 toSample = viewRay((vec2(pixel) + 0.5) / size) * sampleDistance - position;
        float span = length(toSample) + 1e-6 * distance;
        occlusion += saturate(dot(toSample, normal) / span - 0.12) * linearStep(4.0 * radius, radius, span);
    }
    return max(1.0 - 2.2 * occlusion / float(SSAO_TAPS), 0.25);
#else
    return 1.0;
#endif
}
