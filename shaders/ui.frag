in vec2 vUV;
in vec4 vColor;

uniform sampler2D uImage;

out vec4 fragment;

void main() { fragment = vColor * texture(uImage, vUV); }
