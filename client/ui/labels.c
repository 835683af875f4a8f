#include "ui/labels.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "system/translate.h"
#include "ui/minimap.h"
#include "ui/warning_card.h"

// Anything this near on foot is in sight, if it faces the camera as the player's own cell does.
static const float NEAR_CELLS = 13;
// A label has faded away by the first of these distances from the way ahead, and is whole at the
// second.
static const float HIDDEN_GAP = 4;
static const float CLEAR_GAP = 18;
// A place counts as in sight where a label would be stronger than this.
static const float IN_SIGHT = 0.4f;
static const float MOST_NAME_WIDTH = 120;
// A nearby head's radius is about this share of the picture's shorter side.
static const float HEAD_SHARE = 0.028f;

// A warning of a rival that is out of sight has a point this long.
static const float POINT_LENGTH = 22;
// A pointer is this share of the picture's shorter side from its middle.
static const float POINTER_REACH = 0.38f;
enum { LETTER_COUNT = 26, POINTED_STEPS = 10, INTRODUCTION_CELLS = 14, MOST_LETTERED_FRUIT = 12 };
enum { MOST_LABELS = 64, MOST_BODY_CELLS = 128 };

typedef struct {
    Canvas *canvas;
    const Scene *scene;
    const InsideFrame *inside_frame;
    const HudLayout *layout;
    const WayAhead *way;
    // Where two labels meet, the one that was drawn first stays.
    Box drawn[MOST_LABELS];
    int drawn_count;
    // These are the nearby cells that snakes lie in.
    struct {
        Box box;
        int seat;
    } bodies[MOST_BODY_CELLS];
    int body_count;
} Labels;

typedef enum {
    LABEL_TEXT,
    LABEL_NAME,
    // Nothing is drawn for these two, and later labels keep off the place.
    LABEL_HEAD,
    LABEL_BODY,
} LabelKind;

typedef struct {
    LabelKind kind;
    // All but plain text belong to the snake in this seat.
    int seat;
    const char *text;
    float size;
    // The swatch goes before the text, unless it is transparent.
    vec4s swatch;
    // It hangs this many cells above the floor.
    float height;
    // Above 0 it is the warning's card, drawn this strongly.
    float warning;
    // Only a player's name is ever cut short.
    bool is_name_of_fold;
} Label;

static Box box_round(vec2s middle, vec2s size) {
    return (Box){middle.x - size.x / 2, middle.y - size.y / 2, size.x, size.y};
}

// Returns how strongly something may be drawn in the box, from 0 to 1.
static float room_for(const Labels *labels, Box box) {
    float from_way = gap_to_nearest(box, labels->way->boxes, labels->way->count);
    float from_others = fminf(gap_to_nearest(box, labels->layout->places, PLACE_CHAT),
                              gap_to_nearest(box, labels->drawn, labels->drawn_count));
    return glm_smoothstep(HIDDEN_GAP, CLEAR_GAP, from_way) * glm_smoothstep(-3, 2, from_others);
}

// Returns from 0 to 1 how clear the box is of every snake but the one in that seat.
static float clear_of_snakes(const Labels *labels, Box box, int seat) {
    float gap = CLEAR_GAP;
    for (int i = 0; i < labels->body_count; i++) {
        if (labels->bodies[i].seat != seat) {
            gap = fminf(gap, gap_to_nearest(box, &labels->bodies[i].box, 1));
        }
    }
    return glm_smoothstep(-2, 8, gap);
}

// Returns what is left of the strength in the box, and notes that something will be drawn there.
static float claim(Labels *labels, Box box, float strength) {
    strength *= room_for(labels, box);
    if (strength < 0.05f || labels->drawn_count == MOST_LABELS) {
        return 0;
    }
    labels->drawn[labels->drawn_count++] = box;
    return strength;
}

static TextStyle style_of(Label label, float strength) {
    return (TextStyle){.size = label.size,
                       .colour = faded(INK, strength),
                       .bold = true,
                       .most_width = label.is_name_of_fold ? 0 : MOST_NAME_WIDTH,
                       .backed = true};
}

static vec2s size_of(Canvas *canvas, Label label) {
    if (label.warning > 0) {
        return warning_card_size(canvas, label.text);
    }
    TextStyle style = style_of(label, 1);
    float width = canvas_text_width(canvas, style, label.text) + 0.7f * label.size;
    return v2(width + (label.swatch.w > 0 ? label.size : 0), line_height(style));
}

static void draw_at(Labels *labels, vec2s middle, float strength, Label label) {
    vec2s size = size_of(labels->canvas, label);
    Box box = box_round(middle, size);
    strength = claim(labels, box, strength);
    if (strength == 0) {
        return;
    }

    if (label.swatch.w > 0) {
        canvas_swatch(labels->canvas, cut_left(&box, label.size - 2, 2),
                      faded(label.swatch, strength));
    }
    canvas_text(labels->canvas, v2(box.x + 0.35f * label.size, middle.y), style_of(label, strength),
                "%s", label.text);
}

// Returns the place round `at` that is clearest of the way ahead, the HUD and the snakes.
static vec2s place_for_warning(const Labels *labels, vec2s at, float radius, Label label) {
    vec2s size = size_of(labels->canvas, label);
    vec2s best = at;
    float best_room = -1;
    for (int i = 0; i < 2 * SIDE_COUNT; i++) {
        float gap = radius + (i < SIDE_COUNT ? 10 : CLEAR_GAP + radius);
        vec2s middle =
            add2(at, times2(side_vector(i % SIDE_COUNT), glms_vec2_adds(scale2(size, 0.5f), gap)));
        Box box = box_round(middle, size);
        float room = room_for(labels, box) * (0.5f + clear_of_snakes(labels, box, label.seat) +
                                              0.5f * clear_of_snakes(labels, box, SNAKE_NONE));
        if (room > best_room + 0.3f) {
            best = middle;
            best_room = room;
        }
    }
    return best;
}

// A warning is whole wherever a name would be half faded. Its card stays in the picture, and has a
// point that ends at `tip`.
static void draw_pointed_warning(Labels *labels, Box box, vec2s tip, Label label) {
    box.x = glm_clamp(box.x, 0, labels->canvas->width - box.width);
    box.y = glm_clamp(box.y, 0, labels->canvas->height - box.height);
    float strength = label.warning * fminf(2 * claim(labels, box, 1), 1);
    if (strength == 0) {
        return;
    }
    vec2s base = warning_card_base(box, tip);
    Box point = box_round(glms_vec2_lerp(base, tip, 0.5f),
                          v2(fabsf(tip.x - base.x), fabsf(tip.y - base.y)));
    float from_way = gap_to_nearest(point, labels->way->boxes, labels->way->count);
    warning_card_draw_point(labels->canvas, box, tip,
                            strength * glm_smoothstep(HIDDEN_GAP, 2 * HIDDEN_GAP, from_way));
    warning_card_draw(labels->canvas, box, label.text, strength);
}

static void draw_warning_beside(Labels *labels, vec2s at, float radius, Label label) {
    vec2s middle = place_for_warning(labels, at, radius, label);
    vec2s tip = add2(at, scale2(glms_vec2_normalize(sub2(middle, at)), 0.8f * radius));
    draw_pointed_warning(labels, box_round(middle, size_of(labels->canvas, label)), tip, label);
}

// A label goes above its place, and a name fades where it would lie on another snake.
static void draw_beside(Labels *labels, vec2s at, float radius, float strength, Label label) {
    if (label.warning > 0) {
        // A warning is whole or not there, since it has other places to go to.
        if (strength > IN_SIGHT &&
            gap_to_nearest(box_round(at, v2(1, 1)), labels->layout->places, PLACE_CHAT) > 0) {
            draw_warning_beside(labels, at, radius, label);
        }
        return;
    }
    vec2s middle = sub2(at, v2(0, radius + label.size + 2));
    if (label.kind == LABEL_NAME) {
        Box box = box_round(middle, size_of(labels->canvas, label));
        strength *= clear_of_snakes(labels, box, label.seat);
    }
    draw_at(labels, middle, strength, label);
}

// Each of the next three returns whether the place is in sight.
static bool draw_over_clip(Labels *labels, vec4s clip, float strength, Label label) {
    if (strength <= 0 || clip.w <= 0 || fabsf(clip.x) > clip.w || fabsf(clip.y) > clip.w) {
        return false;
    }
    vec2s at = canvas_from_clip(labels->canvas, clip);
    float radius = HEAD_SHARE * fminf(labels->canvas->width, labels->canvas->height);
    if (label.kind == LABEL_TEXT || label.kind == LABEL_NAME) {
        draw_beside(labels, at, radius, strength, label);
    } else if (label.kind == LABEL_HEAD && labels->drawn_count < MOST_LABELS / 2) {
        labels->drawn[labels->drawn_count++] = box_round(at, v2(2 * radius, 2 * radius));
    } else if (label.kind == LABEL_BODY && labels->body_count < MOST_BODY_CELLS) {
        labels->bodies[labels->body_count].box = box_round(at, v2(radius, radius));
        labels->bodies[labels->body_count++].seat = label.seat;
    }
    return strength > IN_SIGHT;
}

static bool draw_in_panes(Labels *labels, vec2s point, Label label) {
    const InsideFrame *inside_frame = labels->inside_frame;
    int sector = 0;
    bool seen = false;
    const Pane *pane;
    while ((pane = inside_frame_next_image(inside_frame, point, 0, &sector))) {
        vec4s place = inside_frame_locate(inside_frame, pane, point, label.height);
        float nearness =
            (length3(glms_vec3(inside_frame->eye)) + NEAR_CELLS / 2 - length3(glms_vec3(place))) /
            2;
        if (draw_over_clip(labels, glms_mat4_mulv(inside_frame->projection, place),
                           glm_clamp_zo(nearness), label)) {
            seen = true;
        }
    }
    return seen;
}

static bool draw_on_surface(Labels *labels, vec2s point, Label label) {
    const Scene *scene = labels->scene;
    float nearness = glm_clamp_zo((NEAR_CELLS - shape_distance(scene->shape, point)) / 2);
    if (nearness <= 0) {
        return false;
    }
    mat4s frame = shape_frame(scene->shape, point);
    vec3s base = frame_position(frame);
    vec3s up = frame_up(frame);
    float facing = dot3(unit3(up), unit3(sub3(camera_eye(&scene->camera), base)));
    float strength = scene->priority * nearness * glm_smoothstep(0.15f, 0.35f, fabsf(facing));
    vec4s clip =
        glms_mat4_mulv(scene_view_projection(scene, labels->canvas->width / labels->canvas->height),
                       glms_vec4(add3(base, scale3(up, copysignf(label.height, facing))), 1));
    return draw_over_clip(labels, clip, strength, label);
}

// At eye level a label would show through walls, so there is none.
static bool draw_over(Labels *labels, vec2s point, Label label) {
    if (labels->scene->view == VIEW_SURFACE) {
        return draw_on_surface(labels, point, label);
    }
    return labels->scene->view == VIEW_UNFOLDED && draw_in_panes(labels, point, label);
}

// Finds the way on the screen to a cell, on foot. Returns false if there is no need to point there.
static bool find_direction(const Scene *scene, const Bearing *bearing, vec2s *direction) {
    vec2s offset = scene_offset_on_screen(scene, bearing);
    if (length2(offset) < 0.5f ||
        (scene->view >= VIEW_FIRST_PERSON && offset.y > 1.3f * fabsf(offset.x))) {
        return false;
    }
    *direction = glms_vec2_normalize(v2(offset.x, -offset.y));
    return true;
}

// Pointers lie on a ring round the middle of the screen. They move in from under the HUD, where a
// name would fade.
static Box pointer_box(const Labels *labels, vec2s direction, vec2s half_size, float reach) {
    const Canvas *canvas = labels->canvas;
    vec2s middle = add2(v2(canvas->width / 2, canvas->height / 2),
                        scale2(direction, reach * fminf(canvas->height, canvas->width)));
    Box room = box_inset(labels->layout->stage, half_size.x, half_size.y);
    middle = v2(glm_clamp(middle.x, room.x, room.x + room.width),
                glm_clamp(middle.y, room.y, room.y + room.height));
    return box_round(middle, scale2(half_size, 2));
}

static void point_to_snake(Labels *labels, const SnakePose *pose) {
    Canvas *canvas = labels->canvas;
    const Bearing *bearing =
        surroundings_find(&labels->scene->surroundings, pose->head_segment.cell);
    vec2s direction;
    if (!bearing || bearing->steps > POINTED_STEPS ||
        !find_direction(labels->scene, bearing, &direction)) {
        return;
    }
    float urgency = 1 - (float)bearing->steps / (POINTED_STEPS + 1);
    float radius = 11 + 7 * urgency;
    Box box = pointer_box(labels, direction, v2(radius, radius), POINTER_REACH);
    vec2s middle = box_middle(box);
    float strength = claim(labels, box, 1);
    if (strength > 0) {
        canvas_swatch(canvas, box, colour_for_screen(pose->colour, strength));
        canvas_disc(canvas, middle, radius - 4, faded(PANEL, strength));
        canvas_triangle(canvas, add2(middle, scale2(direction, 0.58f * radius)), direction,
                        0.95f * radius, 0.85f * radius, faded(INK, strength));
    }
}

// The card goes near the edge of the picture, where it is not taken for something on the floor.
static void point_to_threat(Labels *labels, Label label) {
    const Scene *scene = labels->scene;
    const Bearing *bearing = surroundings_find(&scene->surroundings, scene->threat.cell);
    vec2s direction;
    if (!bearing || !find_direction(scene, bearing, &direction)) {
        return;
    }
    vec2s size = size_of(labels->canvas, label);
    // It moves in, rather than lie under the HUD or on a snake that it does not mean.
    static const float REACHES[] = {0.8f, 0.62f, 0.5f, POINTER_REACH, 0.26f};
    Box box = {0};
    float best_room = -1;
    for (int i = 0; i < COUNT_OF(REACHES); i++) {
        Box room = pointer_box(labels, direction, glms_vec2_adds(scale2(size, 0.5f), POINT_LENGTH),
                               REACHES[i]);
        float clear = room_for(labels, room) * (0.5f + clear_of_snakes(labels, room, label.seat));
        if (clear > best_room + 0.3f) {
            box = box_round(box_middle(room), size);
            best_room = clear;
        }
    }
    vec2s end = v2(glm_clamp(2 * direction.x, -1, 1) * (size.x - size.y) / 2, 0);
    vec2s tip = add2(add2(box_middle(box), end), scale2(direction, size.y / 2 + POINT_LENGTH));
    draw_pointed_warning(labels, box, tip, label);
}

// The card is by the rival's head, or else by its nearest part in sight.
static void draw_threat(Labels *labels) {
    const Scene *scene = labels->scene;
    const SnakePose *pose = &scene->poses[scene->threat.seat];
    Label label = {.kind = LABEL_NAME,
                   .seat = scene->threat.seat,
                   .text = scene->match->players[scene->threat.seat].profile.name,

                   .height = 0.6f,
                   .warning = fmaxf(pose->warning, 0.01f)};
    // A place that is in sight may still be under the HUD, or have no room beside it.
    int drawn_before = labels->drawn_count;
    draw_over(labels, pose->head.point, label);
    if (labels->drawn_count == drawn_before) {

        draw_over(labels, scene->threat.point, label);
    }
    const Surroundings *around = &scene->surroundings;
    for (int i = 0; i < around->count && labels->drawn_count == drawn_before; i++) {
        Cell cell = around->bearings[i].cell;
        if (world_occupant(&scene->match->world, cell) == scene->threat.seat) {
            draw_over(labels, cell_centre(scene_map(scene), cell), label);
        }
    }
    // From afar the whole world is in the picture, and a card at its edge would point at the sky.
    bool is_from_afar = scene->view == VIEW_SURFACE && scene->priority < 0.5f;
    if (labels->drawn_count == drawn_before && !is_from_afar) {
        point_to_threat(labels, label);
    }
}

// A new snake is named beside its head. On a board, it is named if there is a choice of snakes.
static void draw_own_name(Labels *labels) {
    const Scene *scene = labels->scene;
    const SnakePose *pose = &scene->poses[scene->followed];
    Label label = {.text = C_("own snake", "You"), .size = 16, .height = 0.6f};
    if (match_rules(scene->match)->goes_by_moves) {
        if (scene->match->quest.board.snake_count != 1) {
            draw_over(labels, pose->head.point, label);
        }
        return;
    }
    if (pose->head_at > INTRODUCTION_CELLS || labels->way->count == 0) {
        return;
    }
    Box head = labels->way->boxes[0];
    vec2s way = sub2(box_middle(labels->way->boxes[labels->way->count - 1]), box_middle(head));
    vec2s size = size_of(labels->canvas, label);
    vec2s offset = v2(head.width + size.x / 2 + CLEAR_GAP, 0);
    if (fabsf(way.x) > fabsf(way.y)) {
        offset = v2(0, head.height + size.y / 2 + CLEAR_GAP);
    }
    draw_at(labels, add2(box_middle(head), offset), 1, label);
}

static void draw_name(Labels *labels, int id) {
    const Scene *scene = labels->scene;
    bool follows = scene->followed != SNAKE_NONE;
    bool is_ally = follows && world_are_allies(&scene->match->world, id, scene->followed);
    Text name = text_of(is_ally ? "♥ %s" : "%s", scene->match->players[id].profile.name);
    bool seen = draw_over(
        labels, scene->poses[id].head.point,
        (Label){.kind = LABEL_NAME, .seat = id, .text = name.text, .size = 12, .height = 0.6f});
    if (!seen && follows && scene->poses[scene->followed].alive &&
        !match_rules(scene->match)->goes_by_moves) {
        point_to_snake(labels, &scene->poses[id]);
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

static Cell nearest_working_trigger(const Scene *scene) {
    for (int i = 0; i < scene->surroundings.count; i++) {
        Cell cell = scene->surroundings.bearings[i].cell;
        const Thing *thing = things_first_in(&scene->things, cell);
        if (thing && thing->kind == THING_TRIGGER && thing->active) {
            return cell;
        }
    }
    return CELL_NONE;
}

static void draw_trigger_names(Labels *labels) {
    const Scene *scene = labels->scene;
    const ThingList *things = &scene->things.all;
    Cell nearest = nearest_working_trigger(scene);
    bool is_board = match_rules(scene->match)->shows_whole_board;
    bool names_all = is_board && !canvas_is_small(labels->canvas);
    for (const Thing *thing = things->items; thing < things->items + things->count; thing++) {
        // Only a large board has room to name more than the nearest, and only where they stand
        // apart.
        if (thing->kind != THING_TRIGGER || !thing->active ||
            (thing->cell != nearest &&
             (!names_all || has_trigger_beside(scene_map(scene), thing->cell)))) {
            continue;
        }
        const char *title = surface_title((Topology)thing->which);
        // Translators: This labels a fold that can be picked up. %s is a surface.
        Text name = text_of(is_board ? "%s" : _("Fold: %s"), title);
        draw_over(labels, thing->point,
                  (Label){.text = name.text,
                          .size = 12,
                          .height = is_board ? 1.6f : 0.9f,
                          .is_name_of_fold = true});
    }
}

// Only the nearest fruit is lettered, or the letters would hide the floor.
static void draw_fruit_hands(Labels *labels) {
    const Scene *scene = labels->scene;
    int lettered = 0;
    for (int i = 0; i < scene->surroundings.count && lettered < MOST_LETTERED_FRUIT; i++) {
        const Thing *thing = things_first_in(&scene->things, scene->surroundings.bearings[i].cell);
        if (thing && thing->kind == THING_ITEM && thing->which != ITEM_FOOD) {
            lettered++;
            draw_over(labels, thing->point,
                      (Label){.text = thing->which == ITEM_LEFT_FRUIT ? "L" : "R",
                              .size = thing->active ? 15 : 10,
                              .height = 0.2f});
        }
    }
}

static void draw_portal_letters(Labels *labels) {
    const Map *map = scene_map(labels->scene);
    for (int i = 0; i < map->portal_count; i++) {
        const Portal *portal = &map->portals[i];
        // After Z the letters start again, with a number, which "%.0d" leaves out while it is 0.
        Text letter = text_of("%c%.0d%s", 'A' + i % LETTER_COUNT, i / LETTER_COUNT,
                              portal->mirror ? " ⇄" : "");
        Label label = {.text = letter.text,
                       .size = 14,
                       .swatch = colour_for_screen(portal_colour(i), 1),
                       .height = 0.8f};
        for (const PortalEnd *end = portal->ends; end < portal->ends + 2; end++) {
            vec2s middle = glms_vec2_lerp(
                cell_centre(map, portal_end_cell(map, *end, 0)),
                cell_centre(map, portal_end_cell(map, *end, portal->width - 1)), 0.5f);
            draw_on_surface(labels, middle, label);
        }
    }
}

// No label may hide a head, or seem to name the wrong snake.
static void note_snakes(Labels *labels) {
    const Scene *scene = labels->scene;
    const World *world = &scene->match->world;
    for (int id = 0; id < world->snake_capacity; id++) {
        if (scene->poses[id].alive) {
            draw_over(labels, scene->poses[id].head.point,
                      (Label){.kind = LABEL_HEAD, .seat = id, .height = 0.6f});
        }
    }
    for (int i = 0; i < scene->surroundings.count && labels->body_count < MOST_BODY_CELLS; i++) {
        Cell cell = scene->surroundings.bearings[i].cell;
        int seat = world_occupant(world, cell);
        if (seat != SNAKE_NONE) {
            draw_over(labels, cell_centre(scene_map(scene), cell),
                      (Label){.kind = LABEL_BODY, .seat = seat});
        }
    }
}

void labels_draw(Canvas *canvas, const Scene *scene, const InsideFrame *inside_frame,
                 const HudLayout *layout, const WayAhead *way) {
    Labels labels = {.canvas = canvas,
                     .scene = scene,
                     .inside_frame = inside_frame,
                     .layout = layout,
                     .way = way};
    note_snakes(&labels);
    if (scene->follows_own && scene->followed != SNAKE_NONE &&
        scene->poses[scene->followed].alive) {
        draw_own_name(&labels);
    }
    if (scene->threat.seat != SNAKE_NONE) {
        draw_threat(&labels);
    }
    for (int id = 0; id < scene->match->world.snake_capacity; id++) {
        if (scene->poses[id].alive && id != scene->followed && id != scene->threat.seat) {
            draw_name(&labels, id);
        }
    }
    draw_trigger_names(&labels);
    if (scene->match->options.handed_fruit ||
        (match_rules(scene->match)->goes_by_moves && map_has_handed_food(scene_map(scene)))) {
        draw_fruit_hands(&labels);
    }
    if (scene->view == VIEW_SURFACE) {
        draw_portal_letters(&labels);
    }
}
