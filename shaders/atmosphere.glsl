// The atmosphere of the current world: maps its heights and sun angles onto the reference planet of scattering.glsl. A
// height is in metres above the smooth surface; an altitude is in scale heights above uAtmosphereBase.
#include "smoothsurface.glsl"
#include "scattering.glsl"

uniform vec3 uSun;                 // unit vector toward the sun
uniform vec3 uRayleigh, uOzone;    // vertical optical depths, per colour channel
uniform float uMie;                // vertical optical depth
uniform float uScaleHeight;        // metres
uniform float uAtmosphereBase;     // the height of altitude 0, in metres
uniform float uCameraAltitude;     // in scale heights
uniform float uCameraSunElevation; // at the camera, as scattering.glsl defines it
uniform float uSpaceBlend;         // 0 with the camera inside the atmosphere, 1 in space
uniform float uMaxAerialPath;      // the longest path that aerial perspective integrates, in metres
uniform vec2 uAerialDensity;       // multiplies the density for aerial perspective, on a short path and at the limb
uniform float uLimbAirMass;        // the air mass from space to the ground at the limb
// Scales the difference between a point's sun elevation and the camera's to what it would be on the reference planet.
// Without it no sunset on a small world would be red, because the sun stands much higher a short distance away.
uniform float uSunElevationScale;
uniform sampler2D uSkyIrradiance; // the lookup table of skyirradiance.frag
uniform vec3 uNightLight;         // irradiance from the stars and from the sunlit side of a ring

// SKY_GAIN brightens the sky, which single scattering alone leaves too dim.
const float SKY_GAIN = 1.75;

Atmosphere worldAtmosphere() { return Atmosphere(uRayleigh, uOzone, uMie); }

// sunAt returns the direction toward the sun at a point with the given up vector. It is uSun except inside a ring,
// where a fixed sun would leave the far side dark at noon. There the sun rotates with the surface while it is day at
// the camera, and is a morning sun everywhere when seen from space.
vec3 sunAt(vec3 up) {
#ifdef INSIDE_RING
    float cosine = dot(up, uUp), sine = cross(uUp, up).y;
    vec3 rotated = vec3(cosine * uSun.x + sine * uSun.z, uSun.y, cosine * uSun.z - sine * uSun.x);
    vec3 morning = (0.85 * up + 0.5 * vec3(up.z, 0.0, -up.x)) * length(uSun.xz) + vec3(0.0, uSun.y, 0.0);
    return normalize(mix(mix(uSun, rotated, smoothRamp(-0.1, 0.25, uCameraSunElevation)), morning,
        linearStep(0.5, 1.0, uSpaceBlend)) + 1e-6);
#else
    return uSun;
#endif
}

float altitudeOf(float height) { return max(height - uAtmosphereBase, 0.0) / uScaleHeight; }
float altitudeAt(vec3 point) { return altitudeOf(heightAt(point)); }

// sunElevationAt returns the sun elevation at a height. From space the horizon dip is reduced; otherwise the deep
// atmosphere of a small world would glow all round its night side.
float sunElevationAt(float height, vec3 up) {
    return dot(up, sunAt(up)) + horizonDip(max(height - uAtmosphereBase, 0.0) * uCurvature) * mix(1.0, 0.55, uSpaceBlend);
}

// referenceLight returns the sun's and the sky's irradiance at an altitude and a sun elevation.
Light referenceLight(float altitude, float sunElevation) {
    return Light(sunTransmittance(worldAtmosphere(), altitude, sunElevation),
        textureLod(uSkyIrradiance, skyIrradianceUV(altitude, sunElevation), 0.0).rgb);
}

Light lightAt(float height, vec3 up) {
    return referenceLight(altitudeOf(height), mix(uCameraSunElevation, sunElevationAt(height, up), uSunElevationScale));
}

// aerialPerspective returns the scattering between the camera and a point that lies distance metres along a unit ray.
// cameraLight and light are the light at the two ends. The path is integrated in closed form, as two segments.
Scattering aerialPerspective(vec3 ray, float distance, Light cameraLight, Light light) {
    float entry = uCameraAltitude > ATMOSPHERE_TOP
        ? intersectHeight(ray, uAtmosphereBase + ATMOSPHERE_TOP * uScaleHeight).x : 0.0;
    entry = clamp(entry, max(distance - uMaxAerialPath, 0.0), distance);
    float middle = altitudeAt(uCamera + ray * 0.5 * (entry + distance));
    vec2 near = meanDensity(altitudeAt(uCamera + ray * entry), middle);
    vec2 far = meanDensity(middle, altitudeAt(uCamera + ray * distance));
    float nearWeight = (1.0 - uSpaceBlend) * near.x / (near.x + far.x + 1e-20);
    Light mean = Light(mix(light.sun, cameraLight.sun, nearWeight), mix(light.sky, cameraLight.sky, nearWeight));
    vec2 mass = (near + far) * (0.5 * (distance - entry) / uScaleHeight);
    // The density rises toward the horizon or the limb, to match the sky beside it. It is reduced near the camera, to keep
    // the foreground's contrast.
    float density = mix(uAerialDensity.x, uAerialDensity.y, smoothRamp(-0.12 * uSpaceBlend, 0.85, mass.x / uLimbAirMass))
        * mix(0.3, 1.0, linearStep(0.0, min(3.5 * uScaleHeight, 5000.0), distance));
    Scattering scattering = singleScattering(worldAtmosphere(), mass * density, mean, dot(ray, uSun));
    // Multiple scattering brightens only a thick path. A thin one is greyed, as a camera's white balance would.
    float thick = 1.0 - scattering.transmittance.b;
    vec3 radiance = mix(scattering.radiance, vec3(luminance(scattering.radiance)), 0.25 * (1.0 - thick) * (1.0 - 0.6 * uSpaceBlend));
    // Red ground and pure Rayleigh blue add up to pink. So the haze leans to azure, and dims red nearly as much as green.
    radiance.g += 0.17 * (1.0 - 0.7 * thick) * max(radiance.b - radiance.r, 0.0);
    vec3 transmittance = mix(scattering.transmittance, scattering.transmittance.ggg, vec3(0.85, 0.0, 0.3));
    return Scattering(radiance * mix(1.05, 1.2 * SKY_GAIN, thick), transmittance);
}
