// What keeps the sun from a point: the horizon, ground, foliage and clouds.
#include "atmosphere.glsl"
#include "camera.glsl"
#include "sunplane.glsl"

#ifdef CASCADES
uniform sampler2DShadow uShadows;  // the cascades side by side, the finest first
uniform vec4 uCascades[3 * CASCADES]; // the rows of the matrix into each one's cube
uniform float uShadowTexel;           // in the units of the cube
uniform float uShadowStrength;

mat3x4 cascadeRows(int i) { return mat3x4(uCascades[3 * i], uCascades[3 * i + 1], uCascades[3 * i + 2]); }

// castLight is the share of the sun that the ground and foliage leave. Slack is how far the casters' meshes may be off.
float castLight(vec3 position, vec3 normal, float slack) {
    float noise = fract(dither(gl_FragCoord.xy) + uSample), index = 0.0;
    vec3 at = vec3(0.0);
    for (int i = CASCADES - 1; i >= 0; i--) {
        float texel = uShadowTexel / length(uCascades[3 * i].xyz);
        vec3 here = vec4(position + normal * (slack + 1.5 * texel) + uSun * texel, 1.0) * cascadeRows(i);
        if (i == CASCADES - 1 || length(here) < 0.97 - 0.06 * noise) {
            at = here;
            index = float(i);
        }
    }
    float light = 0.0;
    for (int i = 0; i < SHADOW_TAPS; i++) {
        float turn = 2.39996 * float(i) + 2.0 * PI * noise;
        vec2 xy = SHADOW_TAPS == 1 ? at.xy : at.xy + vec2(cos(turn), sin(turn)) * (1.4 * uShadowTexel * sqrt((float(i) + 0.5) / float(SHADOW_TAPS)));
        light += texture(uShadows, vec3((clamp(xy.x * 0.5, -0.499, 0.499) + 0.5 + index) / float(CASCADES), vec2(xy.y, at.z) * 0.5 + 0.5));
    }
    float reach = index == float(CASCADES - 1) ? ramp(1.0, 0.85, length(at)) : 1.0;
    return mix(1.0, light / float(SHADOW_TAPS), reach * uShadowStrength);
}
#else
float castLight(vec3 position, vec3 normal, float slack) { return 1.0; }
#endif

#ifdef CLOUDS
uniform sampler2D uCloudShadows;
uniform vec2 uCloudLayer;

float cloudLight(vec3 point, float height) {
    float light = textureLod(uCloudShadows, cloudShadowCoordinates(point), 0.0).r;
    return mix(light, 1.0, saturate((height - uCloudLayer.x) / uCloudLayer.y));
}
#else
float cloudLight(vec3 point, float height) { return 1.0; }
#endif

// sunShare is the share of the sun that reaches a position, which is measured from the camera.
float sunShare(vec3 position, float height, vec3 up, vec3 normal, float slack) {
    vec3 point = uEye + position;
    float unshaded = castLight(position, normal, slack) * cloudLight(point, height);
#ifdef INSIDE_RING
    unshaded = mix(1.0, unshaded, ramp(0.8, 0.93, dot(sunAt(up), uSun)));
#endif
    return ease(-0.04, 0.01, clearanceAt(height, up)) * unshaded;
}
