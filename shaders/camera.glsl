// The camera. It stands at the origin, and the axes are the scene's.

uniform vec3 uRayCorner, uRayAcross, uRayUp; // the picture's lower left corner and its sides, a metre ahead
uniform float uPixelAngle;                   // radians that a pixel spans
uniform float uSample;                       // 0..1, different for each frame that is averaged into a still picture

vec3 viewRay(vec2 uv) { return normalize(uRayCorner + uRayAcross * uv.x + uRayUp * uv.y); }
