#include "render/flat_maps.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "scene/palette.h"

#include <stddef.h>
#include <stdlib.h>

enum {
    GLOW_TEXELS_PER_CELL = 5,
    LAND_TEXELS_PER_CELL = 8,
    GLOW_MOST_TEXELS = 2048,
    MINIMAP_TEXELS = 240,
    WARNING_TICKS = 3 * TICKS_PER_SECOND
};

// Leaves the texture bound. It does nothing in a match without land.
static void land_texture_update(LandTexture *land, Gpu *gpu, const Scene *scene) {
    const LandPaint *paint = &scene->land;
    const Map *map = scene_map(scene);
    if (!paint->texels) {
        return;
    }
    if (!land->texture) {
        land->texture = gpu_make_texture(gpu, UNIT_LAND, map->width, map->height, 4, paint->texels);
        land->updates = paint->updates;
    }
    gpu_bind_texture(UNIT_LAND, land->texture);
    for (int y = 0; y < map->height; y++) {
        if (paint->row_updates[y] > land->updates) {
            gpu_write_texture_row(gpu, y, map->width, &paint->texels[map_cell(map, 0, y)]);
        }
    }
    land->updates = paint->updates;
}

typedef struct {
    vec2s centre;
    float radius;
    vec3s colour;
} Spot;

typedef struct {
    Spot *items;
    int count;
    int capacity;
} SpotList;

static void add_spot(SpotList *list, vec2s centre, float radius, vec3s colour) {
    list->items = alloc_reserve(list->items, &list->capacity, list->count + 1, sizeof(Spot));
    list->items[list->count++] = (Spot){.centre = centre, .radius = radius, .colour = colour};
}

static SpotList list_spots(const Map *map, const ThingList *fixed, int *trigger_count) {
    SpotList list = {0};
    for (int i = 0; i < fixed->count; i++) {
        const Thing *thing = &fixed->items[i];
        if (thing_is_landmark(thing)) {
            add_spot(&list, thing->point, map->kind == MAP_QUEST ? 0.6f : 1, thing->colour);
        }
    }
    *trigger_count = list.count;
    // In a curved arena every doorway is a portal, and none is marked.
    if (map->room_size) {
        return list;
    }
    for (int i = 0; i < map->portal_count; i++) {
        const Portal *portal = &map->portals[i];
        for (int offset = 0; offset < portal->width; offset++) {
            for (int end = 0; end < 2; end++) {
                Cell cell = portal_end_cell(map, portal->ends[end], offset);
                add_spot(&list, cell_centre(map, cell), 0.8f, portal_colour(i));
            }
        }
    }
    return list;
}

void flat_maps_init(FlatMaps *maps, Gpu *gpu, const Scene *scene) {
    const Map *map = scene_map(scene);
    int longest = max_int(map->width, map->height);
    int per_cell = min_int(scene->land.texels ? LAND_TEXELS_PER_CELL : GLOW_TEXELS_PER_CELL,
                           GLOW_MOST_TEXELS / longest);
    *maps = (FlatMaps){
        .minimap_tick = -1,
        .glow = target_flat(gpu, UNIT_GLOW, map->width * per_cell, map->height * per_cell),
        .minimap = target_flat(gpu, UNIT_IMAGE, max_int(1, MINIMAP_TEXELS * map->width / longest),
                               max_int(1, MINIMAP_TEXELS * map->height / longest))};
    SpotList spots = list_spots(map, &scene->things.fixed, &maps->trigger_spot_count);
    maps->spot_count = spots.count;
    glGenVertexArrays(1, &maps->spot_array);
    glBindVertexArray(maps->spot_array);
    gpu_fill_buffer(gpu, GL_ARRAY_BUFFER, &maps->spots, spots.items, spots.count * sizeof(Spot));
    gpu_float_attribute(0, 2, sizeof(Spot), offsetof(Spot, centre), 1);
    gpu_float_attribute(1, 1, sizeof(Spot), offsetof(Spot, radius), 1);
    gpu_float_attribute(2, 3, sizeof(Spot), offsetof(Spot, colour), 1);
    free(spots.items);
}

void flat_maps_free(FlatMaps *maps) {
    target_free(&maps->glow);
    target_free(&maps->minimap);
    glDeleteTextures(1, &maps->land.texture);
    glDeleteVertexArrays(1, &maps->spot_array);
    glDeleteBuffers(1, &maps->spots);
}

static void wipe_near_districts(const FlatMaps *maps, const Culling *culling) {
    int count = culling->columns * culling->rows;
    int width = maps->glow.width;
    int height = maps->glow.height;
    glEnable(GL_SCISSOR_TEST);
    for (int i = 0; i < count; i++) {
        div_t place = div(i, culling->columns);
        if ((culling->districts[i].near && culling->districts[i].in_view) ||
            i == maps->pictures % count) {
            glScissor(place.rem * width / culling->columns, place.quot * height / culling->rows,
                      width / culling->columns + 1, height / culling->rows + 1);
            glDrawArrays(GL_TRIANGLES, 0, 3);
        }
    }
    glDisable(GL_SCISSOR_TEST);
}

static void set_seams(const Gpu *gpu, const Scene *scene) {
    static const char *const NAMES[SIDE_COUNT] = {"u_seams[0]", "u_seams[1]", "u_seams[2]",
                                                  "u_seams[3]"};
    vec4s tears;
    for (int side = 0; side < SIDE_COUNT; side++) {
        Seam seam = seam_on(scene_map(scene), scene->topology, side, 0);
        gpu_set_vec4(gpu, NAMES[side],
                     colour_for_screen(scale3(seam.colour, 0.8f * (1 - scene->unsettled_seams)),
                                       seam.mirrored));
        tears.raw[side] =
            tearing_opens_side(&scene->tearing, scene_map(scene), side) ? scene->tearing.glow : 0;
    }
    gpu_set_vec4(gpu, "u_tears", tears);
}

static void draw_ground(const FlatMaps *maps, Gpu *gpu, const Scene *scene, const Culling *culling,
                        const Food *food, bool minimap) {
    const World *world = &scene->match->world;
    bool portals = minimap || scene->view == VIEW_SURFACE;
    target_bind(minimap ? &maps->minimap : &maps->glow);
    glDisable(GL_BLEND);
    gpu_use(gpu, scene->land.texels ? PROGRAM_FLAT_LAND : PROGRAM_FLAT_CELLS);
    gpu_set_int(gpu, "u_minimap", minimap);
    set_seams(gpu, scene);
    vec2s zone = v2(-1, -1);
    if (world->zone.stages) {
        zone = v2((float)zone_stage_on(&world->zone, world->tick + TICKS_PER_STEP),
                  (float)zone_stage_on(&world->zone, world->tick + WARNING_TICKS));
    }
    gpu_set_vec2(gpu, "u_zone", zone);
    glBindVertexArray(gpu->empty_array);
    if (!minimap && culling->is_large && scene->view == VIEW_SURFACE && maps->pictures > 0) {
        wipe_near_districts(maps, culling);
    } else {
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }

    glEnable(GL_BLEND);
    glBlendEquation(minimap ? GL_FUNC_ADD : GL_MAX);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gpu_use(gpu, PROGRAM_FLAT_SPOT);
    gpu_set_float(gpu, "u_spread", minimap ? 1.0f : 2.3f);
    gpu_set_float(gpu, "u_softness", minimap ? 0.4f : 1.0f);
    gpu_set_vec4(gpu, "u_tint", minimap ? glms_vec4_one() : (vec4s){{0.72f, 0.72f, 0.72f, 0.3f}});
    glBindVertexArray(maps->spot_array);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4,
                          portals ? maps->spot_count : maps->trigger_spot_count);
    food_draw_flat(food);
}

static void draw_snakes(Gpu *gpu, const Scene *scene, const Tubes *tubes, bool minimap) {
    // A snake must darken the land under it, to stand out from its own colour.
    if (scene->land.texels) {
        glBlendEquation(GL_FUNC_ADD);
    }
    tubes_draw_flat(tubes, gpu, scene, minimap);
}

void flat_maps_draw(FlatMaps *maps, Gpu *gpu, const Scene *scene, const Culling *culling,
                    const Tubes *tubes, const Food *food, float least_seconds) {
    if (maps->pictures > 0 && scene->clock < maps->drawn_at + (double)least_seconds) {
        return;
    }
    maps->drawn_at = scene->clock;
    land_texture_update(&maps->land, gpu, scene);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    draw_ground(maps, gpu, scene, culling, food, false);
    draw_snakes(gpu, scene, tubes, false);

    // On a large map a snake takes several steps to cross one of the minimap's texels.
    Tick tick = scene->match->world.tick / (culling->is_large ? TICKS_PER_SECOND / 2 : 1);
    if (maps->minimap_tick != tick) {
        maps->minimap_tick = tick;
        draw_ground(maps, gpu, scene, culling, food, true);
        draw_snakes(gpu, scene, tubes, true);
    }
    glBlendEquation(GL_FUNC_ADD);
    maps->pictures = maps->pictures % INT32_MAX + 1;
}
