// What a pixel shows of the world being drawn. A software renderer runs both sides of every branch, so each class is
// shaded in a pass of its own, picked out by the depth test.
#include "pixel.glsl"
#include "world.glsl"

uniform float uDatum;
uniform float uSeaLevel; // of the ocean, or of the lake that the camera is in
uniform bool uHasSea;
uniform float uFloor;    // a height below all ground: the hull of a ring or disc, and the core of a sphere

#ifdef LAKES
uniform sampler2D uLakes;
float lakeDistance() { return texelFetch(uLakes, ivec2(gl_FragCoord.xy), 0).r; }
#else
float lakeDistance() { return FAR; }
#endif

#ifdef WALL
#include "camera.glsl"
#include "chart.glsl"

// wallDistance is how far a ray from beyond the rim goes to the cut edge of the hull, the ground and the sea.
float wallDistance(vec3 ray) {
    vec3 from = (uEye + uAnchor) * uRim.xyz, way = ray * uRim.xyz;
    float nearest = -dot(from, way) / (dot(way, way) + 1e-20);
    vec3 miss = from + way * nearest;
    float inside = uRim.w * uRim.w - dot(miss, miss), distance = nearest - sqrt(max(inside, 0.0) / (dot(way, way) + 1e-20));
    vec3 point = uEye + ray * distance;
    float height = heightAt(point), top = max(textureLod(uHeights, atlasCoordinates(point + uAnchor), 0.0).r, uSeaLevel);
    return inside > 0.0 && distance > 0.0 && height > uFloor && height < top ? distance * (1.0 - 2.0 * uPixelAngle) : FAR; // before the chunks' skirts
}
#else
float wallDistance(vec3 ray) { return FAR; }
#endif

#ifdef FLOOR
// floorDistance is how far the ray goes to the floor or the wall, unless something drawn is in the way.
float floorDistance(vec3 ray, Surface surface) {
    vec2 crossing = crossings(ray, uFloor);
    float distance = min(min(hit(ray, crossing.y), isOwn(surface) ? FAR : hit(ray, crossing.x)), wallDistance(ray));
    return distance < surface.distance ? distance : FAR;
}
#else
float floorDistance(vec3 ray, Surface surface) { return FAR; }
#endif

// waterDistance is how far the ray goes to the surface of water, or FAR. The shoreline is where the ground's own
// interpolated height passes the sea's, so it owes nothing to the depth buffer and cannot flicker.
float waterDistance(vec3 ray, Surface surface) {
    vec2 crossing = crossings(ray, uSeaLevel);
#ifdef UNDERWATER
    float sea = hit(ray, crossing.y);
    return sea < surface.distance ? sea : FAR;
#else
    float sea = uHasSea ? hit(ray, crossing.x) : FAR, lake = lakeDistance();
    bool isGround = isOwn(surface) && surface.kind == KIND_GROUND;
    bool pastTheSea = crossing.y > crossing.x && crossing.y < surface.distance;
    sea = isGround && surface.freeboard < 0.0 ? min(sea, surface.distance)
        : sea < surface.distance && (pastTheSea || !isGround) ? sea : FAR;
    sea = isOwn(surface) && surface.kind == KIND_UNDERSIDE && surface.freeboard > 0.0 ? FAR : sea; // caves are dry
    return lake < surface.distance ? min(lake, sea) : sea;
#endif
}
