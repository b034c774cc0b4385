#version 330 core

// Colours a picture and draws its isolines. shade() in ui/shading.cpp does the same without OpenGL.
uniform sampler2D picture;
uniform sampler2D colours;
uniform vec2 lastSample; // The picture may fill only a corner of its texture.
uniform vec2 origin;     // The canvas, in samples.
uniform vec2 extent;
uniform float low;
uniform float high;
uniform bool cells;      // Flat colour around each sample.
uniform float bands;     // Between isolines; 0 for none.
uniform float lineWidth; // In pixels.
uniform vec3 background;

in vec2 place;
out vec4 colour;

float levelAt(ivec2 texel) {
    return (texelFetch(picture, texel, 0).r - low) / (high - low);
}

// A sample without a value blanks its own cell, and no more.
float levelOr(float other, ivec2 texel) {
    float level = levelAt(texel);
    return isnan(level) ? other : level;
}

void main() {
    vec2 at = origin + place * extent;
    vec2 inside = clamp(at, vec2(0.0), lastSample);
    ivec2 corner = ivec2(min(floor(inside), lastSample - 1.0));
    vec2 fraction = inside - vec2(corner);
    float nearest = levelAt(ivec2(inside + 0.5));
    float level = mix(mix(levelOr(nearest, corner), levelOr(nearest, corner + ivec2(1, 0)), fraction.x),
                      mix(levelOr(nearest, corner + ivec2(0, 1)), levelOr(nearest, corner + ivec2(1, 1)), fraction.x),
                      fraction.y);
    float shown = clamp(cells ? nearest : level, 0.0, 1.0);
    vec3 fill = texelFetch(colours, ivec2(int(shown * 255.0 + 0.5), 0), 0).rgb;

    float band = level * bands;
    float slope = length(vec2(dFdx(band), dFdy(band)));
    float line = round(band);
    if (line > 0.0 && line < bands && slope >= 1e-4 && slope < 0.5) {
        float cover = clamp(0.5 + 0.5 * lineWidth - abs(band - line) / slope, 0.0, 1.0);
        fill = mix(fill, vec3(shown < 0.65 ? 1.0 : 0.0), 0.55 * cover);
    }
    bool outside = isnan(nearest) || distance(at, inside) > 0.5;
    colour = vec4(outside ? background : fill, 1.0);
}
