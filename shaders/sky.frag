// Lights the pixels in which nothing of this world shows but its air and clouds.
#include "shade.glsl"
#include "skyview.glsl"
#include "space.glsl"

uniform sampler2D uSkyView;
uniform sampler2D uBehind; // the farther worlds
uniform float uSkyPresence; // a ring's or disc's sky fades as the camera leaves it

Veil skyVeil(vec3 ray) {
    vec2 at = skyViewCoordinates(ray, uUp, uSun);
    vec4 sky = textureLod(uSkyView, at, 0.0);
    // Past the rim of a ring or disc there is sky below the horizon too.
    float below = 1.0 - exp(-6.0 * max(uSkyChords.x - length(ray + uUp), 0.0));
    sky.rgb = mix(sky.rgb, vEyeSky * (0.8 * SKY_GAIN / PI), uRim.xyz == vec3(0.0) ? 0.0 : below);
    float presence = uSkyPresence * (uEyeAltitude > AIR_TOP ? ramp(1.0, 0.9, at.y) : 1.0);
    return Veil(sky.rgb * presence, vec3(mix(1.0, sky.a, presence)));
}

void main() {
    vec3 ray = viewRay(vUV);
#ifdef UNDERWATER
    show(submergedVeil(ray, FAR).radiance, 0.0);
#else
    Veil air = skyVeil(ray), clouds = cloudVeil(FAR);
#ifdef BEHIND
    Veil veil = inFrontOf(clouds, air);
    show(veil.radiance, veil.clear.g);
#else
    float angle = length(ray - uSun);
    vec3 sun = mix(vEyeSun, air.clear, uAloof);
    // By day the eye is too dazzled for stars.
    vec3 night = (stars(ray, uPixelAngle) + galaxy(ray, GALAXY_OCTAVES)) * (1.0 / uExposure) * ramp(0.1, 0.0, air.radiance.b * uExposure);
    vec3 space = night * air.clear + sun * sunDisc(angle, uPixelAngle) * square(clouds.clear.g);
#ifdef OTHER_WORLDS
    vec4 behind = texelFetch(uBehind, ivec2(gl_FragCoord.xy), 0);
    space = behind.rgb * air.clear + space * behind.a;
#endif
    show(through(clouds, air.radiance + space + sun * sunGlare(angle)), 0.0);
#endif
#endif
}
