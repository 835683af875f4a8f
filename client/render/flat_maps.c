#include "render/flat_maps.h"

#include "scene/seams.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "scene/palette.h"

#include <stddef.h>
#include <stdlib.h>

enum { MARKS_MOST_TEXELS = 2048, MINIMAP_TEXELS = 240, WARNING_TICKS = 3 * TICKS_PER_SECOND };

// A snake's shadow, its halo and its glow are this many times as wide as the snake.
static const float SHADOW_SPREAD = 1.5f;
static const float HALO_SPREAD = 1.9f;
static const float GLOW_SPREAD = 3.2f;
// A mark with any less of the paper's colour in it would be taken for a gap.
static const float LEAST_PAPER = 0.21f;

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
    // This is a Topology, which gives the spot its outline.
    float sign;
} Spot;

typedef struct {
    Spot *items;
    int count;
    int capacity;
} SpotList;

static void add_spot(SpotList *list, Spot spot) {
    list->items = alloc_reserve(list->items, &list->capacity, list->count + 1, sizeof spot);
    list->items[list->count++] = spot;
}

static SpotList list_spots(const Map *map, const ThingList *fixed) {
    SpotList list = {0};
    // In an arena a sign is larger than its cell, so that its outline can be made out.
    float radius = map->kind == MAP_QUEST ? 0.5f : 0.042f * (float)max_int(map->width, map->height);
    for (int i = 0; i < fixed->count; i++) {
        const Thing *thing = &fixed->items[i];
        if (thing_is_landmark(thing)) {
            int sign = thing->kind == THING_TRIGGER ? thing->which : TOPOLOGY_SPHERE;
            add_spot(&list, (Spot){.centre = thing->point,
                                   .radius = radius,
                                   .colour = scale3(thing->colour, 0.7f),
                                   .sign = (float)sign});
        }
    }
    // In a curved arena every doorway is a portal, and none is marked.
    if (map->room_size) {
        return list;
    }
    for (int i = 0; i < map->portal_count; i++) {
        const Portal *portal = &map->portals[i];
        for (int offset = 0; offset < portal->width; offset++) {
            for (int end = 0; end < 2; end++) {
                Cell cell = portal_end_cell(map, portal->ends[end], offset);
                add_spot(&list, (Spot){.centre = cell_centre(map, cell),
                                       .radius = 0.7f,
                                       .colour = portal_colour(i),
                                       .sign = TOPOLOGY_PLANE});
            }
        }
    }
    return list;
}

void flat_maps_init(FlatMaps *maps, Gpu *gpu, const Scene *scene, int marks_per_cell) {
    const Map *map = scene_map(scene);
    int longest = max_int(map->width, map->height);
    int per_cell = min_int(marks_per_cell, MARKS_MOST_TEXELS / longest);
    *maps = (FlatMaps){
        .minimap_tick = -1,
        .marks = target_flat(gpu, UNIT_MARKS, map->width * per_cell, map->height * per_cell),
        .minimap = target_flat(gpu, UNIT_IMAGE, max_int(1, MINIMAP_TEXELS * map->width / longest),
                               max_int(1, MINIMAP_TEXELS * map->height / longest))};
    SpotList spots = list_spots(map, &scene->things.fixed);
    maps->spot_count = spots.count;
    glGenVertexArrays(1, &maps->spot_array);
    glBindVertexArray(maps->spot_array);
    gpu_fill_buffer(gpu, GL_ARRAY_BUFFER, &maps->spots, spots.items, spots.count * sizeof(Spot));
    gpu_float_attribute(0, 2, sizeof(Spot), offsetof(Spot, centre), 1);
    gpu_float_attribute(1, 1, sizeof(Spot), offsetof(Spot, radius), 1);
    gpu_float_attribute(2, 3, sizeof(Spot), offsetof(Spot, colour), 1);
    gpu_float_attribute(3, 1, sizeof(Spot), offsetof(Spot, sign), 1);
    free(spots.items);
}

void flat_maps_free(FlatMaps *maps) {
    target_free(&maps->marks);
    target_free(&maps->minimap);
    glDeleteTextures(1, &maps->land.texture);
    glDeleteVertexArrays(1, &maps->spot_array);
    glDeleteBuffers(1, &maps->spots);
}

static void wipe_near_districts(const FlatMaps *maps, const Gpu *gpu, const Culling *culling) {
    int count = culling->columns * culling->rows;
    int width = maps->marks.width;
    int height = maps->marks.height;
    glEnable(GL_SCISSOR_TEST);
    for (int i = 0; i < count; i++) {
        div_t place = div(i, culling->columns);
        if ((culling->districts[i].near && culling->districts[i].in_view) ||
            i == maps->pictures % count) {
            glScissor(place.rem * width / culling->columns, place.quot * height / culling->rows,
                      width / culling->columns + 1, height / culling->rows + 1);
            gpu_draw(gpu, GL_TRIANGLES, 3, 1);
        }
    }
    glDisable(GL_SCISSOR_TEST);
}

// Edges that a fold is bringing together have their stitches before the links change.
static Seam seam_to_show(const Scene *scene, Side side) {
    Seam shown = seam_on(scene_map(scene), (Topology)scene->shape.surface, side, 0);
    return shown.open ? shown : seam_on(scene_map(scene), scene->topology, side, 0);
}

static void set_seams(const Gpu *gpu, const Scene *scene) {
    static const char *const NAMES[SIDE_COUNT] = {"u_seams[0]", "u_seams[1]", "u_seams[2]",
                                                  "u_seams[3]"};
    vec3s shade = folding_palette(&scene->folding, &scene->match->world, 1).shade;
    vec4s tears;
    for (int side = 0; side < SIDE_COUNT; side++) {
        Seam seam = seam_to_show(scene, side);
        float reach = seam.mirrored ? 0.2f : 0;
        // The colours pair the edges, as on the minimap. On land they would pass for an owner's.
        vec3s colour = scene->land.texels ? glms_vec3_mul(shade, shade) : seam.colour;
        gpu_set_vec4(gpu, NAMES[side], colour_for_screen(colour, seam.open ? reach : -1));
        tears.raw[side] =
            tearing_opens_side(&scene->tearing, scene_map(scene), side) ? scene->tearing.glow : 0;
    }
    gpu_set_vec4(gpu, "u_tears", tears);
}

// Shadows fall to the right of the picture and down it, away from the light.
static vec2s shadow_shift(const Scene *scene) {
    if (scene->view != VIEW_SURFACE) {
        return v2(0, 0);
    }
    mat4s frame =
        glms_mat4_mul(camera_view(&scene->camera), shape_frame(scene->shape, scene->folding.head));
    vec3s away = v3(0.2f * scene->folding.flip, -0.26f, 0);
    return v2(dot3(away, unit3(glms_vec3(frame.col[0]))),
              dot3(away, unit3(glms_vec3(frame.col[2]))));
}

static void draw_ground(const FlatMaps *maps, Gpu *gpu, const Scene *scene, const Culling *culling,
                        bool minimap) {
    const World *world = &scene->match->world;
    const Target *target = minimap ? &maps->minimap : &maps->marks;
    target_bind(target);
    glDisable(GL_BLEND);
    gpu_use(gpu, scene->land.texels ? PROGRAM_FLAT_LAND : PROGRAM_FLAT_CELLS);
    gpu_set_int(gpu, "u_minimap", minimap);
    gpu_set_vec3(gpu, "u_wall", glms_vec3(FAINT_INK));
    gpu_set_vec3(gpu, "u_pond", glms_vec3_sqrt(named_colour(COLOUR_POND)));
    gpu_set_int(gpu, "u_deadly", edges_look_deadly(scene_map(scene)));
    gpu_set_float(gpu, "u_texel", (float)scene_map(scene)->width / (float)target->width);
    gpu_set_vec2(gpu, "u_shadow_shift", scale2(shadow_shift(scene), 1.1f));
    set_seams(gpu, scene);
    vec2s zone = v2(-1, -1);
    if (world->zone.stages) {
        zone = v2((float)zone_stage_on(&world->zone, world->tick + TICKS_PER_STEP),
                  (float)zone_stage_on(&world->zone, world->tick + WARNING_TICKS));
    }
    gpu_set_vec2(gpu, "u_zone", zone);
    glBindVertexArray(gpu->empty_array);
    if (!minimap && culling->is_large && scene->view == VIEW_SURFACE && maps->pictures > 0) {
        wipe_near_districts(maps, gpu, culling);
    } else {
        gpu_draw(gpu, GL_TRIANGLES, 3, 1);
    }
    glEnable(GL_BLEND);
}

static vec4s glow_of(const SnakePose *pose, float whiteness) {
    vec3s brightest = scale3(pose->colour, 1 / glms_vec3_max(pose->colour));
    return colour_for_screen(mix3(brightest, v3(1, 1, 1), whiteness), LEAST_PAPER);
}

// A snake that boosts lights the floor in its own colour.
static void draw_boost_glows(Gpu *gpu, const Scene *scene, const Tubes *tubes) {
    gpu_set_vec2(gpu, "u_shift", v2(0, 0));
    for (int id = 0; id < tubes->count; id++) {
        const SnakePose *pose = &scene->poses[id];
        if (tubes->tubes[id].has_shadow && pose->alive && pose->boost > 0.05f) {
            vec4s glow = glms_vec4_lerp(glms_vec4_one(), glow_of(pose, 0.45f), pose->boost);
            tubes_draw_flat(tubes, gpu, scene, id, glow, GLOW_SPREAD);
        }
    }
}

static void draw_shadows(Gpu *gpu, const Scene *scene, const Tubes *tubes, const Food *food) {
    vec4s colour = shadow_colour(folding_palette(&scene->folding, &scene->match->world, 1));
    vec2s shift = shadow_shift(scene);
    // The darkest stays, so that a shadow that overlaps itself at a bend has no streaks.
    glBlendEquation(GL_MIN);
    tubes_begin_flat(tubes, gpu);
    gpu_set_int(gpu, "u_minimap", false);
    gpu_set_vec2(gpu, "u_shift", shift);
    gpu_set_vec4(gpu, "u_clear", glms_vec4_one());
    for (int id = 0; id < tubes->count; id++) {
        if (tubes->tubes[id].has_shadow) {
            vec4s shadow = glms_vec4_lerp(colour, glms_vec4_one(), scene->poses[id].boost);
            tubes_draw_flat(tubes, gpu, scene, id, shadow, SHADOW_SPREAD);
        }
    }
    draw_boost_glows(gpu, scene, tubes);
    gpu_use(gpu, PROGRAM_FLAT_SHADOW);
    // Food lights the floor round it, where anything else shades it.
    gpu_set_vec4(gpu, "u_colour", colour_for_screen(named_colour(COLOUR_FOOD_GLOW), LEAST_PAPER));
    gpu_set_float(gpu, "u_radius", 0.88f);
    food_draw_flat(food);
    gpu_set_vec4(gpu, "u_colour", colour);
    glBindVertexArray(gpu->empty_array);
    for (int id = 0; id < tubes->count; id++) {
        const SnakePose *pose = &scene->poses[id];
        if (tubes->tubes[id].has_shadow && pose->alive) {
            gpu_set_float(gpu, "u_radius", 0.6f * SHADOW_SPREAD * pose->girth + 0.01f);
            glVertexAttrib2fv(0, add2(pose->head.point, shift).raw);
            gpu_draw(gpu, GL_TRIANGLE_STRIP, 4, 1);
        }
    }
    glBlendEquation(GL_FUNC_ADD);
}

// The followed snake has a pale halo, which parts it from its own land.
static void draw_halo(Gpu *gpu, const Scene *scene, const Tubes *tubes) {
    int id = scene->followed;
    if (id == SNAKE_NONE || !scene->poses[id].alive || !tubes->tubes[id].has_shadow) {
        return;
    }
    // The light pales the ink that is there, and lets less of the paper's colour through.
    glBlendEquationSeparate(GL_FUNC_ADD, GL_MIN);
    glBlendFunc(GL_ONE_MINUS_DST_COLOR, GL_ONE);
    tubes_begin_flat(tubes, gpu);
    gpu_set_vec2(gpu, "u_shift", v2(0, 0));
    gpu_set_vec4(gpu, "u_clear", v4(v3(0, 0, 0), 1));
    tubes_draw_flat(tubes, gpu, scene, id, glow_of(&scene->poses[id], 0.82f), HALO_SPREAD);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

static void draw_lines(Gpu *gpu, const Scene *scene, const Tubes *tubes) {
    const Map *map = scene_map(scene);
    // Where cells are small, a line is wider than its snake, to leave room for its edge.
    float spread = glm_clamp((float)max_int(map->width, map->height) / 22, 1.3f, 2.8f);
    tubes_begin_flat(tubes, gpu);
    gpu_set_int(gpu, "u_minimap", true);
    gpu_set_vec2(gpu, "u_shift", v2(0, 0));
    for (int id = 0; id < tubes->count; id++) {
        if (tubes->tubes[id].is_near) {
            tubes_draw_flat(tubes, gpu, scene, id, colour_for_screen(scene->poses[id].colour, 1),
                            spread);
        }
    }
}

static void draw_spots(const FlatMaps *maps, Gpu *gpu, const Food *food) {
    gpu_use(gpu, PROGRAM_FLAT_SPOT);
    food_draw_flat(food);
    glBindVertexArray(maps->spot_array);
    gpu_draw(gpu, GL_TRIANGLE_STRIP, 4, maps->spot_count);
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
    draw_ground(maps, gpu, scene, culling, false);
    draw_shadows(gpu, scene, tubes, food);
    if (scene->land.texels) {
        draw_halo(gpu, scene, tubes);
    }

    // On a large map a snake takes several steps to cross one of the minimap's texels.
    Tick tick = scene->match->world.tick / (culling->is_large ? TICKS_PER_SECOND / 2 : 1);
    if (maps->minimap_tick != tick) {
        maps->minimap_tick = tick;
        draw_ground(maps, gpu, scene, culling, true);
        glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
        draw_spots(maps, gpu, food);
        draw_lines(gpu, scene, tubes);
        // The tick stands still in a countdown, during which these two shaders may come.
        if (gpu_is_missing(gpu, PROGRAM_FLAT_SPOT, ON_SURFACE) ||
            gpu_is_missing(gpu, PROGRAM_FLAT_TUBE, ON_SURFACE)) {
            maps->minimap_tick = -1;
        }
    }
    maps->pictures = maps->pictures % INT32_MAX + 1;
}
