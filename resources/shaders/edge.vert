#version 330 core

// Widens an edge into a strip of four corners. See Edge in engine/simulations/enclosure/display/edges.h.
uniform mat4 toClip;
uniform vec3 viewer;
uniform vec2 canvas; // In pixels, like the width.
uniform float width;
uniform bool highlighted;

layout(location = 0) in vec3 start;
layout(location = 1) in vec3 end;
layout(location = 2) in vec3 oneSide;
layout(location = 3) in vec3 otherSide;

out float aside; // Pixels from the middle of the line.

void main() {
    vec4 first = toClip * vec4(start, 1.0);
    vec4 last = toClip * vec4(end, 1.0);
    vec2 along = (last.xy - first.xy) * canvas;
    bool shows = dot(oneSide, viewer) * dot(otherSide, viewer) <= 0.0 && length(along) > 1e-6;
    vec2 across = shows ? normalize(vec2(-along.y, along.x)) : vec2(0.0);
    aside = (gl_VertexID % 2 == 0 ? 0.5 : -0.5) * (width + 1.0); // One more pixel, over which the line fades.

    gl_Position = gl_VertexID < 2 ? first : last;
    gl_Position.xy += 2.0 * aside * across / canvas;
    if (highlighted)
        gl_Position.z -= 1.0;
}
