#include "render/land_texture.h"

void land_texture_update(LandTexture *land, Gpu *gpu, const Scene *scene) {
    const LandPaint *paint = &scene->land;
    const Map *map = scene_map(scene);
    if (!paint->texels) {
        return;
    }
    if (!land->texture) {
        *land = (LandTexture){
            gpu_make_texture(gpu, UNIT_LAND, map->width, map->height, 4, paint->texels),
            paint->updates};
    }
    gpu_bind_texture(UNIT_LAND, land->texture);
    for (int y = 0; y < map->height; y++) {
        if (paint->row_updates[y] > land->updates) {
            gpu_write_texture_row(gpu, y, map->width, &paint->texels[map_cell(map, 0, y)]);
        }
    }
    land->updates = paint->updates;
}

void land_texture_free(LandTexture *land) {
    glDeleteTextures(1, &land->texture);
}
