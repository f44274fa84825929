// Screen-space reflections (SSR) for water.
#include "camera.glsl"
#include "gbufferread.glsl"
#include "tonemap.glsl"

#if SSR_STEPS > 0
uniform sampler2D uSceneColor; // the tone-mapped image before the water pass, all zero where water will be

float distanceAt(vec2 uv) {
    return unpackSurface(texelFetch(uGBufferSurface,
        ivec2(clamp(uv, 0.0, 0.9999) * vec2(textureSize(uGBufferSurface, 0))), 0)).distance;
}

// screenSpaceReflection marches the G-buffer from a position, in exponentially growing steps and then by bisection. It
// returns the reflected radiance times the exposure (rgb), and a confidence in 0..1 (a).
vec4 screenSpaceReflection(vec3 position, vec3 direction) {
    const int BISECTIONS = 4;
    float growth = pow(3e4, 1.0 / float(SSR_STEPS));
    float lastMiss = 0.0, firstHit = NO_HIT;
    float along = 0.02 * length(position) * pow(growth, fract(gradientNoise(gl_FragCoord.xy) + uSampleOffset));
    for (int i = 0; i < SSR_STEPS + BISECTIONS; i++) {
        vec3 point = position + direction * along;
        float beyond = length(point) - distanceAt(screenUV(point));
        // Thickness test: a surface far in front of the point is not a hit.
        if (beyond > 0.0 && beyond < 1.5 * along) firstHit = along; else lastMiss = along;
        along = firstHit < NO_HIT ? 0.5 * (lastMiss + firstHit) : along * growth;
    }
    vec2 uv = screenUV(firstHit < NO_HIT ? position + direction * firstHit : direction), margin = 0.5 - abs(uv - 0.5);
    float confidence = linearStep(-0.06, 0.0, margin.x) * linearStep(0.0, 0.08, margin.y)
        * float(firstHit < NO_HIT || distanceAt(uv) == NO_HIT);
    vec4 color = textureLod(uSceneColor, uv, 0.0);
    return vec4(inverseToneMap(color.rgb), confidence * float(color != vec4(0.0)));
}
#else
vec4 screenSpaceReflection(vec3 position, vec3 direction) { return vec4(0.0); }
#endif
