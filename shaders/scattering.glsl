// Light in air: Rayleigh scattering by the gas, Mie scattering by haze, and absorption by ozone. These are pure
// functions of a reference planet. Altitudes are in scale heights of the gas, and the sun's irradiance is 1.
#include "common.glsl"

const float REFERENCE_RADIUS = 400.0; // in scale heights
const float AIR_TOP = 7.0;
const float HAZE_FALLOFF = 4.0; // haze thins this many times faster than the gas
const float HAZE_ASYMMETRY = 0.72;

// Air is the optical depths straight up from altitude 0.
struct Air {
    vec3 gas, ozone;
    float haze;
};

// Light is what reaches a point: the sun's irradiance, and the sky's on level ground.
struct Light {
    vec3 sun, sky;
};

float gasPhase(float cosine) { return 3.0 / (16.0 * PI) * (1.0 + cosine * cosine); }

// lobePhase is Henyey and Greenstein's phase function.
float lobePhase(float cosine, float asymmetry) {
    float spread = 1.0 + asymmetry * (asymmetry - 2.0 * cosine);
    return (1.0 - asymmetry * asymmetry) / (4.0 * PI * spread * sqrt(spread));
}

// airMass is the matter along a ray to space, over that straight up from altitude 0: a closed form of Chapman's
// function. The ray's sine is that of its angle above the level. It grows without bound as the ray dips into the ground.
float airMass(float altitude, float sine, float radius) {
    float level = sqrt(0.5 * PI * radius);
    float upward = exp(-altitude) / (0.661 * abs(sine) + sqrt(square(0.339 * sine) + 1.0 / (level * level)));
    return sine >= 0.0 ? upward : 2.0 * level * exp(min(0.5 * radius * sine * sine - altitude, 10.0)) - upward;
}

// horizonDip is the sine of the angle by which the horizon lies below the level, at a height over the radius.
float horizonDip(float height) { return sqrt(max(1.0 - 1.0 / square(1.0 + max(height, 0.0)), 0.0)); }

// sunlight is the share of the sun that is left at an altitude. Clearance is the sine of its elevation plus the
// horizon's dip, so that it sets at 0.
vec3 sunlight(Air air, float altitude, float clearance) {
    float sine = clearance - sqrt(2.0 * altitude / REFERENCE_RADIUS) * saturate(1.0 - clearance);
    float gas = airMass(altitude, sine, REFERENCE_RADIUS);
    float haze = airMass(altitude * HAZE_FALLOFF, sine, REFERENCE_RADIUS * HAZE_FALLOFF);
    return exp(-(air.gas + air.ozone) * gas - air.haze * haze) * ease(-0.025, 0.005, clearance);
}

// Veil is what lies between the eye and something: the radiance that it adds, and the share that it lets through.
struct Veil {
    vec3 radiance, clear;
};

const Veil NO_VEIL = Veil(vec3(0.0), vec3(1.0));

vec3 through(Veil veil, vec3 radiance) { return veil.radiance + veil.clear * radiance; }
Veil inFrontOf(Veil near, Veil far) { return Veil(through(near, far.radiance), near.clear * far.clear); }

// scatter is the veil of so many air masses of gas and of haze, evenly lit. Cosine is between the ray and the sun. Light
// that has been scattered before comes from all round. Ozone lies above the view, and dims only the sun.
Veil scatter(Air air, vec2 mass, Light light, float cosine) {
    vec3 gas = air.gas * mass.x;
    float haze = air.haze * mass.y;
    vec3 depth = gas + haze + 1e-7;
    vec3 clear = exp(-depth);
    vec3 source = light.sun * (gas * gasPhase(cosine) + haze * lobePhase(cosine, HAZE_ASYMMETRY))
        + light.sky * (gas + haze) * (0.5 / PI);
    return Veil(source * (1.0 - clear) / depth, clear);
}

// meanDensity is that of the gas (x) and the haze (y) on a straight climb between two altitudes.
vec2 meanDensity(float from, float to) {
    vec2 falloff = vec2(1.0, HAZE_FALLOFF);
    vec2 climb = max(abs(to - from), 0.01) * falloff;
    return falloff * exp(-min(from, to) * falloff) * (1.0 - exp(-climb)) / climb;
}

// The skylight table runs across in clearance, finest round sunset, and upward in altitude.
vec2 skylightCoordinates(float altitude, float clearance) {
    return vec2(0.4 + 0.6 * sign(clearance) * sqrt(abs(clearance)), sqrt(altitude / AIR_TOP));
}

void skylightArguments(vec2 uv, out float altitude, out float clearance) {
    altitude = uv.y * uv.y * AIR_TOP;
    clearance = (uv.x - 0.4) * abs(uv.x - 0.4) / 0.36;
}

// skyRadiance is the sunlight scattered once toward a point from a direction above the level. Up is +Y.
vec3 skyRadiance(Air air, float altitude, vec3 ray, vec3 sun, int steps) {
    vec3 origin = vec3(0.0, REFERENCE_RADIUS + altitude, 0.0);
    float along = origin.y * ray.y;
    float span = sqrt(along * along + square(REFERENCE_RADIUS + AIR_TOP + 0.1) - origin.y * origin.y) - along;
    Veil veil = NO_VEIL;
    for (int i = 0; i < steps; i++) {
        float share = (float(i) + 0.5) / float(steps), stride = 2.0 * share * span / float(steps);
        vec3 point = origin + ray * span * share * share;
        float here = max(length(point) - REFERENCE_RADIUS, 0.0);
        float clearance = dot(normalize(point), sun) + horizonDip(here / REFERENCE_RADIUS);
        Light light = Light(sunlight(air, here, clearance), vec3(0.0));
        veil = inFrontOf(veil, scatter(air, meanDensity(here, here) * stride, light, dot(ray, sun)));
    }
    return veil.radiance;
}
