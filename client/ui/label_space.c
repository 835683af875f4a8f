#include "ui/label_space.h"

#include "base/numbers.h"
#include "scene/visibility.h"

enum { SCENERY_REACH = 5 };
// A nearby head's radius is about this share of the picture's shorter side.
static const float HEAD_SHARE = 0.028f;

static void add_sighting(Sightings *found, const Canvas *canvas, vec4s clip, float strength) {
    bool is_in_picture = clip.w > 0 && fabsf(clip.x) <= clip.w && fabsf(clip.y) <= clip.w;
    if (strength > 0 && is_in_picture && found->count < MOST_SIGHTINGS) {
        found->items[found->count++] =
            (Sighting){.at = canvas_from_clip(canvas, clip), .strength = strength};
    }
}

static Sightings find_in_panes(const LabelSpace *space, vec2s point, float height, float reach) {
    const InsideFrame *inside_frame = space->inside_frame;
    float furthest = length3(glms_vec3(inside_frame->eye)) + reach / 2;
    Sightings found = {0};
    int sector = 0;
    const Pane *pane;
    while ((pane = inside_frame_next_image(inside_frame, point, 0, &sector))) {
        vec4s place = inside_frame_locate(inside_frame, pane, point, height);
        add_sighting(&found, space->canvas, glms_mat4_mulv(inside_frame->projection, place),
                     glm_clamp_zo((furthest - length3(glms_vec3(place))) / 2));
    }
    return found;
}

static Sightings find_on_surface(const LabelSpace *space, vec2s point, float height, float reach) {
    const Canvas *canvas = space->canvas;
    Visibility visibility = visibility_of(space->scene, point, height, reach);
    Sightings found = {0};
    if (visibility.strength > 0) {
        mat4s to_clip = scene_view_projection(space->scene, canvas->width / canvas->height);
        add_sighting(&found, canvas, glms_mat4_mulv(to_clip, v4(visibility.position, 1)),
                     visibility.strength);
    }
    return found;
}

Sightings label_space_find(const LabelSpace *space, vec2s point, float height, float reach) {
    if (space->scene->view == VIEW_SURFACE) {
        return find_on_surface(space, point, height, reach);
    }
    if (space->scene->view == VIEW_UNFOLDED) {
        return find_in_panes(space, point, height, reach);
    }
    return (Sightings){0};
}

float label_space_head_radius(const LabelSpace *space) {
    return HEAD_SHARE * fminf(space->canvas->width, space->canvas->height);
}

static void note_head(LabelSpace *space, vec2s point) {
    float width = 2 * label_space_head_radius(space);
    Sightings found = label_space_find(space, point, SNAKE_HEIGHT, THREAT_STEPS);
    for (int i = 0; i < found.count && space->drawn_count < MOST_LABELS / 2; i++) {
        space->drawn[space->drawn_count++] = box_round(found.items[i].at, v2(width, width));
    }
}

static void note_body(LabelSpace *space, vec2s point, int seat) {
    float width = 1.3f * label_space_head_radius(space);
    Sightings found = label_space_find(space, point, 0, THREAT_STEPS);
    for (int i = 0; i < found.count && space->body_count < MOST_BODY_CELLS; i++) {
        space->bodies[space->body_count].box = box_round(found.items[i].at, v2(width, width));
        space->bodies[space->body_count++].seat = seat;
    }
}

void label_space_note_snakes(LabelSpace *space) {
    const Scene *scene = space->scene;
    const World *world = &scene->match->world;
    for (int id = 0; id < world->snake_capacity; id++) {
        if (scene->poses[id].alive) {
            note_head(space, scene->poses[id].head.point);
        }
    }
    for (int i = 0; i < scene->surroundings.count && space->body_count < MOST_BODY_CELLS; i++) {
        Cell cell = scene->surroundings.bearings[i].cell;
        int seat = world_occupant(world, cell);
        if (seat != SNAKE_NONE) {
            note_body(space, cell_centre(scene_map(scene), cell), seat);
        }
    }
}

static void note_piece_of_scenery(LabelSpace *space, vec2s point) {
    float width = 1.5f * label_space_head_radius(space);
    Sightings found = label_space_find(space, point, 0, THREAT_STEPS);
    for (int i = 0; i < found.count && space->scenery_count < MOST_SCENERY_CELLS; i++) {
        space->scenery[space->scenery_count++] = box_round(found.items[i].at, v2(width, width));
    }
}

static bool is_at_portal(const Scene *scene, Cell cell) {
    for (int side = 0; side < SIDE_COUNT; side++) {
        if (space_link(scene->match->world.space, scene->topology, cell, side).portal) {
            return true;
        }
    }
    return false;
}

void label_space_note_scenery(LabelSpace *space, Cell cell) {
    space->scenery_count = 0;
    const Map *map = scene_map(space->scene);
    int right = min_int(map_x(map, cell) + SCENERY_REACH, map->width - 1);
    int bottom = min_int(map_y(map, cell) + SCENERY_REACH, map->height - 1);
    for (int y = max_int(map_y(map, cell) - SCENERY_REACH, 0); y <= bottom; y++) {
        for (int x = max_int(map_x(map, cell) - SCENERY_REACH, 0); x <= right; x++) {
            Cell near = map_cell(map, x, y);
            if (tile_is_solid(map->tiles[near]) || is_at_portal(space->scene, near) ||
                world_has_food(&space->scene->match->world, near)) {
                note_piece_of_scenery(space, cell_centre(map, near));
            }
        }
    }
}

// The surface bends a straight way, so where the floor runs on in the open past the picture's edge,
// its true place is better than the offset on foot.
static vec2s offset_on_surface(const LabelSpace *space, Cell cell, vec2s on_foot) {
    const Scene *scene = space->scene;
    float aspect = space->canvas->width / space->canvas->height;
    vec2s point = cell_centre(scene_map(scene), cell);
    Visibility visibility = visibility_of(scene, point, 0, INFINITY);
    if (visibility.strength <= IN_SIGHT || visibility_is_covered(scene, point)) {
        return on_foot;
    }
    vec4s clip = glms_mat4_mulv(scene_view_projection(scene, aspect), v4(visibility.position, 1));
    return v2(aspect * clip.x, clip.y);
}

bool label_space_find_direction(const LabelSpace *space, Cell cell, vec2s *direction) {
    const Scene *scene = space->scene;
    const Bearing *bearing = surroundings_find(&scene->surroundings, cell);
    if (!bearing) {
        return false;
    }
    vec2s offset = scene_offset_on_screen(scene, bearing);
    if (scene->view == VIEW_SURFACE && bearing->portal_mouth == CELL_NONE) {
        offset = offset_on_surface(space, cell, offset);
    }
    if (length2(offset) < 0.5f ||
        (scene->view >= VIEW_FIRST_PERSON && offset.y > 1.3f * fabsf(offset.x))) {
        return false;
    }
    *direction = glms_vec2_normalize(v2(offset.x, -offset.y));
    return true;
}

Box label_space_pointer_box(const LabelSpace *space, Box bounds, vec2s direction, vec2s half_size,
                            float reach) {
    const Canvas *canvas = space->canvas;
    vec2s middle = add2(v2(canvas->width / 2, canvas->height / 2),
                        scale2(direction, reach * fminf(canvas->height, canvas->width)));
    Box room = box_inset(bounds, half_size.x, half_size.y);
    middle = v2(glm_clamp(middle.x, room.x, room.x + room.width),
                glm_clamp(middle.y, room.y, room.y + room.height));
    return box_round(middle, scale2(half_size, 2));
}

float label_space_room(const LabelSpace *space, Box box) {
    float from_way = gap_to_nearest(box, space->way->boxes, space->way->count);
    float from_others = fminf(gap_to_nearest(box, space->layout->places, PLACE_CHAT),
                              gap_to_nearest(box, space->drawn, space->drawn_count));
    return glm_smoothstep(HIDDEN_GAP, CLEAR_GAP, from_way) * glm_smoothstep(-3, 2, from_others);
}

float label_space_clear_of_snakes(const LabelSpace *space, Box box, int seat) {
    float gap = CLEAR_GAP;
    for (int i = 0; i < space->body_count; i++) {
        if (space->bodies[i].seat != seat) {
            gap = fminf(gap, gap_to_nearest(box, &space->bodies[i].box, 1));
        }
    }
    return glm_smoothstep(-2, 8, gap);
}

float label_space_clear_of_scenery(const LabelSpace *space, Box box) {
    return glm_smoothstep(
        -6, 4, fminf(gap_to_nearest(box, space->scenery, space->scenery_count), CLEAR_GAP));
}

float label_space_claim(LabelSpace *space, Box box, float strength) {
    strength *= label_space_room(space, box);
    if (strength < 0.05f || space->drawn_count == MOST_LABELS) {
        return 0;
    }
    space->drawn[space->drawn_count++] = box;
    return strength;
}
