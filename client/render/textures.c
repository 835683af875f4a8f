#include "render/textures.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "scene/markings.h"
#include "scene/palette.h"

#include <stdlib.h>

enum { SKIN_TEXELS = 128 };

static uint8_t byte_of(float share) {
    return (uint8_t)lrintf(255 * glm_clamp_zo(share));
}

GLuint texture_of_skin(Gpu *gpu, int pattern) {
    uint8_t(*pixels)[4] = alloc_zeroed((size_t)SKIN_TEXELS * SKIN_TEXELS, 4);
    for (int y = 0; y < SKIN_TEXELS; y++) {
        for (int x = 0; x < SKIN_TEXELS; x++) {
            float across = fabsf(((float)y + 0.5f) / SKIN_TEXELS - 0.5f);
            float marking = marking_at(pattern, ((float)x + 0.5f) / SKIN_TEXELS, across);
            pixels[y * SKIN_TEXELS + x][0] = byte_of(marking);
            pixels[y * SKIN_TEXELS + x][1] = byte_of(-marking);
        }
    }
    GLuint texture = gpu_make_texture(gpu, UNIT_SKIN, SKIN_TEXELS, SKIN_TEXELS, 4, pixels);
    gpu_add_mipmaps(gpu, SKIN_TEXELS, SKIN_TEXELS, (uint8_t *)pixels);
    free(pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    return texture;
}

static uint8_t shadow_of(Tile tile) {
    if (tile == TILE_WALL) {
        return 255;
    }
    return tile == TILE_GLASS ? 200 : 0;
}

GLuint texture_of_cells(Gpu *gpu, const World *world) {
    const Map *map = &world->space->map;
    bool can_join = !map_is_always_a_plane(map);
    uint8_t(*pixels)[4] = alloc_zeroed((size_t)map_cell_count(map), 4);
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        Tile tile = map->tiles[cell];
        pixels[cell][0] = tile == TILE_GAP ? 255 : 0;
        pixels[cell][1] = can_join ? 255 : 0;
        pixels[cell][2] = shadow_of(tile);
        pixels[cell][3] = world->zone.stages ? world->zone.stages[cell] : 0;
    }
    GLuint texture = gpu_make_texture(gpu, UNIT_CELLS, map->width, map->height, 4, pixels);
    free(pixels);
    return texture;
}
