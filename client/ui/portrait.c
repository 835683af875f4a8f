#include "ui/portrait.h"

#include "scene/markings.h"

#include "base/alloc.h"
#include "scene/palette.h"

#include <stdlib.h>

enum { WIDTH = 280, HEIGHT = 80 };

// Returns brightness and coverage. The picture is 7 cells by 2, and the head is at the right. Its
// dark outline shows a snake of any colour on paper.
static vec2s shade_at(int pattern, vec2s point) {
    const float head_x = 6.1f;
    const float outline = 0.085f;
    const float dark = 0.16f;
    const float pixels_in_cell = HEIGHT / 2.0f;
    float off =
        point.y - 1 - 0.36f * sinf(1.7f * (point.x - head_x)) * glm_clamp_zo(head_x - point.x);
    float radius = point.x < head_x ? 0.54f * sqrtf(glm_clamp_zo((point.x - 0.1f) / 2.2f)) : 0;
    float in_body = radius - fabsf(off);
    float in_head = 0.7f * (1 - hypotf((point.x - head_x) / 0.85f, (point.y - 1) / 0.68f));
    float in_eye = 0.16f - hypotf(point.x - head_x - 0.2f, fabsf(point.y - 1) - 0.28f);
    float depth = fmaxf(in_body, in_head);
    float skin = 1;
    if (in_head < 0) {
        float across = fminf(fabsf(off) / fmaxf(radius, 1e-3f), 1);
        float marking = marking_at(pattern, point.x / 3, asinf(across) / GLM_PIf);
        skin = 0.86f + marking * (marking < 0 ? 0.45f : 0.14f);
    }
    float coloured = glm_clamp_zo(pixels_in_cell * fminf(depth - outline, -in_eye));
    return v2(glm_lerp(dark, skin, coloured), pixels_in_cell * depth);
}

static GLuint make_texture(Gpu *gpu, int pattern) {
    uint8_t(*pixels)[4] = alloc_zeroed((size_t)WIDTH * HEIGHT, 4);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        div_t place = div(i, WIDTH);
        vec2s shade = glms_vec2_clamp(
            shade_at(pattern, scale2(v2((float)place.rem, (float)place.quot), 2.0f / HEIGHT)), 0,
            1);
        pixels[i][0] = pixels[i][1] = pixels[i][2] = (uint8_t)(255 * shade.x);
        pixels[i][3] = (uint8_t)(255 * shade.y);
    }
    GLuint texture = gpu_make_texture(gpu, UNIT_IMAGE, WIDTH, HEIGHT, 4, pixels);
    gpu_add_mipmaps(gpu, WIDTH, HEIGHT, (uint8_t *)pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    free(pixels);
    return texture;
}

void portrait_draw(Canvas *canvas, Box box, vec4s colour, int pattern) {
    if (!canvas->portraits[pattern]) {
        canvas->portraits[pattern] = make_texture(canvas->gpu, pattern);
    }
    canvas_image(canvas, box, canvas->portraits[pattern], colour);
}
