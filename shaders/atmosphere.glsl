// The air of the world being drawn: the reference planet's light, scaled to it.
#include "world.glsl"
#include "scattering.glsl"

uniform vec3 uSun; // toward it
uniform vec3 uGas, uOzone;
uniform float uHaze;
uniform float uScaleHeight; // metres
uniform float uAirBase;     // the height of altitude 0
uniform float uEyeAltitude; // in scale heights
uniform float uEyeClearance;
uniform float uAloof;       // 0 with the camera in the air, 1 in space
uniform float uAirReach;    // the longest way through air to the ground, in metres
uniform float uAirDepth;    // multiplies the air before the ground
// On a small world the sun stands much higher a short walk away, so no sunset would be red. Seen from the ground, the
// differences of clearance shrink by this factor to those of the reference planet.
uniform float uFlatten;
uniform sampler2D uSkylight;
uniform vec3 uNightLight;   // the irradiance from the stars, and from the sunlit side of a ring

// A clear sky's single scattering is dimmer than the eye remembers it.
const float SKY_GAIN = 1.75;

Air worldAir() { return Air(uGas, uOzone, uHaze); }

// sunAt is the direction of the sun where up is some way. One sun would leave the whole arch of a ring dark at noon, so
// while it is day at the camera it is the same hour all round, and from space it is morning.
vec3 sunAt(vec3 up) {
#ifdef INSIDE_RING
    float cosine = dot(up, uUp), sine = cross(uUp, up).y;
    vec3 turned = vec3(cosine * uSun.x + sine * uSun.z, uSun.y, cosine * uSun.z - sine * uSun.x);
    vec3 morning = (0.85 * up + 0.5 * vec3(up.z, 0.0, -up.x)) * length(uSun.xz) + vec3(0.0, uSun.y, 0.0);
    return normalize(mix(mix(uSun, turned, ease(-0.1, 0.25, uEyeClearance)), morning, ramp(0.5, 1.0, uAloof)) + 1e-6);
#else
    return uSun;
#endif
}

float altitudeOf(float height) { return max(height - uAirBase, 0.0) / uScaleHeight; }
float altitudeAt(vec3 point) { return altitudeOf(heightAt(point)); }

// From space the dip is lessened, or the deep air of a small world would glow all round its night side.
float clearanceAt(float height, vec3 up) {
    return dot(up, sunAt(up)) + horizonDip(max(height - uAirBase, 0.0) * uCurvature) * mix(1.0, 0.55, uAloof);
}

Light referenceLight(float altitude, float clearance) {
    return Light(sunlight(worldAir(), altitude, clearance), textureLod(uSkylight, skylightCoordinates(altitude, clearance), 0.0).rgb);
}

Light lightAt(float height, vec3 up) {
    return referenceLight(altitudeOf(height), mix(uEyeClearance, clearanceAt(height, up), uFlatten));
}

// aerialVeil is the air between the camera and something at a distance, at whose end there is a light.
Veil aerialVeil(vec3 ray, float distance, Light eyeLight, Light light) {
    float entry = uEyeAltitude > AIR_TOP ? crossings(ray, uAirBase + AIR_TOP * uScaleHeight).x : 0.0;
    entry = clamp(entry, max(distance - uAirReach, 0.0), distance);
    float middle = altitudeAt(uEye + ray * 0.5 * (entry + distance));
    vec2 near = meanDensity(altitudeAt(uEye + ray * entry), middle);
    vec2 far = meanDensity(middle, altitudeAt(uEye + ray * distance));
    float nearShare = (1.0 - uAloof) * near.x / (near.x + far.x + 1e-20);
    Light mean = Light(mix(light.sun, eyeLight.sun, nearShare), mix(light.sky, eyeLight.sky, nearShare));
    // From space, the air thickens toward the limb until it matches the glow beyond it.
    float grazing = 1.0 - saturate(-dot(ray, upAt(uEye + ray * distance)));
    // Near the camera it is thinned, which keeps the foreground's contrast.
    float depth = mix(uAirDepth * mix(0.3, 1.0, ramp(0.0, min(3.5 * uScaleHeight, 5000.0), distance)), 1.5, uAloof * square(grazing * grazing));
    Veil veil = scatter(worldAir(), (near + far) * (0.5 * depth * (distance - entry) / uScaleHeight), mean, dot(ray, uSun));
    return Veil(veil.radiance * SKY_GAIN, veil.clear);
}
