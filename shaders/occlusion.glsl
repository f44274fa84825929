// The shade that nearby things cast on each other: under trees, round stones and in gullies.
#include "camera.glsl"
#include "pixel.glsl"

// nearbyOpenness is the share of the sky that the surfaces round this pixel leave open. It is noisy in one frame.
float nearbyOpenness(vec3 position, vec3 normal, float distance) {
#if OCCLUSION_TAPS > 0
    vec2 size = vec2(textureSize(uSurfaces, 0));
    float pixels = min(0.045 / uPixelAngle, 120.0), reach = pixels * uPixelAngle * distance;
    float noise = fract(dither(gl_FragCoord.yx) + uSample), hidden = 0.0;
    for (int i = 0; i < OCCLUSION_TAPS; i++) {
        float turn = 2.39996 * float(i) + 2.0 * PI * noise, share = (float(i) + fract(noise * 7.0)) / float(OCCLUSION_TAPS);
        ivec2 pixel = ivec2(clamp(gl_FragCoord.xy + vec2(cos(turn), sin(turn)) * (2.0 + pixels * share * share), vec2(0.0), size - 1.0));
        float there = min(unpackSurface(texelFetch(uSurfaces, pixel, 0)).distance, 2.0 * distance);
        vec3 way = viewRay((vec2(pixel) + 0.5) / size) * there - position;
        float span = length(way) + 1e-6 * distance;
        hidden += saturate(dot(way, normal) / span - 0.12) * ramp(4.0 * reach, reach, span);
    }
    return max(1.0 - 2.2 * hidden / float(OCCLUSION_TAPS), 0.25);
#else
    return 1.0;
#endif
}
