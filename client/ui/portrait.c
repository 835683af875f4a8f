#include "ui/portrait.h"

#include "scene/markings.h"

#include "base/alloc.h"
#include "scene/palette.h"

#include <stdlib.h>

enum { WIDTH = 280, HEIGHT = 80 };

// Returns brightness and coverage. The picture is 7 cells by 2, and the head is at the right.
static vec2s shade_at(int pattern, vec2s point) {
    const float head_x = 6.1f;
    float off =
        point.y - 1 - 0.36f * sinf(1.7f * (point.x - head_x)) * glm_clamp_zo(head_x - point.x);
    float radius = point.x < head_x ? 0.5f * sqrtf(glm_clamp_zo((point.x - 0.1f) / 2.2f)) : 0;
    float skull = hypotf((point.x - head_x) / 0.8f, (point.y - 1) / 0.62f);
    float eye = hypotf(point.x - head_x - 0.2f, fabsf(point.y - 1) - 0.3f);
    if (skull < 1) {
        // Where the head lies over the body, its edge is not softened.
        float coverage = fabsf(off) < radius ? 1 : glm_clamp_zo(25 * (1 - skull));
        return v2(eye < 0.15f ? 0.05f : 0.95f - 0.3f * skull * skull, coverage);
    }
    float across = fminf(fabsf(off) / fmaxf(radius, 1e-3f), 1);
    float marking = marking_at(pattern, point.x / 3, asinf(across) / GLM_PIf);
    return v2((0.78f + marking * (marking < 0 ? 0.5f : 0.22f)) * (1 - 0.3f * across * across),
              40 * (radius - fabsf(off)));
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
    glGenerateMipmap(GL_TEXTURE_2D);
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
