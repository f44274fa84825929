// Sun visibility: cascaded shadow maps for ground and foliage, the cloud shadow map, and the planet's own horizon.
#include "atmosphere.glsl"
#include "camera.glsl"
#include "cloudshadowmap.glsl"

#ifdef CASCADES
uniform sampler2DShadow uShadows;     // the cascades side by side, the finest first
uniform vec4 uCascades[3 * CASCADES]; // three matrix rows each, from camera-relative positions to clip space
uniform int uLastCascade;             // of those in use
uniform float uShadowTexel;           // a texel's width in clip space
uniform float uShadowStrength;

// PENUMBRA is the least radius of the filter, in metres: that of the sun's image under a crown 10 m up.
const float PENUMBRA = 0.047;

mat3x4 cascadeRows(int i) { return mat3x4(uCascades[3 * i], uCascades[3 * i + 1], uCascades[3 * i + 2]); }

// cascadeShadow returns the lit fraction at a camera-relative position, by percentage-closer filtering (PCF) in the
// finest cascade that contains it. normalBias offsets the position along the normal, in metres, and noise, 0..1,
// turns the filter.
float cascadeShadow(vec3 position, vec3 normal, float normalBias, float noise) {
    float index = 0.0, spread = 0.0;
    vec3 at = vec3(0.0);
    for (int i = CASCADES - 1; i >= 0; i--) {
        float texel = uShadowTexel / length(uCascades[3 * i].xyz);
        vec3 here = vec4(position + normal * (normalBias + 1.5 * texel) + uSun * texel, 1.0) * cascadeRows(i);
        if (i == uLastCascade || i < uLastCascade && length(here) < 0.97 - 0.06 * noise) {
            at = here;
            spread = uShadowTexel * max(1.4, PENUMBRA / texel);
            index = float(i);
        }
    }
    float light = 0.0;
    for (int i = 0; i < SHADOW_TAPS; i++) {
        float angle = 2.39996 * float(i) + 2.0 * PI * noise;
        vec2 xy = SHADOW_TAPS == 1 ? at.xy
            : at.xy + vec2(cos(angle), sin(angle)) * (spread * sqrt((float(i) + 0.5) / float(SHADOW_TAPS)));
        light += texture(uShadows, vec3((clamp(xy.x * 0.5, -0.499, 0.499) + 0.5 + index) / float(CASCADES),
            vec2(xy.y, at.z) * 0.5 + 0.5));
    }
    float edgeFade = index == float(uLastCascade) ? linearStep(1.0, 0.85, length(at)) : 1.0;
    return mix(1.0, light / float(SHADOW_TAPS), edgeFade * uShadowStrength);
}
#else
float cascadeShadow(vec3 position, vec3 normal, float normalBias, float noise) { return 1.0; }
#endif

#ifdef CLOUDS
uniform sampler2D uCloudShadows;
uniform vec2 uCloudLayer;
uniform float uCloudBias; // positive where clouds cover more than half of the planet

// cloudShadow returns the share of sunlight that passes the clouds, at a camera-relative position. That of scattered
// clouds is thinner near the camera, so that the foreground keeps its form.
float cloudShadow(vec3 position, float height) {
    float light = textureLod(uCloudShadows, cloudShadowUV(uCamera + position), 0.0).r;
    light = mix(1.0, light, mix(0.4, 1.0, smoothRamp(0.1, 1.5, length(position) / uCloudLayer.y + 3.0 * max(uCloudBias, 0.0))));
    return mix(light, 1.0, saturate((height - uCloudLayer.x) / uCloudLayer.y));
}
#else
float cloudShadow(vec3 position, float height) { return 1.0; }
#endif

// sunVisibility returns the fraction of sunlight that reaches a camera-relative position, which a pixel shows.
float sunVisibility(vec3 position, float height, vec3 up, vec3 normal, float normalBias, vec2 pixel) {
    float unshaded = cascadeShadow(position, normal, normalBias, fract(gradientNoise(pixel) + uSampleOffset)) * cloudShadow(position, height);
#ifdef INSIDE_RING
    unshaded = mix(1.0, unshaded, linearStep(0.8, 0.93, dot(sunAt(up), uSun)));
#endif
    return smoothRamp(-0.04, 0.01, sunElevationAt(height, up)) * unshaded;
}
