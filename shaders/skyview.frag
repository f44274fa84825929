// Fills the sky view table: radiance, and in alpha the share of what lies beyond that shows. The world is a sphere here.
#include "atmosphere.glsl"
#include "skyview.glsl"

in vec2 vUV;

uniform int uSteps;

out vec4 fragment;

// horizonGain makes up the air that a ray near a small world's horizon would have crossed on the reference planet.
float horizonGain(vec3 ray) {
    float above = square(max(dot(ray, uUp) + horizonDip(uEyeAltitude * uScaleHeight * uCurvature), 0.0));
    float level = 2.0 / PI * uScaleHeight * uCurvature;
    return sqrt((above + level) / (above + level * uFlatten * uFlatten));
}

void main() {
    vec3 ray = skyViewRay(vUV, uUp, uSun);
    vec2 shell = max(crossings(ray, uAirBase + AIR_TOP * uScaleHeight), 0.0);
    float lowest = clamp(-dot(ray, uUp + uBend * uEye) / uCurvature, shell.x, shell.y);
    float gain = horizonGain(ray) / uScaleHeight;

    // The steps shorten toward the ray's lowest point, where the air is thickest.
    float before = sqrt(lowest - shell.x), after = sqrt(shell.y - lowest), from = shell.x;
    Veil veil = NO_VEIL;
    for (int i = 1; i <= uSteps; i++) {
        float root = mix(-before, after, float(i) / float(uSteps)), to = lowest + root * abs(root);
        vec3 middle = uEye + ray * 0.5 * (from + to);
        vec2 mass = meanDensity(altitudeAt(uEye + ray * from), altitudeAt(uEye + ray * to)) * (to - from) * gain;
        veil = inFrontOf(veil, scatter(worldAir(), mass, lightAt(heightAt(middle), upAt(middle)), dot(ray, uSun)));
        from = to;
    }
    vec3 airglow = vec3(0.0002, 0.0005, 0.0013) * (1.0 - exp(-2.0 + 2.0 * veil.clear.b)) * (1.0 - uAloof);
    fragment = vec4(airglow + veil.radiance * SKY_GAIN * mix(1.35, 1.0, max(uAloof, ease(0.5, 0.1, uEyeClearance))), luminance(veil.clear));
}
