#include "scene/land_paint.h"

#include "base/alloc.h"
#include "scene/palette.h"

#include <stdlib.h>
#include <string.h>

// The drawn head is behind the real one, and paint must not run ahead of it.
static const float LEAST_DELAY_SECONDS = 0.1f;
// A sweep slows down nowhere, but takes no longer than this across any map.
static const float SWEEP_SECONDS = 1.3f;
static const float HALF_SWEEP_CELLS = 24;
static const float DRYING_SECONDS = 0.5f;
static const float RIPPLE_CELLS_PER_SECOND = 22;
enum { MOST_RIPPLE_CELLS = 16384 };

static LandTexel texel_of(vec3s colour) {
    vec4s shown = colour_for_screen(colour, 1);
    return (LandTexel){
        .colour = {(uint8_t)(255 * shown.x), (uint8_t)(255 * shown.y), (uint8_t)(255 * shown.z)}};
}

void land_paint_init(LandPaint *paint, const World *world) {
    const Map *map = &world->space->map;
    size_t cells = (size_t)map_cell_count(map);
    *paint = (LandPaint){0};
    if (world->land) {
        paint->texels = alloc_zeroed(cells, sizeof(LandTexel));
        paint->owners = alloc_zeroed(cells, sizeof(uint16_t));
        paint->due = alloc_zeroed(cells, sizeof(double));
        paint->row_updates = alloc_zeroed((size_t)map->height, sizeof(int));
        cell_set_reset(&paint->is_changing, map);
        paint->looks[0] = texel_of(named_colour(COLOUR_UNCLAIMED));
        for (size_t cell = 0; cell < cells; cell++) {
            paint->texels[cell] = paint->looks[0];
        }
    }
}

void land_paint_free(LandPaint *paint) {
    free(paint->texels);
    free(paint->owners);
    free(paint->due);
    free(paint->changing.cells);
    free(paint->row_updates);
    cell_set_free(&paint->is_changing);
    cell_set_free(&paint->rippled);
}

static void schedule(LandPaint *paint, Cell cell, double due) {
    paint->due[cell] = due;
    if (cell_set_add(&paint->is_changing, cell)) {
        cell_list_add(&paint->changing, cell);
    }
}

// Land spreads from its new owner's head, and drains away from where its old owner died.
static float sweep_delay(const World *world, Cell cell, int seat) {
    const Map *map = &world->space->map;
    const Snake *snake = &world->snakes[seat];
    Topology topology = fold_topology_on(world->fold, world->tick);
    Shape shape = {.width = (float)map->width, .height = (float)map->height};
    Cell head = snake->ring ? snake_head(snake).cell : cell;
    float cells = cells_between((int)topology, shape_unit_point(shape, cell_centre(map, cell)),
                                shape_unit_point(shape, cell_centre(map, head)),
                                v2(shape.width, shape.height));
    return LEAST_DELAY_SECONDS + SWEEP_SECONDS * cells / (cells + HALF_SWEEP_CELLS);
}

// A wave leaves each side of a loop that took nothing, and the player sees the two meet.
static void ripple(LandPaint *paint, const World *world, int seat) {
    CellList reached = {0};
    cell_set_reset(&paint->rippled, &world->space->map);
    cell_list_add(&reached, snake_head(&world->snakes[seat]).cell);
    schedule(paint, reached.cells[0], paint->clock + (double)LEAST_DELAY_SECONDS);
    for (int i = 0; i < reached.count && reached.count < MOST_RIPPLE_CELLS; i++) {
        for (int side = 0; side < SIDE_COUNT; side++) {
            Link link = world_link_on(world, world->tick, reached.cells[i], side);
            if (!space_blocks(world->space, link) && !land_belongs_to(world, link.cell, seat) &&
                cell_set_add(&paint->rippled, link.cell)) {
                cell_list_add(&reached, link.cell);
                schedule(paint, link.cell,
                         paint->due[reached.cells[i]] + (double)(1 / RIPPLE_CELLS_PER_SECOND));
            }
        }
    }
    free(reached.cells);
}

static void note_row(LandPaint *paint, const World *world, Cell first) {
    int width = world->space->map.width;
    const uint16_t *owners = world->land->owners;
    if (memcmp(paint->owners + first, owners + first, (size_t)width * sizeof *owners) == 0) {
        return;
    }
    for (Cell cell = first; cell < first + width; cell++) {
        if (owners[cell] != paint->owners[cell]) {
            int seat = (owners[cell] ? owners[cell] : paint->owners[cell]) - 1;
            schedule(paint, cell, paint->clock + (double)sweep_delay(world, cell, seat));
            paint->owners[cell] = owners[cell];
        }
    }
}

void land_paint_note_tick(LandPaint *paint, const World *world, int followed) {
    const Map *map = &world->space->map;
    const Land *land = world->land;
    if (!land) {
        return;
    }
    for (int y = 0; y < map->height; y++) {
        note_row(paint, world, map_cell(map, 0, y));
    }
    for (int i = 0; i < land->capture_count; i++) {
        if (land->captures[i].snake == followed && land->captures[i].cells == 0) {
            ripple(paint, world, followed);
        }
    }
}

void land_paint_note_snapshot(LandPaint *paint, const World *world) {
    if (!world->land) {
        return;
    }
    for (Cell cell = 0; cell < map_cell_count(&world->space->map); cell++) {
        if (paint->owners[cell] != world->land->owners[cell]) {
            paint->owners[cell] = world->land->owners[cell];
            schedule(paint, cell, paint->clock - (double)DRYING_SECONDS);
        }
    }
}

// In play only the followed snake's land is strong, so that the rest keeps out of the way.
static LandTexel look_of(const Match *match, int seat, int followed) {
    int team = match->world.teams[seat];
    vec3s owner = team ? team_colour(team) : snake_colour(match->players[seat].profile.colour);
    bool strong = !match->playing || followed == SNAKE_NONE ||
                  world_are_allies(&match->world, seat, followed);
    return texel_of(land_colour(owner, strong));
}

static void update_looks(LandPaint *paint, const Match *match, int followed) {
    const World *world = &match->world;
    bool changed = false;
    for (int seat = 0; seat < world->snake_capacity; seat++) {
        // After a round, the land of someone who has left keeps its colour.
        if (!match->playing && !match->players[seat].present) {
            continue;
        }
        LandTexel look = look_of(match, seat, followed);
        if ((!match->playing || world->land->holdings[seat].count > 0) &&
            memcmp(&look, &paint->looks[seat + 1], sizeof look) != 0) {
            changed = true;
        }
        paint->looks[seat + 1] = look;
    }
    if (!changed) {
        return;
    }
    for (Cell cell = 0; cell < map_cell_count(&world->space->map); cell++) {
        if (paint->owners[cell] && !cell_set_has(&paint->is_changing, cell)) {
            schedule(paint, cell, paint->clock - (double)DRYING_SECONDS);
        }
    }
}

void land_paint_update(LandPaint *paint, const Match *match, int followed, float seconds) {
    if (!paint->texels) {
        return;
    }
    paint->clock += (double)seconds;
    paint->updates++;
    update_looks(paint, match, followed);
    int kept = 0;
    for (int i = 0; i < paint->changing.count; i++) {
        Cell cell = paint->changing.cells[i];
        float wetness = 1 - (float)(paint->clock - paint->due[cell]) / DRYING_SECONDS;
        if (wetness <= 1) {
            paint->texels[cell] = paint->looks[paint->owners[cell]];
            paint->texels[cell].wetness = (uint8_t)(fmaxf(wetness, 0) * UINT8_MAX);
            paint->row_updates[map_y(&match->world.space->map, cell)] = paint->updates;
        }
        if (wetness > 0) {
            paint->changing.cells[kept++] = cell;
        } else {
            cell_set_remove(&paint->is_changing, cell);
        }
    }
    paint->changing.count = kept;
}
