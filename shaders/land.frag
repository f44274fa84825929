// The lighting pass of the land class (ground and foliage): wrapped Lambert diffuse, ambient light, back lighting of
// leaves and the specular reflection of sun and sky.
#include "groundshading.glsl"
#include "ssao.glsl"
#include "lighting.glsl"
#include "shadows.glsl"
#include "cave.glsl"
#include "gravel.glsl"
#include "modelmaterial.glsl"

flat in vec4 vAdaptation; // see adaptation.glsl

uniform float uNearestHole; // metres from the camera

#ifdef RIVERS
#include "landform.glsl"
#include "stands.glsl"

// withWetBank lays gravel along a river, and darkens it toward the water.
Shading withWetBank(Shading shading, float bank, vec3 position, float footprint) {
    Gravel gravel = gravelAt(position, footprint);
    float share = smoothRamp(0.25, 0.7, bank + 0.45 * gravel.patches * saturate(4.0 * bank)), wet = smoothRamp(0.55, 0.95, bank);
    shading.albedo = mix(shading.albedo * (1.0 - 0.25 * bank), gravel.albedo * (1.0 - 0.4 * wet), share);
    shading.translucency *= 1.0 - share;
    shading.roughness = mix(shading.roughness, min(shading.roughness, 0.45), wet);
    return shading;
}
#endif

void main() {
    vec3 ray = viewRay(vUV);
    Surface surface = readSurface();
    vec3 position = ray * surface.distance, up = upAt(uCamera + position);
    float height = heightAt(uCamera + position), pixel = surface.distance * uPixelAngle;
    float footprint = pixel * inversesqrt(max(abs(dot(ray, surface.normal)), 0.15));
#ifndef RIVERS
    Shading shading = shadeGround(surface, ray, height, up, footprint, NO_LANDFORM);
#else
    float convexity = convexityAt(surface, position);
    Landform landform = landformAt(surface, position, up, convexity);
    Shading shading = shadeGround(surface, ray, height, up, footprint, landform);
    shading.albedo = withCurvature(shading.albedo, surface, convexity);
    shading = withWetBank(shading, readRiver().bank, position, footprint);
#endif
#ifdef MODELS
    bool isModel = surface.kind == KIND_MODEL;
    ModelMaterial model = unpackModelMaterial(texelFetch(uGBufferMaterial, ivec2(gl_FragCoord.xy), 0));
    if (isModel) shading = modelShading(model, surface.normal);
#endif
#if defined(RIVERS) && OCTAVE_STRIDE == 1
    shading.albedo = withStands(shading.albedo, shading.translucency, position, height, landform.position,
        surface.kind == KIND_MODEL ? pixel : footprint);
#endif
    float contact = screenSpaceAO(position, surface.normal, surface.distance);
    shading.ao *= contact;

    Light light = lightAt(height, up);
    vec3 sunward = sunAt(up);
    float normalBias = 1.5 * pixel;
    float visibility = sunVisibility(position, height, up, surface.normal, normalBias, gl_FragCoord.xy);
    // The geometric normal limits the diffuse term, so that bumps on a slope that faces away from the sun stay dark.
    float facing = dot(shading.normal, sunward), wrap = 0.35 * shading.translucency * linearStep(60.0, 10.0, footprint);
    float diffuse = saturate((facing + wrap) / (1.0 + wrap)) * linearStep(-0.1 - 2.0 * wrap, 0.08, dot(surface.normal, sunward));
    // Snow lies on the shoulder of the tone curve, which would flatten it. So its light has more contrast, and its shade is blue.
    float snow = surface.kind == KIND_GROUND ? linearStep(0.42, 0.62, min(shading.albedo.r, shading.albedo.b)) : 0.0;
    float againstLevel = min(visibility * diffuse / max(dot(up, sunward), 0.03), 1.3);
    float sunGain = vAdaptation.a;
#ifdef RIVERS
    // So does pale sand, to a lesser degree.
    float pale = surface.kind == KIND_GROUND ? linearStep(0.17, 0.36, luminance(shading.albedo)) : 0.0;
    sunGain *= mix(1.0, 0.92 * mix(1.0, againstLevel, linearStep(0.03, 0.3, footprint)), pale);
#endif
    vec3 sun = light.sun * (visibility * mix(sunGain, 0.7 * againstLevel * mix(againstLevel, 1.0, 0.15 * linearStep(10.0, 300.0, footprint)), snow));
    float transmitted = shading.translucency * (0.09 + 0.6 * pow5(saturate(dot(ray, sunward))));
    // What hides the sky is itself lit, and leaves pass on more of that light than ground does.
    vec3 occluders = light.sun * saturate(dot(up, sunward) + 0.15) * (1.0 - shading.ao)
        * linearStep(8.0, 1.0, footprint) * mix(vec3(0.13, 0.125, 0.09), vec3(0.15, 0.15, 0.11), saturate(2.5 * shading.translucency));
    // What the eye gains in the shade goes to open surfaces that face the light, so that they keep their form.
    vec3 gain = 1.0 + (vAdaptation.rgb - 1.0) * (contact * contact * (0.35 + 1.7 * square(0.5 + 0.5 * facing)));
    gain = mix(gain, vec3(0.85, 1.14, 1.27), snow);
    vec3 surroundings = (ambientLight(light, up, shading.normal) * shading.ao + occluders) * gain + workLight(ray, up, shading.normal);
    vec3 irradiance = sun * (diffuse * mix(0.6, 1.0, shading.ao) + transmitted * vec3(1.1, 1.0, 0.4)) + surroundings;
#ifdef UNDERWATER
    irradiance *= exp(-extinction(uWaterTint) * clamp(0.5 * (uSeaLevel - height), 0.0, 40.0));
#endif
#if SSR_STEPS > 0
    vec3 mirrored = normalize(mix(reflect(ray, shading.normal), shading.normal, square(shading.roughness)) + 1e-6);
    surroundings = ambientLight(light, up, mirrored) * shading.ao + workLight(ray, up, mirrored);
#endif
#ifdef MODELS
    // The wax on leaves reflects some light of every colour.
    shading.albedo = mix(shading.albedo, vec3(luminance(shading.albedo)), isModel ? 0.14 * shading.translucency : 0.0);
#endif
    vec3 radiance = (shading.albedo * (1.0 - shading.metalness) * irradiance + surroundings * skyReflectance(shading, -ray)) / PI
        + sun * specularBRDF(shading, -ray, sunward) * (diffuse * shading.ao);
#ifdef MODELS
    if (isModel) radiance = radiance * model.lit + model.emission / uExposure;
#endif
    // The air inside a cave is unlit, so aerial perspective covers only half the distance to the nearest hole.
    bool inCave = surface.kind == KIND_UNDERSIDE;
    if (inCave) {
        radiance *= 0.008;
#ifdef HOLES
        // Daylight falls off with the depth, and the sun reaches only as far as its slant allows.
        CaveWall wall = caveWall(ray, surface);
        vec3 axis = faceforward(surface.normal, ray, surface.normal);
        float sunlit = saturate(dot(wall.normal, sunward)) * smoothRamp(0.3, 0.05, wall.depth / max(dot(axis, sunward), 1e-3));
        radiance += wall.albedo * (ambientLight(light, up, wall.normal) * exp(-4.5 * wall.depth) + 0.25 * sun * sunlit) / PI;
#endif
    }
    writeSurfaceColor(radiance, ray,
        inCave ? max(0.5 * min(uNearestHole, surface.distance), 0.1 * surface.distance) : surface.distance, light);
}
