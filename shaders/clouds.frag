// Renders clouds at reduced resolution: ray-marched from within the atmosphere, and as a lit sheet from space. It also
// outputs their mean distance, which the lighting passes compare with each full-resolution pixel.
#include "cloudspan.glsl"
#include "gbufferread.glsl"

in vec2 vUV;

uniform int uSteps;      // that cross the layer; 0 from space
uniform int uFineSteps;  // that may be added just inside clouds
uniform int uNoiseOctaves;
uniform float uDownsample; // screen pixels across one pixel of this target

layout(location = 0) out vec4 outCloud;    // premultiplied radiance, and opacity
layout(location = 1) out vec4 outDistance; // metres, premultiplied by opacity

float footprintAt(float distance) { return max(distance, uCloudLayer.y) * uPixelAngle * uDownsample; }

// farthestSurface returns the distance past which no screen pixel that this one is blended into can show a cloud.
float farthestSurface() {
    vec2 size = vec2(textureSize(uGBufferSurface, 0));
    float farthest = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 pixel = clamp(vUV * size + (vec2(i & 1, i >> 1) - 0.5) * (1.6 * uDownsample), vec2(0.0), size - 1.0);
        farthest = max(farthest, unpackSurface(texelFetch(uGBufferSurface, ivec2(pixel), 0)).distance);
    }
    return farthest;
}

// depthTowardSun estimates the cloud between a position and the sun from three samples, in layer thicknesses of dense
// cloud.
float depthTowardSun(vec3 position, vec3 up, Weather weather, float footprint) {
    float sum = 0.0;
    for (int i = 1; i <= (uSteps > 0 ? 3 : 1); i++) {
        vec3 there = position + sunAt(up) * (0.11 * float(i * i) * uCloudLayer.y);
        float fraction = (heightAt(uCamera + there) - uCloudLayer.x) / uCloudLayer.y;
        sum += linearStep(-0.12, 0.25, cloudField(there, fraction, up, weather, footprint, 2).w) * 0.22 * float(i);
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
    float direct, scattered, sky; // direct sun, multiple scattering and sky light
};

// march integrates the cloud field front to back over span (metres along the ray) as far as end, with Beer-Lambert
// extinction. Its steps grow with the distance. One that lands in a cloud is taken again in quarters, since the light
// comes from a skin much thinner than a step.
MarchSums march(vec3 ray, vec2 span, float end, Weather first, Weather last) {
    float thickness = uCloudLayer.y, width = octaveSize(float(uCloudOctaves.x)), count = float(max(uSteps, 1));
    float lead = 2.0 * thickness, shortest = 1.3 * thickness / count;
    float growth = log((span.y + lead) / (span.x + lead)) / count * (uFineSteps > 0 ? 1.0 : 0.8);
    MarchSums sum = MarchSums(0.0, 0.0, 0.0, 0.0, 0.0);
    float before = -1.0, stride = max(shortest, growth * (span.x + lead)), fineUntil = 0.0;
    float t = span.x + stride * fract(gradientNoise(gl_FragCoord.xy) * 0.25 + uSampleOffset);
    int spare = uFineSteps;
    for (int i = 0; i < uSteps + uFineSteps && t < min(span.y, end + stride) && sum.opacity < 0.98; i++) {
        vec3 position = ray * t, up = upAt(uCamera + position), sunward = sunAt(up);
        float fraction = (heightAt(uCamera + position) - uCloudLayer.x) / thickness;
        float vigour;
        vec4 field = cloudField(position, fraction, up, mixWeather(first, last, linearStep(span.x, span.y + 1e-3, t)),
            footprintAt(t), uNoiseOctaves, vigour);
        field.w -= smoothRamp(1.5 * thickness, 0.3 * thickness, t); // clears the clouds near the camera

        float coarse = max(shortest, growth * (t + lead));
        // The longer the step, the more the field may rise within it.
        bool isNear = field.w > -min(0.02 + 0.35 * coarse / thickness, 0.2);
        if (isNear && t > fineUntil && spare > 0) {
            fineUntil = t + coarse;
            t = max(t - 0.75 * min(stride, coarse), span.x);
            stride = 0.25 * coarse;
            spare--;
            continue;
        }
        // The field is interpolated linearly between samples, which hides banding.
        float inside = max(field.w, 0.0) + max(before, 0.0);
        float density = mix(14.0, 120.0, smoothRamp(0.0, 0.3, vigour)); // towers have hard edges, and small clouds are shreds
        float depth = density * min(inside, 0.25) * inside / (abs(field.w) + abs(before) + 1e-6) * stride / thickness;
        float weight = (1.0 - sum.opacity) * (1.0 - exp(-depth * linearStep(stride, 0.0, t - end)));
        float shade = 0.5 * max(field.w, 0.0) + 0.8 * square(0.5 + 0.5 * dot(normalize(field.xyz + 1e-6), sunward))
            + 0.8 * saturate(0.42 - fraction) * saturate(dot(up, sunward) + 0.1);
        sum.opacity += weight;
        sum.distance += weight * min(t, end);
        sum.direct += weight * exp(-9.0 * shade);
        sum.scattered += weight * exp(-3.0 * shade);
        sum.sky += weight * mix(0.55, 1.0, saturate(fraction * 2.0));

        before = field.w;
        bool isFine = spare > 0 && (t < fineUntil || isNear);
        stride = isFine ? 0.25 * coarse : max(coarse, -field.w * 0.3 * min(width, thickness));
        fineUntil = isFine ? max(fineUntil, t + 1.01 * stride) : 0.0;
        spare -= int(isFine);
        t += stride;
    }
    return sum;
}

// sheet returns the opacity (x) of the layer as one surface, and the sunlight that its bumpy top reflects (y).
vec2 sheet(vec3 position, Weather weather) {
    vec3 up = upAt(uCamera + position), sunward = sunAt(up);
    float footprint = footprintAt(length(position));
    vec4 field = cloudField(position, SHEET_FRACTION, up, weather, footprint, uNoiseOctaves);
    float opacity = sheetOpacity(field.w, weather, footprint);
    // Thick cloud hides its single cumulus, and shows the broader swell of its top.
    vec3 slope = mix(0.3, 0.12, saturate(3.0 * weather.offset)) * field.xyz + 0.3 * weather.slope;
    vec3 top = normalize(up - slope + up * dot(slope, up));
    float albedo = mix(0.3, 0.52, smoothRamp(0.0, 0.7, field.w)) * (0.12 + linearStep(-0.2, 1.0, dot(top, sunward)));
    // A thin veil joins the clouds of a weather system, so that it reads as one shape.
    float veil = uCyclones ? 0.4 * square(smoothRamp(-0.25, 0.35, weather.offset + 0.15 * (field.w - weather.offset))) : 0.0;
    vec2 layers = opacity * vec2(1.0, albedo) * (1.0 - veil) + veil * vec2(1.0, 0.4 * linearStep(-0.3, 1.0, dot(up, sunward)));
    return layers * vec2(1.0, linearStep(-0.2, 0.25, dot(up, sunward)));
}

// shadeClouds finds the clouds in a span of a ray that ends at some distance, lights them and applies aerial perspective.
CloudSample shadeClouds(vec3 ray, vec2 span, float end) {
    // The sheet lies near the base, which a ray from above meets last.
    float sheetDistance = mix(span.y, span.x, uSteps > 0 ? SHEET_FRACTION : 0.3);
    float from = uSteps > 0 ? span.x : sheetDistance;
    Weather first = weatherAt(ray * from, footprintAt(from)), last = first;
    if (uSteps > 0) last = weatherAt(ray * span.y, footprintAt(span.y));
#ifdef INSIDE_RING
    // Thin the clouds whose base is seen edge-on, which would draw a line across the far side of the ring.
    vec2 base = intersectHeight(ray, uCloudLayer.x);
    float thinning = 0.6 * smoothRamp(0.7, 0.15, (base.x - base.y) * -uCurvature) * (1.0 - uSpaceBlend);
    first.offset -= thinning;
    last.offset -= thinning;
#endif
    MarchSums sum = march(ray, span, end, first, last);
    vec2 flatLayer = vec2(0.0);
    if (uSheetBlend > 0.0 && span.y > span.x) flatLayer = sheet(ray * sheetDistance, mixWeather(last, first, SHEET_FRACTION));
    float opacity = mix(sum.opacity, flatLayer.x, uSheetBlend);
    float distance = opacity > 1e-4 ? mix(sum.distance, flatLayer.x * sheetDistance, uSheetBlend) / opacity : span.x;
    vec3 point = uCamera + ray * distance, up = upAt(point);
    // At dusk, use the light of a lower altitude. Otherwise a small world's clouds stay white long after sunset.
    Light light = lightAt(mix(heightAt(point), uAtmosphereBase,
        0.6 * (1.0 - uSpaceBlend) * smoothRamp(0.3, 0.05, uCameraSunElevation)), up);
    // From space the sunlight on clouds sets the white balance, except near the terminator.
    light.sun = mix(light.sun, vec3(luminance(light.sun)), 0.8 * uSheetBlend * smoothRamp(0.1, 0.4, dot(up, sunAt(up))));
    float above = depthTowardSun(ray * distance, up, mixWeather(first, last, linearStep(span.x, span.y + 1e-3, distance)),
        footprintAt(distance));
    // Against a low sun, only the thin edges of a cumulus transmit light.
    float backlit = smoothRamp(0.5, 0.95, dot(ray, uSun)) * smoothRamp(0.4, 0.1, uCameraSunElevation);
    float cumulus = sum.direct * (0.5 + 0.55 * henyeyGreenstein(dot(ray, uSun), 0.6)) * exp(-7.0 * above)
        + (sum.scattered * 0.26 * exp(-3.0 * above) + 0.016 * sum.opacity) * (1.0 - 0.55 * backlit);
    // Light that is scattered many times in a cloud is whiter than the sun's, which the sky's blue makes up for.
    light.sun = mix(light.sun, vec3(luminance(light.sun)), 0.35 * smoothRamp(0.2, 0.5, uCameraSunElevation));
    vec3 radiance = light.sun * mix(cumulus, flatLayer.y, uSheetBlend)
        + (mix(light.sky, vec3(luminance(light.sky)), 0.15) + 0.2 * uNightLight) * (0.62 * mix(sum.sky, 0.7 * flatLayer.x, uSheetBlend));
    Scattering aerial = aerialPerspective(ray, distance, referenceLight(uCameraAltitude, uCameraSunElevation), light);
    // Distant clouds fade into the sky, and from space into the limb.
    float limb = max(horizonDip(abs(uCurvature) * (uCloudLayer.x + uCloudLayer.y - uAtmosphereBase)), 0.03);
    float visibleFraction = mix(smoothRamp(0.0, 0.35, aerial.transmittance.g),
        smoothRamp(0.3, 1.3, abs(dot(ray, up)) / limb), uSpaceBlend) / 0.98;
    return CloudSample((aerial.radiance * opacity + aerial.transmittance * radiance) * visibleFraction,
        min(opacity, 0.98) * visibleFraction, distance);
}

void main() {
    vec3 ray = viewRay(vUV);
    CloudSample near = shadeClouds(ray, cloudSpan(ray), farthestSurface());
    outCloud = vec4(near.radiance, near.opacity);
    outDistance = vec4(near.opacity * near.distance);
#ifdef INSIDE_RING
    CloudSample far = shadeClouds(ray, farSideSpan(ray), NO_HIT);
    float farWeight = (1.0 - near.opacity) * mix(0.7, 1.0, uSpaceBlend);
    outCloud += vec4(far.radiance, far.opacity) * farWeight;
    outDistance += far.opacity * far.distance * farWeight;
#endif
}
