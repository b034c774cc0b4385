#version 330 core

// A corner of a triangle of the walls or of the slice. Raster in engine/simulations/enclosure/display/ follows
// the same rules without OpenGL.
uniform mat4 toClip;
uniform vec3 viewer; // The direction towards the camera.

layout(location = 0) in vec3 place;
layout(location = 1) in vec3 normal; // Into the gas. Zero for the slice, which has two sides.
layout(location = 2) in vec2 state;  // The value; and 1 on the wall that is singled out, −1 on the others.

out float value;
out vec3 weights; // Of the triangle's corners.
flat out float facing;
flat out int muted;
flat out int mirror;

void main() {
    bool highlighted = state.y > 0.0;
    mirror = int(isnan(state.x));
    muted = int(state.y < 0.0);
    value = mirror == 1 ? 0.0 : state.x;
    weights = vec3(equal(ivec3(gl_VertexID % 3), ivec3(0, 1, 2)));
    facing = dot(normal, viewer);

    gl_Position = toClip * vec4(place, 1.0);
    if (normal != vec3(0.0)) // A slice that lies on a wall covers it.
        gl_Position.z += 0.00005;
    if (highlighted) // Before all else; and of the two sides of a sheet, the one that looks this way wins.
        gl_Position.z += facing < 0.0 ? -0.9999 : -1.0;
    else if (facing < 0.0) // The near walls are left out, to look inside.
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}
