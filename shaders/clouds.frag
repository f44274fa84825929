// Marches through the clouds, at a share of the picture's resolution. It ignores the ground, and tells how far the
// clouds are, so that a mountain hides them to the pixel.
#include "cloudspan.glsl"

in vec2 vUV;

uniform int uSteps, uDetail;
uniform float uCoarseness; // pixels of the picture across one of these

layout(location = 0) out vec4 outCloud; // radiance, and opacity
layout(location = 1) out vec4 outDistance; // times the opacity

// cloudAbove is how much cloud lies between a position and the sun, in thicknesses of dense cloud.
float cloudAbove(vec3 position, vec3 up, vec4 weatherHere, float footprint) {
    float sum = 0.0;
    for (int i = 1; i <= 3; i++) {
        vec3 there = position + sunAt(up) * (0.11 * float(i * i) * uCloudLayer.y);
        float share = (heightAt(uEye + there) - uCloudLayer.x) / uCloudLayer.y;
        sum += ramp(-0.12, 0.25, cloudField(there, share, up, weatherHere, footprint, 2).w) * 0.22 * float(i);
    }
    return sum;
}

void main() {
    vec3 ray = viewRay(vUV);
    vec2 span = cloudSpan(ray);
    float thickness = uCloudLayer.y, width = octaveSize(float(uCloudOctaves.x));
    float footprint = max(span.x, thickness) * uPixelAngle * uCoarseness;
    vec4 first = weather(ray * span.x, footprint), last = weather(ray * span.y, footprint);
    float shortest = max(thickness * mix(1.3, 1.0, uWispy), (span.y - span.x) * mix(0.6, 1.0, uWispy)) / float(uSteps);
    float cosine = dot(ray, uSun);

    // Sums of direct light, light scattered within the cloud, skylight and distance.
    vec4 sums = vec4(0.0);
    float clear = 1.0, before = uWispy - 1.0, stride = shortest;
    float t = span.x + shortest * mix(fract(dither(gl_FragCoord.xy) * 0.3 + uSample), 0.3, uWispy);
    for (int i = 0; i < uSteps && t < span.y && clear > 0.02; i++) {
        vec3 position = ray * t, up = upAt(uEye + position);
        float share = mix((heightAt(uEye + position) - uCloudLayer.x) / thickness, 0.13, uWispy * uWispy);
        vec4 field = cloudField(position, share, up, mix(first, last, ramp(span.x, span.y + 1e-3, t)), footprint, uDetail);
        field.w -= ease(1.5 * thickness, 0.3 * thickness, t); // they part round the camera

        // The field is taken to run straight between samples, which hides the steps.
        float inside = max(field.w, 0.0) + max(before, 0.0);
        float density = mix(30.0 * min(inside, 0.3), 0.95 * inside, uWispy);
        float depth = density * inside / (abs(field.w) + abs(before) + 1e-6) * stride / thickness;
        float weight = clear * (1.0 - exp(-depth));
        float shade = max(0.5 * max(field.w, 0.0) * (1.0 - uWispy) + 0.13 * dot(field.xyz, sunAt(up)) + 0.12, 0.0) + 0.6 * saturate(0.42 - share) * saturate(dot(up, sunAt(up)) + 0.1);
        sums += weight * vec4(exp(-9.0 * shade), exp(-2.2 * shade), mix(0.55, 1.0, saturate(share * 2.0)), t);
        clear -= weight;

        before = field.w;
        stride = max(shortest, -field.w * 0.3 * min(width, thickness));
        t += stride;
    }
    float opacity = 1.0 - clear, distance = opacity > 1e-4 ? sums.w / opacity : span.x;
    vec3 point = uEye + ray * distance;
    Light light = lightAt(heightAt(point), upAt(point));
    vec3 up = upAt(point);
    float above = cloudAbove(ray * distance, up, mix(first, last, ramp(span.x, span.y + 1e-3, distance)), footprint);
    float heaps = sums.x * (0.26 + 0.55 * lobePhase(cosine, 0.6)) * exp(-4.0 * above) + sums.y * 0.27 * exp(-1.5 * above) + 0.045 * opacity;
    float sheet = (0.27 * opacity + 0.12 * sums.x + 0.25 * sums.y) * ramp(-0.25, 0.7, dot(up, sunAt(up)));
    vec3 radiance = light.sun * mix(heaps, sheet, uWispy) + (mix(light.sky, vec3(luminance(light.sky)), 0.3) + 0.2 * uNightLight) * (sums.z * 0.55);
    Veil air = aerialVeil(ray, distance, referenceLight(uEyeAltitude, uEyeClearance), light);
    // The farthest melt into the sky behind them.
    float presence = mix(ease(0.0, 0.35, air.clear.g), 1.0, uAloof) / 0.98;
    outCloud = vec4(air.radiance * opacity + air.clear * radiance, min(opacity, 0.98)) * presence;
    outDistance = vec4(outCloud.a * distance);
}
