// Atmospheric single scattering: Rayleigh scattering by air, Mie scattering by haze, and absorption by ozone, as pure
// functions of a reference planet. Lengths are in Rayleigh scale heights, and the sun's irradiance is 1.
//
// A sunElevation is the sine of the sun's angle above the horizontal plus horizonDip, so it is 0 at sunset at any
// altitude.
#include "common.glsl"

const float REFERENCE_RADIUS = 400.0; // in scale heights
const float ATMOSPHERE_TOP = 7.0;
const float MIE_FALLOFF = 4.0; // the Rayleigh scale height over the Mie scale height
const float MIE_ASYMMETRY = 0.72;

// Atmosphere holds the vertical optical depths from altitude 0 to space.
struct Atmosphere {
    vec3 rayleigh, ozone;
    float mie;
};

// Light is the irradiance at a point: from the sun, and from the sky onto a horizontal surface.
struct Light {
    vec3 sun, sky;
};

float rayleighPhase(float cosine) { return 3.0 / (16.0 * PI) * (1.0 + cosine * cosine); }

// henyeyGreenstein is the Henyey-Greenstein phase function.
float henyeyGreenstein(float cosine, float asymmetry) {
    float denominator = 1.0 + asymmetry * (asymmetry - 2.0 * cosine);
    return (1.0 - asymmetry * asymmetry) / (4.0 * PI * denominator * sqrt(denominator));
}

// airMass returns the column density along a ray to space, relative to the vertical column from altitude 0: a
// closed-form approximation of the Chapman function. sine is that of the ray's angle above the horizontal.
float airMass(float altitude, float sine, float radius) {
    float level = sqrt(0.5 * PI * radius);
    float upward = exp(-altitude) / (0.661 * abs(sine) + sqrt(square(0.339 * sine) + 1.0 / (level * level)));
    return sine >= 0.0 ? upward : 2.0 * level * exp(min(0.5 * radius * sine * sine - altitude, 10.0)) - upward;
}

// horizonDip returns the sine of the horizon's angle below the horizontal. height is in planet radii.
float horizonDip(float height) { return sqrt(max(1.0 - 1.0 / square(1.0 + max(height, 0.0)), 0.0)); }

// sunTransmittance returns the fraction of sunlight that reaches an altitude.
vec3 sunTransmittance(Atmosphere atmosphere, float altitude, float sunElevation) {
    float sine = sunElevation - sqrt(2.0 * altitude / REFERENCE_RADIUS) * saturate(1.0 - sunElevation);
    float rayleigh = airMass(altitude, sine, REFERENCE_RADIUS);
    float mie = airMass(altitude * MIE_FALLOFF, sine, REFERENCE_RADIUS * MIE_FALLOFF);
    return exp(-(atmosphere.rayleigh + atmosphere.ozone) * rayleigh - atmosphere.mie * mie)
        * smoothRamp(-0.025, 0.005, sunElevation);
}

// Scattering is the effect of a medium along a path: the radiance scattered in, and the transmittance.
struct Scattering {
    vec3 radiance, transmittance;
};

const Scattering NO_SCATTERING = Scattering(vec3(0.0), vec3(1.0));

vec3 applyScattering(Scattering scattering, vec3 radiance) { return scattering.radiance + scattering.transmittance * radiance; }
Scattering combineScattering(Scattering near, Scattering far) {
    return Scattering(applyScattering(near, far.radiance), near.transmittance * far.transmittance);
}

// singleScattering returns the scattering of a uniformly lit segment. mass is its Rayleigh (x) and Mie (y) air mass,
// and cosine is between the ray and the sun. Sky light is scattered isotropically, which approximates multiple
// scattering. Ozone attenuates only the sunlight.
Scattering singleScattering(Atmosphere atmosphere, vec2 mass, Light light, float cosine) {
    vec3 rayleigh = atmosphere.rayleigh * mass.x;
    float mie = atmosphere.mie * mass.y;
    vec3 depth = rayleigh + mie + 1e-7;
    vec3 transmittance = exp(-depth);
    vec3 source = light.sun * (rayleigh * rayleighPhase(cosine) + mie * henyeyGreenstein(cosine, MIE_ASYMMETRY))
        + light.sky * (rayleigh + mie) * (0.5 / PI);
    return Scattering(source * (1.0 - transmittance) / depth, transmittance);
}

// meanDensity returns the mean Rayleigh (x) and Mie (y) density on a path whose altitude changes linearly.
vec2 meanDensity(float from, float to) {
    vec2 falloff = vec2(1.0, MIE_FALLOFF);
    vec2 climb = max(abs(to - from), 0.01) * falloff;
    return falloff * exp(-min(from, to) * falloff) * (1.0 - exp(-climb)) / climb;
}

// skyIrradianceUV addresses the sky irradiance table: u is the sun elevation, finest at sunset, and v the altitude.
vec2 skyIrradianceUV(float altitude, float sunElevation) {
    return vec2(0.4 + 0.6 * sign(sunElevation) * sqrt(abs(sunElevation)), sqrt(altitude / ATMOSPHERE_TOP));
}

void skyIrradianceArguments(vec2 uv, out float altitude, out float sunElevation) {
    altitude = uv.y * uv.y * ATMOSPHERE_TOP;
    sunElevation = (uv.x - 0.4) * abs(uv.x - 0.4) / 0.36;
}

// skyRadiance integrates single scattering along a ray that points above the horizontal. Up is +Y.
vec3 skyRadiance(Atmosphere atmosphere, float altitude, vec3 ray, vec3 sun, int steps) {
    vec3 origin = vec3(0.0, REFERENCE_RADIUS + altitude, 0.0);
    float along = origin.y * ray.y;
    float span = sqrt(along * along + square(REFERENCE_RADIUS + ATMOSPHERE_TOP + 0.1) - origin.y * origin.y) - along;
    Scattering scattering = NO_SCATTERING;
    for (int i = 0; i < steps; i++) {
        float fraction = (float(i) + 0.5) / float(steps), stride = 2.0 * fraction * span / float(steps);
        vec3 point = origin + ray * span * fraction * fraction;
        float here = max(length(point) - REFERENCE_RADIUS, 0.0);
        float sunElevation = dot(normalize(point), sun) + horizonDip(here / REFERENCE_RADIUS);
        Light light = Light(sunTransmittance(atmosphere, here, sunElevation), vec3(0.0));
        scattering = combineScattering(scattering,
            singleScattering(atmosphere, meanDensity(here, here) * stride, light, dot(ray, sun)));
    }
    return scattering.radiance;
}
