// What the deferred lighting passes share: ambient light, compositing with atmosphere, clouds and water, and the
// output.
#include "atmosphere.glsl"
#include "camera.glsl"
#include "pixelclass.glsl"
#include "skyview.glsl"
#include "tonemap.glsl"
#include "underwater.glsl"

in vec2 vUV;
flat in vec3 vCameraSun, vCameraSky;

uniform float uExposure;
uniform float uWorkLight;   // 0 or 1
uniform vec3 uWaterTint;    // linear; the mean of the biomes'
uniform sampler2D uSkyView; // the lookup table of skyview.frag
uniform float uSkyOpacity;  // 0..1; the sky of a ring or disc fades as the camera leaves

out vec4 fragment;

// ambientLight returns the hemispherical irradiance on an unoccluded surface: sky light, plus sunlight bounced off the
// ground.
vec3 ambientLight(Light light, vec3 up, vec3 normal) {
    float skyward = 0.5 + 0.5 * dot(normal, up);
    vec3 bounce = light.sun * saturate(dot(up, sunAt(up)) + 0.1) * vec3(0.2, 0.19, 0.14);
    return (mix(light.sky, vec3(luminance(light.sky)), 0.2) * SKY_GAIN + uNightLight) * mix(0.25, 1.0, skyward)
        + bounce * (1.1 - skyward);
}

// workLight returns the irradiance of the editor's headlight, which fades in where the sun has set.
float workLight(vec3 ray, vec3 up, vec3 normal) {
    vec3 lamp = normalize(up * 0.6 - ray * 0.6 - normalize(uRayRight) * 0.55);
    return uWorkLight * smoothRamp(0.12, -0.08, dot(up, sunAt(up))) * (0.1 + 0.5 * saturate(dot(normal, lamp)))
        * (PI / uExposure);
}

#ifdef CLOUDS
uniform sampler2D uClouds, uCloudDistances;

// cloudScattering returns the clouds in front of a surface at distance metres.
Scattering cloudScattering(float distance) {
    vec4 cloud = textureLod(uClouds, vUV, 0.0);
    if (distance != NO_HIT) {
        float mean = textureLod(uCloudDistances, vUV, 0.0).r / max(cloud.a, 1e-6);
        cloud *= saturate((distance - mean) / (0.1 * uScaleHeight) + 0.8);
    }
    return Scattering(cloud.rgb, vec3(1.0 - cloud.a));
}
#else
Scattering cloudScattering(float distance) { return NO_SCATTERING; }
#endif

// skyScattering looks up the sky along a view ray.
Scattering skyScattering(vec3 ray) {
    // Past the rim of a ring or disc, the sky below the horizon is a dimmed mirror image of that above.
    float below = uRim.xyz == vec3(0.0) ? 0.0 : max(uSkyChords.x - length(ray + uUp), 0.0);
    vec2 at = skyViewUV(ray, uUp, uSun);
    at.y = max(at.y, sqrt(below * 0.7));
    vec4 sky = textureLod(uSkyView, at, 0.0);
    sky.rgb *= 1.0 - 0.5 * saturate(below);
    float visibleFraction = uSkyOpacity * (uCameraAltitude > ATMOSPHERE_TOP ? linearStep(1.0, 0.9, at.y) : 1.0);
    return Scattering(sky.rgb * visibleFraction, vec3(mix(1.0, sky.a, visibleFraction)));
}

// underwaterIrradiance is the irradiance at the camera when it is under water.
vec3 underwaterIrradiance() {
    vec3 surface = vCameraSun * saturate(dot(uUp, uSun)) + vCameraSky * SKY_GAIN + uWorkLight * 0.3 / uExposure;
    return surface * exp(-extinction(uWaterTint) * min(0.15 * (uSeaLevel - heightAt(uCamera)), 20.0));
}

Scattering underwaterScattering(vec3 ray, float distance) {
    float glow = 2.2 + 1.6 * dot(ray, uUp) + 6.0 * henyeyGreenstein(dot(ray, normalize(uSun + uUp)), 0.6);
    return waterScattering(uWaterTint, min(distance * 0.7, 1e4), underwaterIrradiance() * glow);
}

// writeColor outputs a radiance: tone-mapped, sRGB-encoded and dithered, with its luminance in alpha for FXAA. For a
// BACKGROUND world it stays linear, with the transmittance in alpha.
void writeColor(vec3 radiance, float transmittance) {
#ifdef BACKGROUND
    fragment = vec4(radiance, transmittance);
#else
    vec3 color = encodeSRGB(toneMap(max(radiance, 0.0) * uExposure));
    color += (fract(gradientNoise(gl_FragCoord.xy) + uSampleOffset) - 0.5) / 255.0;
    fragment = vec4(color, luminance(color));
#endif
}

// writeSurfaceColor outputs a surface's radiance as seen through the atmosphere and clouds, or through water.
void writeSurfaceColor(vec3 radiance, vec3 ray, float distance, Light light) {
#ifdef UNDERWATER
    writeColor(applyScattering(underwaterScattering(ray, distance), radiance), 0.0);
#else
    Scattering aerial = aerialPerspective(ray, distance, Light(vCameraSun, vCameraSky), light);
#ifdef INSIDE_RING
    // The far side of the ring is seen through the whole sky, like the moon by day.
    Scattering sky = skyScattering(normalize(ray + 0.3 * uUp));
    float behindSky = smoothRamp(0.0, 0.7, distance * -uCurvature) * (1.0 - uSpaceBlend);
    aerial = Scattering(mix(aerial.radiance, sky.radiance * 0.8, behindSky),
        mix(aerial.transmittance, sky.transmittance * 0.85, behindSky));
#endif
    radiance = applyScattering(aerial, radiance);
#ifdef ABOVE_CLOUDS
    radiance = applyScattering(cloudScattering(distance), radiance);
#endif
    writeColor(radiance, 0.0);
#endif
}
