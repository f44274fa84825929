// Cirrus: a thin sheet of ice cloud far above the cumulus, drawn out along the parallels as by a jet stream. It is too
// thin to cast a shadow or to show against the ground, so only the sky has it.
#include "atmosphere.glsl"
#include "camera.glsl"
#include "noise.glsl"

uniform vec2 uCirrus;      // its height in metres, and its strength, 0..1
uniform int uCirrusOctave; // that of its widest streaks
uniform vec3 uWind;        // as in weather.glsl

// cirrusDensity returns 0..1 at a point measured from the world's centre: fields of cloud, made of streaks and fibres.
float cirrusDensity(vec3 point, float footprint) {
    vec3 steps = skew(point) + uWind;
    vec4 field = simplex(ivec3(0), steps, uCirrusOctave + 3), bend = simplex(ivec3(0), steps, uCirrusOctave + 1);
    float size = octaveSize(float(uCirrusOctave)), amplitude = 1.0, sum = 0.0;
    point += (0.3 * field.xyz + 0.05 * bend.xyz) * size;
    for (int i = 0; i < 7; i++) {
        // The middle octaves are stretched most, and each is bent a little by the one before. The finest are tufts.
        float stretch = 1.0 + 0.24 * float((i + 1) * (6 - i));
        vec4 n = simplex(ivec3(0), skew(point * vec3(1.0 / stretch, 1.0, 1.0 / stretch)) + uWind, uCirrusOctave - i);
        sum += amplitude * n.w * linearStep(1.0, 3.0, size / footprint);
        point += n.xyz * (0.025 * size);
        size *= 0.5;
        amplitude *= 0.8;
    }
    return square(linearStep(-0.3, 1.7, sum + 1.9 * field.w + 0.9 * bend.w));
}

// cirrusScattering returns the effect of the sheet on a ray from below it.
Scattering cirrusScattering(vec3 ray) {
    float distance = intersectHeight(ray, uCirrus.x).y;
    if (uCirrus.y <= 0.0 || distance <= 0.0) return NO_SCATTERING;
    vec3 point = uCamera + ray * distance, up = upAt(point);
    float sine = max(dot(ray, up), 0.02);
    float depth = uCirrus.y * cirrusDensity(point + uAnchor, distance * uPixelAngle * inversesqrt(sine)) * inversesqrt(sine + 0.2);
    // The haze takes it over toward the horizon.
    float opacity = (1.0 - exp(-depth)) * smoothRamp(0.06, 0.2, sine);
    Light light = lightAt(uCirrus.x, up);
    vec3 radiance = light.sun * (0.25 + 0.3 * henyeyGreenstein(dot(ray, uSun), 0.65)) + (light.sky + 0.2 * uNightLight) * 0.5;
    return Scattering(radiance * opacity, vec3(1.0 - opacity));
}
