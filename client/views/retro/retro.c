#include "retro/retro.h"

#include <string.h>

// A ray crosses two sides for each cell of depth at most, and the widest goes further than the
// rest.
enum { MOST_CELLS = 3 * RETRO_LIFETIME_CELLS };

static void cast(const Column *column, vec2s direction) {
    const Scene *scene = column->scene;
    const Space *space = scene->match->world.space;
    const uint8_t *tiles = space->map.tiles;
    Ray ray = ray_start(&space->map, scene->inside_camera.cell, scene->inside_camera.head.origin,
                        direction);
    float lifetime = RETRO_LIFETIME_CELLS * glm_lerp(0.2f, 1, scene->inside_camera.opening);
    Ray path[MOST_CELLS];
    int count = 0;
    bool open = true;
    do {
        path[count++] = ray;
    } while (count < MOST_CELLS && tiles[ray.cell] != TILE_WALL && ray.far < lifetime &&
             (open = ray_step(&ray, space, scene->topology)));
    for (int i = count - 1; i >= 0; i--) {
        bool last = i == count - 1;
        if (last ? !open
                 : (tiles[path[i].cell] == TILE_GAP) != (tiles[path[i + 1].cell] == TILE_GAP)) {
            column_paint_rail(column, &path[i], last);
        }
        column_paint_cell(column, &path[i]);
    }
}

void retro_draw(Retro *retro, const Scene *scene) {
    const InsideCamera *inside_camera = &scene->inside_camera;
    vec2s forward = map_pose_direction(&inside_camera->head, inside_camera->yaw);
    vec2s right = map_pose_direction(&inside_camera->head, inside_camera->yaw + GLM_PI_2f);
    balls_gather(&retro->balls, scene);
    memset(retro->pixels, RETRO_NIGHT, sizeof retro->pixels);
    for (int x = 0; x < RETRO_SIZE; x++) {
        float across = ((float)x + 0.5f - 0.5f * RETRO_SIZE) / RETRO_FOCAL;
        cast(&(Column){retro->pixels, &retro->balls, scene, x},
             add2(forward, scale2(right, across)));
    }
}

void retro_free(Retro *retro) {
    balls_free(&retro->balls);
}
