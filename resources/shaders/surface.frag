#version 330 core

// Values are not lit, so that every colour can be read off the colour bar. colourSurfaces() in
// ui/enclosure/scenery_picture.cpp does the same without OpenGL.
uniform sampler2D colours;
uniform float low;
uniform float high;
uniform vec4 blankEdgeOn; // Of a face without a value.
uniform vec4 blankFaceOn;
uniform vec4 hatch; // The stripes on a mirror.
uniform float hatchPixels;
uniform vec4 meshInk;
uniform float lineWidth; // In pixels.

in float value;
in vec3 weights;
flat in float facing;
flat in int muted;
flat in int mirror;
out vec4 colour;

void main() {
    float level = clamp((value - low) / (high - low), 0.0, 1.0);
    vec3 fill = texelFetch(colours, ivec2(int(level * 255.0 + 0.5), 0), 0).rgb;
    if (muted == 1 || mirror == 1)
        fill = mix(blankEdgeOn, blankFaceOn, abs(facing)).rgb;
    if (mirror == 1 && mod(gl_FragCoord.x - gl_FragCoord.y, hatchPixels) < hatchPixels / 6.0)
        fill = hatch.rgb;

    vec3 pixelsFromSides = weights / max(fwidth(weights), 1e-9);
    float nearest = min(pixelsFromSides.x, min(pixelsFromSides.y, pixelsFromSides.z));
    float cover = clamp(0.5 + 0.5 * lineWidth - nearest, 0.0, 1.0);
    colour = vec4(mix(fill, meshInk.rgb, meshInk.a * cover), 1.0);
}
