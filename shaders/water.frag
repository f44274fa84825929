// Lights the ocean, lakes and rivers, and the bed that shows through them.
#include "reflection.glsl"
#include "shade.glsl"
#include "shadows.glsl"
#include "waves.glsl"

// mirroredSky is the sky in a direction from a place. The table serves the places near the camera.
vec3 mirroredSky(vec3 direction, vec3 up, Light light) {
    float sine = saturate(dot(direction, up));
    vec3 near = textureLod(uSkyView, vec2(sunBearingCoordinate(direction, up, uSun), sqrt(sine) * 0.95 + 0.05), 0.0).rgb;
    return mix(near, light.sky * (SKY_GAIN / PI) * (0.7 + 2.0 * fifthPower(1.0 - sine)), max(uAloof, ramp(0.3, 2.0, uEyeAltitude)));
}

// foam is 0..1: a line at the water's edge, and the remains of breakers that run in toward it.
float foam(float depth, Waves waves, float footprint) {
    float breaker = fract(depth * 1.1 + waves.height * 0.25 + uTime * 0.12);
    float amount = ramp(0.16, 0.0, depth) + 0.45 * square(1.0 - breaker) * ramp(0.0, 0.08, breaker) * ramp(2.2, 0.3, depth);
    float lace = 0.3 - 2.0 * abs(waves.height);
    return mix(ease(0.1, 0.9, amount + 0.5 * lace * saturate(amount * 4.0)), 0.25 * ramp(0.7, 0.0, depth), ramp(0.5, 4.0, footprint));
}

void main() {
    vec3 ray = viewRay(vUV);
    Surface bed = surfaceHere();
    float distance = waterDistance(ray, bed);
    vec3 position = ray * distance, up = upAt(uEye + position);
    float height = heightAt(uEye + position);
    float footprint = distance * uPixelAngle * inversesqrt(max(abs(dot(ray, up)), 0.01));
    bool isLake = lakeDistance() <= distance;
    Waves waves = wavesAt(position, up, footprint, isLake ? 0.25 : 1.0);
    Light light = lightAt(height, up);
    vec3 sunward = sunAt(up);
    vec3 sun = light.sun * sunShare(position, height, up, up, 0.0);
    vec3 ambient = ambientLight(light, up, up) + workLight(ray, up, up);

#ifdef UNDERWATER
    // From below, the whole sky shows in a window overhead, and round it the surface mirrors the deep.
    vec3 bent = refract(ray, -normalize(mix(up, waves.normal, 2.0)), 1.33);
    vec3 sky = mirroredSky(bent, up, light) * 2.0 + sun * lobePhase(dot(bent, uSun), 0.9) * 0.3;
    vec3 radiance = mix(sky, submergedVeil(reflect(ray, waves.normal), FAR).radiance, fresnel(dot(bent, up)));
#else
    Coat coat = coatHere();
    bool hasBed = isOwn(bed);
    float below = isLake || bed.kind != KIND_GROUND ? height - heightAt(uEye + ray * bed.distance) : -bed.freeboard;
    // A ray that runs a long way under the surface to reach a shore has crossed deeper water than it ends in.
    float depth = hasBed ? max(below, 0.04 * (bed.distance - distance) - 0.5 * footprint) : 1e4;
    depth = clamp(depth, 0.0, 1e4);
    vec3 tint = mix(uWaterTint, coat.water.rgb * coat.water.rgb, hasBed ? ramp(400.0, 60.0, depth) : 0.0);

    vec3 irradiance = mix(sun, light.sun, 0.3) * saturate(dot(up, sunward)) + ambient;
    vec3 bottom = mix(mix(coat.soil.rgb, coat.cover.rgb, ease(-0.3, 0.3, coat.cover.a)), coat.rock.rgb, ease(-0.3, 0.3, coat.rock.a));
    float caustics = 1.0 + 1.2 * (0.25 - abs(waves.height)) * saturate(depth * 2.0) * ramp(0.6, 0.1, footprint);
    vec3 bedLight = (sun * saturate(dot(bed.normal, normalize(sunward + up))) * saturate(dot(up, sunward) * 1.2) * caustics + ambient) / PI;
    vec3 body = through(waterVeil(tint, 2.2 * depth, irradiance), hasBed ? bottom * bottom * 0.65 * bedLight : vec3(0.0));

    float mirror = fresnel(mix(-0.85 * dot(ray, waves.normal), 1.0, 0.7 * sqrt(waves.roughness)));
    float edge = ramp(0.0, 0.06, depth);
    vec3 bounced = reflect(ray, waves.normal);
    bounced -= up * (2.0 * min(dot(bounced, up), 0.0));
    vec4 picture = mirroredPicture(position, bounced);
    vec3 mirrored = mix(mirroredSky(bounced, up, light), picture.rgb / uExposure, picture.a * (1.0 - uAloof) * ramp(0.02, 0.004, waves.roughness));
    vec3 radiance = mix(body, mirrored, mirror * edge) + sun * (edge * glint(waves, ray, sunward));
    vec3 white = mix(irradiance, vec3(luminance(irradiance)), 0.6) + 0.25 * sun + 0.15 * light.sun;
    radiance = mix(radiance, 0.7 * white / PI, foam(depth, waves, footprint) * edge * (isLake ? 0.15 : 0.9));
#endif
    showSurface(radiance, ray, distance, light);
}
