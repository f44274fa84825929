// Ray tests that decide whether a pixel of the current world shows sky, land, river, water or hull. A software renderer
// runs both sides of every branch, so each class has a lighting pass of its own, selected by the depth test. Distances are
// metres along a unit ray from the camera, or NO_HIT.
#include "camera.glsl"
#include "gbufferread.glsl"
#include "riverread.glsl"
#include "smoothsurface.glsl"

uniform float uDatum;
uniform float uSeaLevel; // height of the ocean, or of the lake that the camera is in
uniform bool uHasSea;
uniform float uHullHeight; // below all ground: the underside of a ring or disc, or the core of a sphere

#ifdef LAKES
uniform sampler2D uLakes;
float lakeDistance() { return texelFetch(uLakes, ivec2(gl_FragCoord.xy), 0).r; }
#else
float lakeDistance() { return NO_HIT; }
#endif

#ifdef RIM_WALL
#include "faratlas.glsl"

// wallDistance intersects a ray from beyond the rim with the rim wall: the cross-section of hull, ground and sea.
float wallDistance(vec3 ray) {
    vec3 from = (uCamera + uAnchor) * uRim.xyz, direction = ray * uRim.xyz;
    float nearest = -dot(from, direction) / (dot(direction, direction) + 1e-20);
    vec3 closest = from + direction * nearest;
    float inside = uRim.w * uRim.w - dot(closest, closest);
    float distance = nearest - sqrt(max(inside, 0.0) / (dot(direction, direction) + 1e-20));
    vec3 point = uCamera + ray * distance;
    float height = heightAt(point), top = max(textureLod(uHeights, atlasUV(point + uAnchor), 0.0).r, uSeaLevel);
    // The hit is moved two pixels nearer, so that the wall covers the chunks' skirts.
    return inside > 0.0 && distance > 0.0 && height > uHullHeight && height < top ? distance * (1.0 - 2.0 * uPixelAngle) : NO_HIT;
}
#else
float wallDistance(vec3 ray) { return NO_HIT; }
#endif

#ifdef HULL
// hullDistance returns the distance to the hull or the rim wall, or NO_HIT if the G-buffer's surface is nearer.
float hullDistance(vec3 ray, Surface surface) {
    vec2 crossing = intersectHeight(ray, uHullHeight);
    float distance = min(min(validHit(ray, crossing.y), isCurrentWorld(surface) ? NO_HIT : validHit(ray, crossing.x)),
        wallDistance(ray));
    return distance < surface.distance ? distance : NO_HIT;
}
#else
float hullDistance(vec3 ray, Surface surface) { return NO_HIT; }
#endif

// waterDistance returns the distance to the visible water surface. The ocean is intersected analytically. Its shoreline
// is where the ground's interpolated height crosses sea level, so it does not depend on the depth buffer and cannot
// z-fight.
float waterDistance(vec3 ray, Surface surface) {
    vec2 crossing = intersectHeight(ray, uSeaLevel);
#ifdef UNDERWATER
    float sea = validHit(ray, crossing.y);
    return sea < surface.distance ? sea : NO_HIT;
#else
    float sea = uHasSea ? validHit(ray, crossing.x) : NO_HIT, lake = lakeDistance();
    bool isGround = isCurrentWorld(surface) && surface.kind == KIND_GROUND;
    bool pastTheSea = crossing.y > crossing.x && crossing.y < surface.distance;
    sea = isGround && surface.heightAboveSea < 0.0 ? min(sea, surface.distance)
        : sea < surface.distance && (pastTheSea || !isGround) ? sea : NO_HIT;
    sea = isCurrentWorld(surface) && surface.kind == KIND_UNDERSIDE && surface.heightAboveSea > 0.0 ? NO_HIT : sea; // caves are dry
    return lake < surface.distance ? min(lake, sea) : sea;
#endif
}

#ifdef RIVERS
River readRiver() { return riverAt(ivec2(gl_FragCoord.xy)); }

// isFarLake reports whether a pixel shows a lake of the far planet, given its waterDistance. That is marked as ground
// under the sea which is not.
bool isFarLake(vec3 ray, Surface surface, float water) {
    return isCurrentWorld(surface) && water == surface.distance
        && heightAt(uCamera + ray * surface.distance) - uDatum > surface.heightAboveSea + 1.0;
}
#endif
