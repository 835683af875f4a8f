#include "ui/labels.h"

#include "base/numbers.h"
#include "scene/palette.h"
#include "ui/minimap.h"

// Anything this near on foot is in sight, if it faces the camera as the player's own cell does.
static const float NEAR_CELLS = 13;
enum { LETTER_COUNT = 26, THREAT_STEPS = 10, INTRODUCTION_CELLS = 14, MOST_LETTERED_FRUIT = 12 };

// Returns whether it can be read.
static bool draw_over(Canvas *canvas, vec4s clip, float strength, TextStyle style,
                      const char *text) {
    if (strength <= 0 || clip.w <= 0 || fabsf(clip.x) > clip.w || fabsf(clip.y) > clip.w) {
        return false;
    }
    style.colour = faded(style.colour, strength);
    canvas_text(canvas, sub2(canvas_from_clip(canvas, clip), v2(0, 24)), style, "%s", text);
    return strength > 0.4f;
}

static bool draw_in_panes(Canvas *canvas, const InsideFrame *inside_frame, vec2s point,
                          float height, TextStyle style, const char *text) {
    int sector = 0;
    bool seen = false;
    const Pane *pane;
    while ((pane = inside_frame_next_image(inside_frame, point, 0, &sector))) {
        vec4s place = inside_frame_locate(inside_frame, pane, point, height);
        float nearness =
            (length3(glms_vec3(inside_frame->eye)) + NEAR_CELLS / 2 - length3(glms_vec3(place))) /
            2;
        if (draw_over(canvas, glms_mat4_mulv(inside_frame->projection, place),
                      glm_clamp_zo(nearness), style, text)) {
            seen = true;
        }
    }
    return seen;
}

static bool draw_label(Canvas *canvas, const Scene *scene, Stance stance, float height,
                       TextStyle style, const char *text) {
    float nearness = glm_clamp_zo((NEAR_CELLS - shape_distance(scene->shape, stance.point)) / 2);
    if (nearness <= 0) {
        return false;
    }
    vec3s base = frame_position(stance.frame);
    vec3s up = frame_up(stance.frame);
    vec3s towards_eye = unit3(sub3(camera_eye(&scene->camera), base));
    float facing = dot3(unit3(up), towards_eye);
    float strength = scene->priority * nearness * glm_smoothstep(0.15f, 0.35f, fabsf(facing));
    vec4s clip = glms_mat4_mulv(scene_view_projection(scene, canvas->width / canvas->height),
                                glms_vec4(add3(base, scale3(up, copysignf(height, facing))), 1));
    return draw_over(canvas, clip, strength, style, text);
}

// An arrow on a ring round the middle of the screen, which points the way to the snake on foot.
static void draw_threat(Canvas *canvas, const Scene *scene, const SnakePose *pose) {
    const Bearing *bearing = surroundings_find(&scene->surroundings, pose->head_segment.cell);
    if (!bearing || bearing->steps == 0 || bearing->steps > THREAT_STEPS) {
        return;
    }
    vec2s offset = scene_offset_on_screen(scene, bearing);
    if (length2(offset) < 0.5f ||
        (scene->view >= VIEW_FIRST_PERSON && offset.y > 1.3f * fabsf(offset.x))) {
        return;
    }
    vec2s direction = glms_vec2_normalize(v2(offset.x, -offset.y));
    float urgency = 1 - (float)bearing->steps / (THREAT_STEPS + 1);
    vec2s tip = add2(v2(canvas->width / 2, canvas->height / 2),
                     scale2(direction, 0.4f * fminf(canvas->height, canvas->width)));
    canvas_disc(canvas, sub2(tip, scale2(direction, 5 + 5 * urgency)), 15 + 12 * urgency,
                faded(PANEL, 0.5f + urgency));
    canvas_arrow(canvas, tip, direction, 12 + 12 * urgency, colour_for_screen(pose->colour, 1));
}

// The player's own snake is named while it is new, or on a board where there is a choice of snakes.
static bool names_own_snake(const Scene *scene) {
    if (!scene->follows_own) {
        return false;
    }
    if (match_rules(scene->match)->goes_by_moves) {
        return scene->match->quest.board.snake_count != 1;
    }
    return scene->poses[scene->followed].head_at <= INTRODUCTION_CELLS;
}

// Returns whether it can be read. At eye level a name would show through walls, so there is none.
static bool draw_over_head(Canvas *canvas, const Scene *scene, const InsideFrame *inside_frame,
                           const SnakePose *pose, float size, const char *name) {
    TextStyle style = {.size = size,
                       .colour = faded(INK, 0.9f),
                       .align = ALIGN_CENTRE,
                       .bold = true,
                       .most_width = 140,
                       .backed = true};
    if (scene->view == VIEW_SURFACE) {
        return draw_label(canvas, scene, pose->head, 0.6f, style, name);
    }
    if (scene->view == VIEW_UNFOLDED) {
        return draw_in_panes(canvas, inside_frame, pose->head.point, 0.6f, style, name);
    }
    return false;
}

static void draw_name(Canvas *canvas, const Scene *scene, const InsideFrame *inside_frame, int id) {
    const SnakePose *pose = &scene->poses[id];
    if (id == scene->followed) {
        if (names_own_snake(scene)) {
            draw_over_head(canvas, scene, inside_frame, pose, 17, "You");
        }
        return;
    }
    bool follows = scene->followed != SNAKE_NONE;
    const char *name = scene->match->players[id].profile.name;
    Text marked;
    if (follows && world_are_allies(&scene->match->world, id, scene->followed)) {
        marked = text_of("♥ %s", name);
        name = marked.text;
    }
    bool seen = draw_over_head(canvas, scene, inside_frame, pose, 13, name);
    if (!seen && follows && scene->poses[scene->followed].alive &&
        !match_rules(scene->match)->goes_by_moves) {
        draw_threat(canvas, scene, pose);
    }
}

// A head is too small to show its heading, on a floor whose rows run every way.
static void draw_heading(Canvas *canvas, const Scene *scene, const SnakePose *pose) {
    mat4s head_to_clip = glms_mat4_mul(scene_view_projection(scene, canvas->width / canvas->height),
                                       pose->head.frame);
    for (int i = 0; i < 2; i++) {
        float ahead = 1.6f + 0.7f * (float)i;
        vec4s clip = glms_mat4_mulv(head_to_clip, v4(v3(0, 0, ahead), 1));
        vec2s tip = canvas_from_clip(canvas, clip);
        vec2s way = sub2(tip, canvas_from_clip(canvas, glms_vec4_sub(clip, head_to_clip.col[2])));
        // In the middle of a glide the head can be anywhere, even behind the camera.
        if (length2(way) < canvas->height / 8) {
            canvas_arrow(canvas, tip, glms_vec2_normalize(way), 0.4f * length2(way),
                         faded(INK, 0.7f - 0.3f * (float)i));
        }
    }
}

static bool has_trigger_beside(const Map *map, Cell cell) {
    int count = 0;
    for (int y = max_int(map_y(map, cell) - 1, 0); y < min_int(map_y(map, cell) + 2, map->height);
         y++) {
        for (int x = max_int(map_x(map, cell) - 3, 0);
             x < min_int(map_x(map, cell) + 4, map->width); x++) {
            if (tile_is_trigger(map->tiles[map_cell(map, x, y)])) {
                count++;
            }
        }
    }
    return count > 1;
}

static Cell nearest_trigger(const Scene *scene) {
    for (int i = 0; i < scene->surroundings.count; i++) {
        Cell cell = scene->surroundings.bearings[i].cell;
        const Thing *thing = things_first_in(&scene->things, cell);
        if (thing && thing->kind == THING_TRIGGER && thing->active) {
            return cell;
        }
    }
    return CELL_NONE;
}

static void draw_over_thing(Canvas *canvas, const Scene *scene, const InsideFrame *inside_frame,
                            const Thing *thing, float height, TextStyle style, const char *text) {
    if (scene->view == VIEW_SURFACE) {
        draw_label(canvas, scene, stance_at(scene->shape, thing->point, v2(0, 1)), height, style,
                   text);
    } else if (scene->view == VIEW_UNFOLDED) {
        draw_in_panes(canvas, inside_frame, thing->point, height, style, text);
    }
}

static void draw_trigger_names(Canvas *canvas, const Scene *scene,
                               const InsideFrame *inside_frame) {
    const ThingList *things = &scene->things.all;
    Cell nearest = nearest_trigger(scene);
    float height = match_rules(scene->match)->shows_whole_board ? 1.6f : 2.6f;
    for (const Thing *thing = things->items; thing < things->items + things->count; thing++) {
        // Of those that stand too close together for their names, only the nearest has one.
        if (thing->kind != THING_TRIGGER || !thing->active ||
            (thing->cell != nearest && has_trigger_beside(scene_map(scene), thing->cell))) {
            continue;
        }
        TextStyle style = {.size = 13,
                           .colour = colour_for_screen(thing->colour, 1),
                           .align = ALIGN_CENTRE,
                           .bold = true,
                           .backed = true};
        draw_over_thing(canvas, scene, inside_frame, thing, height, style,
                        surface_title((Topology)thing->which));
    }
}

// Only the nearest fruit is lettered, or the letters would hide the floor.
static void draw_fruit_hands(Canvas *canvas, const Scene *scene, const InsideFrame *inside_frame) {
    int lettered = 0;
    for (int i = 0; i < scene->surroundings.count && lettered < MOST_LETTERED_FRUIT; i++) {
        const Thing *thing = things_first_in(&scene->things, scene->surroundings.bearings[i].cell);
        if (thing && thing->kind == THING_ITEM && thing->which != ITEM_FOOD) {
            lettered++;
            TextStyle style = {.size = thing->active ? 16 : 11,
                               .colour = thing->active ? colour_for_screen(thing->colour, 1)
                                                       : faded(FAINT_INK, 0.7f),
                               .align = ALIGN_CENTRE,
                               .bold = true,
                               .backed = thing->active};
            draw_over_thing(canvas, scene, inside_frame, thing, 0.2f, style,
                            thing->which == ITEM_LEFT_FRUIT ? "L" : "R");
        }
    }
}

static void draw_portal_letters(Canvas *canvas, const Scene *scene) {
    const Map *map = scene_map(scene);
    for (int i = 0; i < map->portal_count; i++) {
        const Portal *portal = &map->portals[i];
        // After Z the letters start again, with a number, which "%.0d" leaves out while it is 0.
        Text letter = text_of("%c%.0d%s", 'A' + i % LETTER_COUNT, i / LETTER_COUNT,
                              portal->mirror ? " ⇄" : "");
        TextStyle style = {.size = 16,
                           .colour = colour_for_screen(portal_colour(i), 1),
                           .align = ALIGN_CENTRE,
                           .bold = true,
                           .backed = true};
        for (const PortalEnd *end = portal->ends; end < portal->ends + 2; end++) {
            vec2s middle = glms_vec2_lerp(
                cell_centre(map, portal_end_cell(map, *end, 0)),
                cell_centre(map, portal_end_cell(map, *end, portal->width - 1)), 0.5f);
            draw_label(canvas, scene, stance_at(scene->folding.shape, middle, v2(0, 1)), 0.8f,
                       style, letter.text);
        }
    }
}

void labels_draw(Canvas *canvas, const Scene *scene, const InsideFrame *inside_frame) {
    if (scene->follows_own && scene->followed != SNAKE_NONE &&
        scene->poses[scene->followed].alive && scene->view == VIEW_SURFACE &&
        !match_rules(scene->match)->goes_by_moves) {
        draw_heading(canvas, scene, &scene->poses[scene->followed]);
    }
    draw_trigger_names(canvas, scene, inside_frame);
    if (scene->match->options.handed_fruit) {
        draw_fruit_hands(canvas, scene, inside_frame);
    }
    for (int id = 0; id < scene->match->world.snake_capacity; id++) {
        if (scene->poses[id].alive) {
            draw_name(canvas, scene, inside_frame, id);
        }
    }
    if (scene->view == VIEW_SURFACE) {
        draw_portal_letters(canvas, scene);
    }
}
