// Shades the ocean, lakes and rivers, with Fresnel reflection, sun glint, foam and the bed seen through them. With
// FLOWING, the water is the natural river of the river buffer.
#include "reflection.glsl"
#include "lighting.glsl"
#include "shadows.glsl"
#include "surf.glsl"
#include "cover.glsl"
#include "gravel.glsl"
#include "ripples.glsl"

// reflectedSky returns the sky's radiance in a direction: from the sky-view table when the camera is low, and otherwise
// estimated from the local sky irradiance.
vec3 reflectedSky(vec3 direction, vec3 up, Light light) {
    float sine = saturate(dot(direction, up));
    vec3 near = textureLod(uSkyView, vec2(sunAzimuthU(direction, up, uSun), sqrt(sine) * 0.95 + 0.05), 0.0).rgb;
    return mix(near, light.sky * (SKY_GAIN / PI) * (0.7 + 2.0 * pow5(1.0 - sine)),
        max(uSpaceBlend, linearStep(0.3, 2.0, uCameraAltitude)));
}

void shadeWater() {
    vec3 ray = viewRay(vUV);
    Surface bed = readSurface();
    float distance = waterDistance(ray, bed);
    bool isLake = lakeDistance() <= distance;
    float fresh = isLake ? 1.0 : 0.0; // the water's share that is not the sea's
#ifdef RIVERS
    fresh = isFarLake(ray, bed, distance) ? 1.0 : fresh;
#endif
#ifdef FLOWING
    River river = readRiver();
    float share = distance < NO_HIT ? river.coverage : 1.0; // over land, blending takes care of the coverage
    river = River(river.velocity * share, river.turbulence * share, river.coverage, river.bank, river.depth * share, river.discharge);
    fresh = max(fresh, share);
    isLake = isLake || distance == NO_HIT;
    distance = min(distance, bed.distance); // a ribbon lies on the ground
#endif
    vec3 position = ray * distance, up = upAt(uCamera + position);
    float height = heightAt(uCamera + position);
    vec3 normal = up; // of the water without its waves
#ifdef FLOWING
    normal = normalize(up - river.velocity * (dot(river.velocity, up) / (dot(river.velocity, river.velocity) + 0.01)));
#endif
    float footprint = distance * uPixelAngle * inversesqrt(max(abs(dot(ray, normal)), 0.01));
    float wind = mix(1.0, LAKE_WIND, fresh);
#ifdef FLOWING
    float whiteWater;
    Waves waves = ripplesAt(position, normal, footprint, river, wind, whiteWater);
#else
    Waves waves = wavesAt(position, normal, footprint, wind);
#endif
    Light light = lightAt(height, up);
    vec3 sunward = sunAt(up);
    vec3 sun = light.sun * sunVisibility(position, height, up, up, 0.0, gl_FragCoord.xy);
    vec3 ambient = ambientLight(light, up, up) + workLight(ray, up, up);

#ifdef UNDERWATER
    // From below, the sky shows in Snell's window, and total internal reflection surrounds it.
    vec3 refractedRay = refract(ray, -normalize(mix(up, waves.normal, 2.0)), 1.33);
    vec3 sky = reflectedSky(refractedRay, up, light) * 2.0 + sun * henyeyGreenstein(dot(refractedRay, uSun), 0.9) * 0.3;
    vec3 radiance = mix(sky, underwaterScattering(reflect(ray, waves.normal), NO_HIT).radiance, fresnel(dot(refractedRay, up)));
#else
    Ground ground = readGround();
    bool hasBed = isCurrentWorld(bed);
    float below = isLake || bed.kind != KIND_GROUND ? height - heightAt(uCamera + ray * bed.distance) : -bed.heightAboveSea;
    // A ray that travels far under the surface to a shallow bed has crossed deeper water, so raise the depth.
    float depth = hasBed ? max(below, 0.04 * (bed.distance - distance) - 0.5 * footprint) : 1e4;
#ifdef FLOWING
    // A ray that climbs into a cascade meets the bed above where it entered the water.
    depth = max(max(depth, river.depth), hasBed ? (bed.distance - distance) * max(-dot(ray, normal), 0.0) * share : 0.0);
#endif
    depth = clamp(depth, 0.0, 1e4);
    vec3 tint = mix(uWaterTint, ground.water.rgb * ground.water.rgb, hasBed && bed.kind != KIND_MODEL ? linearStep(400.0, 60.0, depth) : 0.0);

    vec3 irradiance = mix(sun, light.sun, 0.3) * saturate(dot(up, sunward)) + ambient;
    vec3 bottom = sqrt(mixtureAt(bed, ground).colors * vec4(1.0)) * ground.tint.rgb;
    float path = 2.2 * depth;
#ifdef RIVERS
    // Fresh water lies on gravel, and carries silt. From afar it is opaque, so that the smallest stream reads as water.
    float scale = log2(distance * uPixelAngle), afar = linearStep(-2.0, 2.0, scale);
    bottom = mix(bottom, sqrt(gravelAt(ray * min(bed.distance, distance + 30.0), footprint * (1.0 + 2.0 * depth)).albedo), fresh * fresh);
    path *= pow(mix(3.0 + 5.0 * saturate(depth), 60.0, afar * afar), fresh * fresh);
    vec3 blue = mix(vec3(0.8, 1.45, 2.1), vec3(1.2, 2.0, 2.8), linearStep(4.0, 9.0, scale)); // from orbit, lighter than forest
    tint = mix(tint, mix(luminance(tint), 0.07, 0.6 * afar) * mix(vec3(0.62, 0.85, 0.62), blue, afar), mix(0.65, 0.85, afar) * fresh);
#endif
    float caustics = 1.0 + 1.2 * (0.25 - abs(waves.height)) * saturate(depth * 2.0) * linearStep(0.6, 0.1, footprint);
    vec3 bedLight = (sun * saturate(dot(bed.normal, normalize(sunward + up))) * saturate(dot(up, sunward) * 1.2)
        * caustics + ambient) / PI;
    vec3 body = applyScattering(waterScattering(tint, path, irradiance),
        hasBed && bed.kind != KIND_UNDERSIDE ? bottom * bottom * 0.65 * bedLight : vec3(0.0));

    float reflectance = fresnel(mix(-0.85 * dot(ray, waves.normal), 1.0, 0.7 * sqrt(waves.roughness)));
#ifdef RIVERS
    reflectance = max(reflectance, 0.25 * afar * fresh); // or a dark valley would hide it
#endif
    float edge = linearStep(0.0, 0.06, depth);
    vec3 reflectedRay = reflect(ray, waves.normal);
    reflectedRay -= up * (2.0 * min(dot(reflectedRay, up), 0.0));
    vec4 ssr = screenSpaceReflection(position, reflectedRay);
    vec3 reflected = mix(reflectedSky(reflectedRay, up, light), ssr.rgb / uExposure,
        ssr.a * (1.0 - uSpaceBlend) * linearStep(0.02, 0.004, waves.roughness));
    vec3 radiance = mix(body, reflected, reflectance * edge) + sun * (edge * sunSpecular(waves, ray, sunward));
    vec3 white = mix(irradiance, vec3(luminance(irradiance)), 0.6) + 0.25 * sun + 0.15 * light.sun;
    float foamCover = surf(position, depth, length(cross(bed.normal, up)), waves, footprint, fresh);
#ifdef FLOWING
    foamCover = max(foamCover * linearStep(0.2, 0.0, length(river.velocity)), whiteWater);
#endif
    radiance = mix(radiance, 0.7 * white / PI, foamCover * edge);
#endif
    writeSurfaceColor(radiance, ray, distance, light);
}
