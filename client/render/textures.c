#include "render/textures.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "scene/palette.h"

#include <stdlib.h>

enum { TILE_TEXELS = 256, SKIN_TEXELS = 128 };

static float noise_at(int x, int y) {
    return (float)(mix64((uint64_t)y << 32 | (uint32_t)x) & 0xFFFF) / 0xFFFF;
}

static float fraction(float value) {
    return value - floorf(value);
}

static vec4s paint_tiles(int pattern, vec2s share, float grain) {
    (void)pattern;
    vec2s inside = v2(fraction(2 * share.x) - 0.5f, fraction(2 * share.y) - 0.5f);
    vec2s corner = v2(fmaxf(fabsf(inside.x) - 0.36f, 0), fmaxf(fabsf(inside.y) - 0.36f, 0));
    float out = glms_vec2_norm(corner);
    float bevel = glm_smoothstep(0.06f, 0.11f, out) * (1 - glm_smoothstep(0.12f, 0.14f, out));
    vec2s slope = glms_vec2_scale(corner, out > 0 ? 0.42f * bevel / out : 0);
    // A slight dome gives each tile a highlight of its own.
    return (vec4s){{(share.x < 0.5f) == (share.y < 0.5f) ? 1.0f : 0.0f,
                    0.5f + copysignf(slope.x, inside.x) + 0.12f * inside.x,
                    0.5f + copysignf(slope.y, inside.y) + 0.12f * inside.y,
                    (0.94f + 0.06f * grain) * (1 - 0.62f * glm_smoothstep(0.105f, 0.135f, out))}};
}

static vec4s paint_skin(int pattern, vec2s share, float grain) {
    float across = fabsf(share.y - 0.5f);
    float marking = marking_at(pattern, share.x, across);
    float row = 11 * share.y;
    float arc = fraction(row) - 0.5f;
    float scale = fraction(12 * share.x + 0.5f * floorf(row) + 1.6f * arc * arc);
    return (vec4s){{marking, fmaxf(-marking, 0.6f * glm_smoothstep(0.36f, 0.5f, across)),
                    0.8f + 0.17f * scale + 0.03f * grain, 1}};
}

static GLuint repeating_texture(Gpu *gpu, TextureUnit unit, const Quality *quality, int size,
                                int pattern,
                                vec4s (*paint)(int pattern, vec2s share, float grain)) {
    uint8_t(*pixels)[4] = alloc_zeroed((size_t)size * size, 4);
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            vec2s share = v2(((float)x + 0.5f) / (float)size, ((float)y + 0.5f) / (float)size);
            vec4s colour = paint(pattern, share, noise_at(x / 2, y / 2));
            for (int channel = 0; channel < 4; channel++) {
                pixels[y * size + x][channel] =
                    (uint8_t)lrintf(255 * glm_clamp_zo(colour.raw[channel]));
            }
        }
    }
    GLuint texture = gpu_make_texture(gpu, unit, size, size, 4, pixels);
    free(pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    quality->fine_filtering ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST);
    return texture;
}

GLuint texture_of_tiles(Gpu *gpu, const Quality *quality) {
    return repeating_texture(gpu, UNIT_PATTERN, quality, TILE_TEXELS, 0, paint_tiles);
}

GLuint texture_of_skin(Gpu *gpu, const Quality *quality, int pattern) {
    return repeating_texture(gpu, UNIT_SKIN, quality, SKIN_TEXELS, pattern, paint_skin);
}

// Where the edges can be joined, a gap's shade marks it as part of the sheet.
static uint8_t shade_of(Tile tile, Cell cell, bool can_join) {
    if (tile == TILE_GAP) {
        return can_join ? 255 : 0;
    }
    return (uint8_t)(255 * noise_at(cell, 0));
}

static uint8_t shadow_of(Tile tile) {
    if (tile == TILE_WALL) {
        return 255;
    }
    return tile == TILE_GLASS ? 130 : 0;
}

GLuint texture_of_cells(Gpu *gpu, const World *world) {
    const Map *map = &world->space->map;
    bool can_join = !map_is_always_a_plane(map);
    uint8_t(*pixels)[4] = alloc_zeroed((size_t)map_cell_count(map), 4);
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        Tile tile = map->tiles[cell];
        pixels[cell][0] = tile == TILE_GAP ? 255 : 0;
        pixels[cell][1] = shade_of(tile, cell, can_join);
        pixels[cell][2] = shadow_of(tile);
        pixels[cell][3] = world->zone.stages ? world->zone.stages[cell] : 0;
    }
    GLuint texture = gpu_make_texture(gpu, UNIT_CELLS, map->width, map->height, 4, pixels);
    free(pixels);
    return texture;
}
