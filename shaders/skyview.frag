// Renders the sky-view lookup table (see skyview.glsl): radiance in rgb, and transmittance in alpha. Every world is
// treated as a sphere here.
#include "atmosphere.glsl"
#include "skyview.glsl"

in vec2 vUV;

uniform int uSteps;

out vec4 fragment;

// horizonGain scales the air mass of a ray near a small world's horizon up to what it would be on the reference planet.
float horizonGain(vec3 ray) {
    float above = square(max(dot(ray, uUp) + horizonDip(uCameraAltitude * uScaleHeight * uCurvature), 0.0));
    float level = 2.0 / PI * uScaleHeight * uCurvature;
    return sqrt((above + level) / (above + level * uSunElevationScale * uSunElevationScale));
}

void main() {
    vec3 ray = skyViewRay(vUV, uUp, uSun);
    vec2 shell = max(intersectHeight(ray, uAtmosphereBase + ATMOSPHERE_TOP * uScaleHeight), 0.0);
    float lowest = clamp(-dot(ray, uUp + uAxisCurvature * uCamera) / uCurvature, shell.x, shell.y);
    float gain = horizonGain(ray) / uScaleHeight;

    // The steps shorten toward the ray's lowest point, where the air is thickest.
    float before = sqrt(lowest - shell.x), after = sqrt(shell.y - lowest), from = shell.x;
    Scattering scattering = NO_SCATTERING;
    for (int i = 1; i <= uSteps; i++) {
        float root = mix(-before, after, float(i) / float(uSteps)), to = lowest + root * abs(root);
        vec3 middle = uCamera + ray * 0.5 * (from + to);
        vec2 mass = meanDensity(altitudeAt(uCamera + ray * from), altitudeAt(uCamera + ray * to)) * (to - from) * gain;
        scattering = combineScattering(scattering,
            singleScattering(worldAtmosphere(), mass, lightAt(heightAt(middle), upAt(middle)), dot(ray, uSun)));
        from = to;
    }
    // Pure Rayleigh blue turns lavender as haze whitens it, so it leans to azure.
    scattering.radiance.g += 0.06 * max(scattering.radiance.b - scattering.radiance.r, 0.0);
    vec3 airglow = vec3(0.0002, 0.0005, 0.0013) * (1.0 - exp(-2.0 + 2.0 * scattering.transmittance.b)) * (1.0 - uSpaceBlend);
    fragment = vec4(airglow + scattering.radiance * SKY_GAIN
        * mix(1.35, 1.0, max(uSpaceBlend, smoothRamp(0.5, 0.1, uCameraSunElevation))), luminance(scattering.transmittance));
}
