// The camera. Rendering is camera-relative: the camera is at the origin, with the scene's axes.

uniform vec3 uRayCorner, uRayRight, uRayUp; // the image plane 1 m ahead: its lower left corner and two sides
uniform float uPixelAngle;                  // radians that a pixel spans
uniform float uSampleOffset;                // 0..1; offsets the noise, differently in each accumulated frame
uniform float uMapSharpening;               // levels of detail by which accumulated frames can sample finer

// viewRay returns the unit ray through a screen position, which is 0..1 from the lower left.
vec3 viewRay(vec2 uv) { return normalize(uRayCorner + uRayRight * uv.x + uRayUp * uv.y); }

// screenUV projects a camera-relative position onto the screen: the inverse of viewRay.
vec2 screenUV(vec3 position) {
    vec3 forward = cross(uRayUp, uRayRight);
    vec3 onScreen = position * (dot(uRayCorner, forward) / max(dot(position, forward), 1e-20)) - uRayCorner;
    return vec2(dot(onScreen, uRayRight) / dot(uRayRight, uRayRight), dot(onScreen, uRayUp) / dot(uRayUp, uRayUp));
}
