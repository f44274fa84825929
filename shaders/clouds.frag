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

// Sighting is what a ray meets of the clouds.
struct Sighting {
    vec3 radiance;
    float opacity, distance;
};

// Gathered is sums along a ray, each weighted by how much of the cloud there shows.
struct Gathered {
    float opacity, distance;
    float direct, scattered, sky; // shares of light in heaps
    float relief;                 // the share of the sun on the top of a sheet
};

Gathered march(vec3 ray, vec2 span, vec4 firstWeather, vec4 lastWeather, float footprint) {
    float thickness = uCloudLayer.y, width = octaveSize(float(uCloudOctaves.x));
    float reach = uCurvature < 0.0 ? 1.0 : mix(0.6, 1.0, uWispy); // the share of the span that the shortest steps cover
    float shortest = max(thickness * mix(1.3, 1.0, uWispy), (span.y - span.x) * reach) / float(uSteps);
    float solid = mix(0.35, 1.0, seen(uCloudOctaves.x - 2, footprint)); // clouds too small to see blur into a veil
    Gathered sum = Gathered(0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
    float before = uWispy - 1.0, stride = shortest;
    float t = span.x + shortest * mix(fract(dither(gl_FragCoord.xy) * 0.3 + uSample), 0.3, uWispy);
    for (int i = 0; i < uSteps && t < span.y && sum.opacity < 0.98; i++) {
        vec3 position = ray * t, up = upAt(uEye + position), sunward = sunAt(up);
        float share = mix((heightAt(uEye + position) - uCloudLayer.x) / thickness, 0.13, uWispy * uWispy);
        vec4 field = cloudField(position, share, up, mix(firstWeather, lastWeather, ramp(span.x, span.y + 1e-3, t)), footprint, uDetail);
        field.w -= ease(1.5 * thickness, 0.3 * thickness, t); // they part round the camera

        // The field is taken to run straight between samples, which hides the steps.
        float inside = max(field.w, 0.0) + max(before, 0.0);
        float density = mix(30.0 * min(inside, 0.3), inside * (1.2 + 2.6 * inside) * solid, uWispy);
        float depth = density * inside / (abs(field.w) + abs(before) + 1e-6) * stride / thickness;
        float weight = (1.0 - sum.opacity) * (1.0 - exp(-depth));
        float shade = max(0.5 * max(field.w, 0.0) * (1.0 - uWispy) + 0.13 * dot(field.xyz, sunward) + 0.12, 0.0)
            + 0.6 * saturate(0.42 - share) * saturate(dot(up, sunward) + 0.1);
        vec3 top = normalize(up - 0.26 * (field.xyz - up * dot(field.xyz, up)));
        sum.opacity += weight;
        sum.distance += weight * t;
        sum.direct += weight * exp(-9.0 * shade);
        sum.scattered += weight * exp(-2.2 * shade);
        sum.sky += weight * mix(0.55, 1.0, saturate(share * 2.0));
        sum.relief += weight * (0.1 + square(ramp(-0.3, 1.0, dot(top, sunward))));

        before = field.w;
        stride = max(shortest, -field.w * 0.3 * min(width, thickness));
        t += stride;
    }
    return sum;
}

Sighting sight(vec3 ray, vec2 span) {
    float footprint = max(span.x, uCloudLayer.y) * uPixelAngle * uCoarseness;
    vec4 first = weather(ray * span.x, footprint), last = weather(ray * span.y, footprint);
#ifdef INSIDE_RING
    // Their bases, seen edge on, would rule a line across the arch.
    vec2 base = crossings(ray, uCloudLayer.x);
    float thinning = 0.6 * ease(0.7, 0.15, (base.x - base.y) * -uCurvature) * (1.0 - uAloof);
    first.w -= thinning;
    last.w -= thinning;
#endif
    Gathered sum = march(ray, span, first, last, footprint);
    float distance = sum.opacity > 1e-4 ? sum.distance / sum.opacity : span.x;
    vec3 point = uEye + ray * distance, up = upAt(point);
    // Their height would keep a small world's clouds white long after sunset, so they get the colour of lower air.
    Light light = lightAt(mix(heightAt(point), uAirBase, 0.6 * (1.0 - uAloof) * ease(0.3, 0.05, uEyeClearance)), up);
    float above = cloudAbove(ray * distance, up, mix(first, last, ramp(span.x, span.y + 1e-3, distance)), footprint);
    // Against a low sun, only the thin edges of a heap let its light through.
    float backlit = ease(0.5, 0.95, dot(ray, uSun)) * ease(0.4, 0.1, uEyeClearance);
    float heaps = sum.direct * (0.26 + 0.55 * lobePhase(dot(ray, uSun), 0.6)) * exp(-4.0 * above)
        + (sum.scattered * 0.27 * exp(-1.5 * above) + 0.045 * sum.opacity) * (1.0 - 0.55 * backlit);
    float sheet = 0.44 * sum.relief * ramp(-0.2, 0.25, dot(up, sunAt(up)));
    vec3 radiance = light.sun * mix(heaps, sheet, uWispy) + (mix(light.sky, vec3(luminance(light.sky)), 0.3) + 0.2 * uNightLight) * (sum.sky * 0.55);
    Veil air = aerialVeil(ray, distance, referenceLight(uEyeAltitude, uEyeClearance), light);
    // The farthest melt into the sky behind them, and from space into the limb.
    float presence = mix(ease(0.0, 0.35, air.clear.g), ease(0.08, 0.36, abs(dot(ray, up))), uAloof) / 0.98;
    return Sighting((air.radiance * sum.opacity + air.clear * radiance) * presence, min(sum.opacity, 0.98) * presence, distance);
}

void main() {
    vec3 ray = viewRay(vUV);
    Sighting near = sight(ray, cloudSpan(ray));
    outCloud = vec4(near.radiance, near.opacity);
    outDistance = vec4(near.opacity * near.distance);
#ifdef INSIDE_RING
    Sighting far = sight(ray, archSpan(ray));
    float shows = (1.0 - near.opacity) * mix(0.7, 1.0, uAloof);
    outCloud += vec4(far.radiance, far.opacity) * shows;
    outDistance += far.opacity * far.distance * shows;
#endif
}
