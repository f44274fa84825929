// What the shading passes share: the light that is not the sun's, and the way from a surface to the screen.
#include "atmosphere.glsl"
#include "camera.glsl"
#include "classes.glsl"
#include "skyview.glsl"
#include "tone.glsl"
#include "underwater.glsl"

in vec2 vUV;
flat in vec3 vEyeSun, vEyeSky;

uniform float uExposure;
uniform float uWorkLight;  // 0 or 1
uniform vec3 uWaterTint;   // linear; the mean of the biomes'
uniform sampler2D uSkyView;
uniform float uSkyPresence; // a ring's or disc's sky fades as the camera leaves it

out vec4 fragment;

// ambientLight is the irradiance from the sky, and from the ground round about, on a surface that nothing hides.
vec3 ambientLight(Light light, vec3 up, vec3 normal) {
    float skyward = 0.5 + 0.5 * dot(normal, up);
    vec3 bounce = light.sun * saturate(dot(up, sunAt(up)) + 0.1) * vec3(0.2, 0.19, 0.14);
    return (mix(light.sky, vec3(luminance(light.sky)), 0.2) * SKY_GAIN + uNightLight) * mix(0.25, 1.0, skyward) + bounce * (1.1 - skyward);
}

// workLight is the irradiance of the lamp that follows the camera, which fades in where the sun has set.
float workLight(vec3 ray, vec3 up, vec3 normal) {
    vec3 lamp = normalize(up * 0.6 - ray * 0.6 - normalize(uRayAcross) * 0.55);
    return uWorkLight * ease(0.12, -0.08, dot(up, sunAt(up))) * (0.1 + 0.5 * saturate(dot(normal, lamp))) * (PI / uExposure);
}

#ifdef CLOUDS
uniform sampler2D uClouds, uCloudDistances;

// cloudVeil is the clouds that are nearer than a distance.
Veil cloudVeil(float distance) {
    vec4 cloud = textureLod(uClouds, vUV, 0.0);
    if (distance != FAR) {
        float mean = textureLod(uCloudDistances, vUV, 0.0).r / max(cloud.a, 1e-6);
        cloud *= saturate((distance - mean) / (0.1 * uScaleHeight) + 0.5);
    }
    return Veil(cloud.rgb, vec3(1.0 - cloud.a));
}
#else
Veil cloudVeil(float distance) { return NO_VEIL; }
#endif

Veil skyVeil(vec3 ray) {
    // Past the rim of a ring or disc there is sky below the horizon too: that above it, mirrored and dimmed.
    float below = uRim.xyz == vec3(0.0) ? 0.0 : max(uSkyChords.x - length(ray + uUp), 0.0);
    vec2 at = skyViewCoordinates(ray, uUp, uSun);
    at.y = max(at.y, sqrt(below * 0.7));
    vec4 sky = textureLod(uSkyView, at, 0.0);
    sky.rgb *= 1.0 - 0.5 * saturate(below);
    float presence = uSkyPresence * (uEyeAltitude > AIR_TOP ? ramp(1.0, 0.9, at.y) : 1.0);
    return Veil(sky.rgb * presence, vec3(mix(1.0, sky.a, presence)));
}

// submergedLight is the irradiance at the camera when it is under water.
vec3 submergedLight() {
    vec3 surface = vEyeSun * saturate(dot(uUp, uSun)) + vEyeSky * SKY_GAIN + uWorkLight * 0.3 / uExposure;
    return surface * exp(-extinction(uWaterTint) * min(0.15 * (uSeaLevel - heightAt(uEye)), 20.0));
}

Veil submergedVeil(vec3 ray, float distance) {
    float glow = 2.2 + 1.6 * dot(ray, uUp) + 6.0 * lobePhase(dot(ray, normalize(uSun + uUp)), 0.6);
    return waterVeil(uWaterTint, min(distance * 0.7, 1e4), submergedLight() * glow);
}

// show puts out a radiance. A world that lies behind the nearest stays linear, with alpha the share of space that shows.
void show(vec3 radiance, float clear) {
#ifdef BEHIND
    fragment = vec4(radiance, clear);
#else
    vec3 color = encodeSRGB(toneMap(max(radiance, 0.0) * uExposure));
    color += (fract(dither(gl_FragCoord.xy) + uSample) - 0.5) / 255.0;
    fragment = vec4(color, luminance(color));
#endif
}

// showSurface puts out the radiance of a surface, through whatever lies before it.
void showSurface(vec3 radiance, vec3 ray, float distance, Light light) {
#ifdef UNDERWATER
    show(through(submergedVeil(ray, distance), radiance), 0.0);
#else
    Veil air = aerialVeil(ray, distance, Light(vEyeSun, vEyeSky), light);
#ifdef INSIDE_RING
    // The arch stands behind the whole sky, as the moon does by day.
    Veil sky = skyVeil(normalize(ray + 0.3 * uUp));
    float behindSky = ease(0.0, 0.7, distance * -uCurvature) * (1.0 - uAloof);
    air = Veil(mix(air.radiance, sky.radiance * 0.8, behindSky), mix(air.clear, sky.clear * 0.85, behindSky));
#endif
    radiance = through(air, radiance);
#ifdef ABOVE_CLOUDS
    radiance = through(cloudVeil(distance), radiance);
#endif
    show(radiance, 0.0);
#endif
}
