// The fragment stage of an impostor in a shadow map.

in vec2 vUV;

uniform sampler2D uImpostorColor;

void main() {
    if (texture(uImpostorColor, vUV).a < 0.5) discard;
}
