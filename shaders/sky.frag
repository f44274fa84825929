// Lights the pixels in which nothing of this world shows but its air and clouds.
#include "shade.glsl"
#include "space.glsl"

uniform sampler2D uBehind; // the farther worlds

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
