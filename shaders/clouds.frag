// Ray-marches volumetric clouds at reduced resolution. It ignores the ground and outputs the clouds' mean distance,
// which the lighting passes compare with each full-resolution pixel.
#include "cloudspan.glsl"

in vec2 vUV;

uniform int uSteps, uNoiseOctaves;
uniform float uDownsample; // screen pixels across one pixel of this target

layout(location = 0) out vec4 outCloud;    // premultiplied radiance, and opacity
layout(location = 1) out vec4 outDistance; // metres, premultiplied by opacity

// depthTowardSun estimates the cloud between a position and the sun from three samples, in layer thicknesses of dense
// cloud.
float depthTowardSun(vec3 position, vec3 up, vec4 weatherHere, float footprint) {
    float sum = 0.0;
    for (int i = 1; i <= 3; i++) {
        vec3 there = position + sunAt(up) * (0.11 * float(i * i) * uCloudLayer.y);
        float fraction = (heightAt(uCamera + there) - uCloudLayer.x) / uCloudLayer.y;
        sum += linearStep(-0.12, 0.25, cloudField(there, fraction, up, weatherHere, footprint, 2).w) * 0.22 * float(i);
    }
    return sum;
}

// CloudSample is the result for one ray: premultiplied radiance, opacity, and mean distance in metres.
struct CloudSample {
    vec3 radiance;
    float opacity, distance;
};

// MarchSums holds sums along a ray, each sample weighted by its contribution to the opacity.
struct MarchSums {
    float opacity, distance;
    float direct, scattered, sky; // cumulus shading: direct sun, multiple scattering and sky light
    float relief;                 // sheet shading: sun on the top surface
};

// march integrates the cloud field front to back over span (metres along the ray), with Beer-Lambert extinction.
MarchSums march(vec3 ray, vec2 span, vec4 firstWeather, vec4 lastWeather, float footprint) {
    float thickness = uCloudLayer.y, width = octaveSize(float(uCloudOctaves.x));
    float spanFraction = uCurvature < 0.0 ? 1.0 : mix(0.6, 1.0, uWispiness); // of the span, covered by uSteps shortest steps
    float shortest = max(thickness * mix(1.3, 1.0, uWispiness), (span.y - span.x) * spanFraction) / float(uSteps);
    float resolved = mix(0.35, 1.0, octaveFade(uCloudOctaves.x - 2, footprint)); // sub-pixel clouds become a thin haze
    MarchSums sum = MarchSums(0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
    float before = uWispiness - 1.0, stride = shortest;
    float t = span.x + shortest * mix(fract(gradientNoise(gl_FragCoord.xy) * 0.3 + uSampleOffset), 0.3, uWispiness);
    for (int i = 0; i < uSteps && t < span.y && sum.opacity < 0.98; i++) {
        vec3 position = ray * t, up = upAt(uCamera + position), sunward = sunAt(up);
        float fraction = mix((heightAt(uCamera + position) - uCloudLayer.x) / thickness, 0.13, uWispiness * uWispiness);
        vec4 field = cloudField(position, fraction, up,
            mix(firstWeather, lastWeather, linearStep(span.x, span.y + 1e-3, t)), footprint, uNoiseOctaves);
        field.w -= smoothRamp(1.5 * thickness, 0.3 * thickness, t); // clears the clouds near the camera

        // The field is interpolated linearly between samples, which hides banding.
        float inside = max(field.w, 0.0) + max(before, 0.0);
        float density = mix(30.0 * min(inside, 0.3), inside * (1.2 + 2.6 * inside) * resolved, uWispiness);
        float depth = density * inside / (abs(field.w) + abs(before) + 1e-6) * stride / thickness;
        float weight = (1.0 - sum.opacity) * (1.0 - exp(-depth));
        float shade = max(0.5 * max(field.w, 0.0) * (1.0 - uWispiness) + 0.13 * dot(field.xyz, sunward) + 0.12, 0.0)
            + 0.6 * saturate(0.42 - fraction) * saturate(dot(up, sunward) + 0.1);
        vec3 top = normalize(up - 0.26 * (field.xyz - up * dot(field.xyz, up)));
        sum.opacity += weight;
        sum.distance += weight * t;
        sum.direct += weight * exp(-9.0 * shade);
        sum.scattered += weight * exp(-2.2 * shade);
        sum.sky += weight * mix(0.55, 1.0, saturate(fraction * 2.0));
        sum.relief += weight * (0.1 + square(linearStep(-0.3, 1.0, dot(top, sunward))));

        before = field.w;
        stride = max(shortest, -field.w * 0.3 * min(width, thickness));
        t += stride;
    }
    return sum;
}

// shadeClouds marches a span of a ray, lights the result and applies aerial perspective.
CloudSample shadeClouds(vec3 ray, vec2 span) {
    float footprint = max(span.x, uCloudLayer.y) * uPixelAngle * uDownsample;
    vec4 first = weather(ray * span.x, footprint), last = weather(ray * span.y, footprint);
#ifdef INSIDE_RING
    // Thin the clouds whose base is seen edge-on, which would draw a line across the far side of the ring.
    vec2 base = intersectHeight(ray, uCloudLayer.x);
    float thinning = 0.6 * smoothRamp(0.7, 0.15, (base.x - base.y) * -uCurvature) * (1.0 - uSpaceBlend);
    first.w -= thinning;
    last.w -= thinning;
#endif
    MarchSums sum = march(ray, span, first, last, footprint);
    float distance = sum.opacity > 1e-4 ? sum.distance / sum.opacity : span.x;
    vec3 point = uCamera + ray * distance, up = upAt(point);
    // At dusk, use the light of a lower altitude. Otherwise a small world's clouds stay white long after sunset.
    Light light = lightAt(mix(heightAt(point), uAtmosphereBase,
        0.6 * (1.0 - uSpaceBlend) * smoothRamp(0.3, 0.05, uCameraSunElevation)), up);
    float above = depthTowardSun(ray * distance, up, mix(first, last, linearStep(span.x, span.y + 1e-3, distance)), footprint);
    // Against a low sun, only the thin edges of a cumulus transmit light.
    float backlit = smoothRamp(0.5, 0.95, dot(ray, uSun)) * smoothRamp(0.4, 0.1, uCameraSunElevation);
    float cumulus = sum.direct * (0.26 + 0.55 * henyeyGreenstein(dot(ray, uSun), 0.6)) * exp(-4.0 * above)
        + (sum.scattered * 0.27 * exp(-1.5 * above) + 0.045 * sum.opacity) * (1.0 - 0.55 * backlit);
    float sheet = 0.44 * sum.relief * linearStep(-0.2, 0.25, dot(up, sunAt(up)));
    vec3 radiance = light.sun * mix(cumulus, sheet, uWispiness)
        + (mix(light.sky, vec3(luminance(light.sky)), 0.3) + 0.2 * uNightLight) * (sum.sky * 0.55);
    Scattering aerial = aerialPerspective(ray, distance, referenceLight(uCameraAltitude, uCameraSunElevation), light);
    // Distant clouds fade into the sky, and from space into the limb.
    float visibleFraction = mix(smoothRamp(0.0, 0.35, aerial.transmittance.g),
        smoothRamp(0.08, 0.36, abs(dot(ray, up))), uSpaceBlend) / 0.98;
    return CloudSample((aerial.radiance * sum.opacity + aerial.transmittance * radiance) * visibleFraction,
        min(sum.opacity, 0.98) * visibleFraction, distance);
}

void main() {
    vec3 ray = viewRay(vUV);
    CloudSample near = shadeClouds(ray, cloudSpan(ray));
    outCloud = vec4(near.radiance, near.opacity);
    outDistance = vec4(near.opacity * near.distance);
#ifdef INSIDE_RING
    CloudSample far = shadeClouds(ray, farSideSpan(ray));
    float farWeight = (1.0 - near.opacity) * mix(0.7, 1.0, uSpaceBlend);
    outCloud += vec4(far.radiance, far.opacity) * farWeight;
    outDistance += far.opacity * far.distance * farWeight;
#endif
}
