// The lighting pass of the sky class: atmosphere, clouds, sun, stars and background worlds.
#include "lighting.glsl"
#include "space.glsl"
#if defined(CLOUDS) && OCTAVE_STRIDE == 1
#define CIRRUS
#include "cirrus.glsl"
#endif

uniform sampler2D uBackgroundWorlds; // linear radiance, and transmittance in alpha
uniform float uStars;                // 0..1

void main() {
    vec3 ray = viewRay(vUV);
#ifdef UNDERWATER
    writeColor(underwaterScattering(ray, NO_HIT).radiance, 0.0);
#else
    Scattering sky = skyScattering(ray), clouds = cloudScattering(NO_HIT);
#ifdef BACKGROUND
    Scattering scattering = combineScattering(clouds, sky);
    writeColor(scattering.radiance, scattering.transmittance.g);
#else
#ifdef CIRRUS
    clouds = combineScattering(clouds, cirrusScattering(ray));
#endif
    float angle = length(ray - uSun);
    vec3 sun = mix(vCameraSun, sky.transmittance, uSpaceBlend);
    // The stars fade out as the sky brightens.
    vec3 night = (stars(ray, uPixelAngle) + galaxy(ray, GALAXY_OCTAVES)) * (1.0 / uExposure)
        * linearStep(0.1, 0.0, sky.radiance.b * uExposure) * uStars;
    vec3 space = night * sky.transmittance + sun * sunDisc(angle, uPixelAngle) * square(clouds.transmittance.g);
#ifdef OVER_BACKGROUND
    vec4 background = texelFetch(uBackgroundWorlds, ivec2(gl_FragCoord.xy), 0);
    space = background.rgb * sky.transmittance + space * background.a;
#endif
    writeColor(applyScattering(clouds, sky.radiance + space + sun * sunGlare(angle)), 0.0);
#endif
#endif
}
