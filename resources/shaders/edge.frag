#version 330 core

uniform vec4 ink;
uniform float width;

in float aside;
out vec4 colour;

void main() {
    colour = vec4(ink.rgb, ink.a * clamp(0.5 + 0.5 * width - abs(aside), 0.0, 1.0));
}
