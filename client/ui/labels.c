#include "ui/labels.h"

#include "base/numbers.h"
#include "system/translate.h"
#include "ui/minimap.h"

// Only what is this near on foot has a label.
static const float NEAR_CELLS = 13;
static const float MOST_NAME_WIDTH = 120;
enum { LETTER_COUNT = 26, POINTED_STEPS = 10, INTRODUCTION_CELLS = 14, MOST_LETTERED_FRUIT = 12 };

typedef struct {
    const char *text;
    float size;
    // The swatch goes before the text, unless it is transparent.
    vec4s swatch;
    // It hangs this many cells above the floor.
    float height;
    // A player's name fades where it would lie on any snake but the one in this seat.
    bool is_name_of_player;
    int seat;
    // Only a player's name is ever cut short.
    bool is_name_of_fold;
} Label;

static TextStyle style_of(Label label, float strength) {
    return (TextStyle){.size = label.size,
                       .colour = faded(INK, strength),
                       .bold = true,
                       .most_width = label.is_name_of_fold ? 0 : MOST_NAME_WIDTH,
                       .backed = true};
}

static vec2s size_of(Canvas *canvas, Label label) {
    TextStyle style = style_of(label, 1);
    float width = canvas_text_width(canvas, style, label.text) + 0.7f * label.size;
    return v2(width + (label.swatch.w > 0 ? label.size : 0), line_height(style));
}

static void draw_at(LabelSpace *space, vec2s middle, float strength, Label label) {
    vec2s size = size_of(space->canvas, label);
    Box box = box_round(middle, size);
    strength = label_space_claim(space, box, strength);
    if (strength == 0) {
        return;
    }

    if (label.swatch.w > 0) {
        canvas_swatch(space->canvas, cut_left(&box, label.size - 2, 2),
                      faded(label.swatch, strength));
    }
    canvas_text(space->canvas, v2(box.x + 0.35f * label.size, middle.y), style_of(label, strength),
                "%s", label.text);
}

// A label goes above its place. Returns whether the place is in sight.
static bool draw_over(LabelSpace *space, vec2s point, Label label) {
    Sightings found = label_space_find(space, point, label.height, NEAR_CELLS);
    bool is_in_sight = false;
    for (const Sighting *seen = found.items; seen < found.items + found.count; seen++) {
        vec2s middle = sub2(seen->at, v2(0, label_space_head_radius(space) + label.size + 2));
        float strength = seen->strength;
        if (label.is_name_of_player) {
            Box box = box_round(middle, size_of(space->canvas, label));
            strength *= label_space_clear_of_snakes(space, box, label.seat) *
                        threat_room_for_labels(&space->scene->threat);
        }
        draw_at(space, middle, strength, label);
        if (seen->strength > IN_SIGHT) {
            is_in_sight = true;
        }
    }
    return is_in_sight;
}

static void point_to_snake(LabelSpace *space, const SnakePose *pose) {
    Canvas *canvas = space->canvas;
    const Bearing *bearing =
        surroundings_find(&space->scene->surroundings, pose->head_segment.cell);
    vec2s direction;
    if (!bearing || bearing->steps > POINTED_STEPS ||
        !label_space_find_direction(space, bearing->cell, &direction)) {
        return;
    }
    float urgency = 1 - (float)bearing->steps / (POINTED_STEPS + 1);
    float radius = 11 + 7 * urgency;
    Box box = label_space_pointer_box(space, space->layout->stage, direction, v2(radius, radius),
                                      POINTER_REACH);
    vec2s middle = box_middle(box);
    float strength = label_space_claim(space, box, 1);
    if (strength > 0) {
        canvas_swatch(canvas, box, colour_for_screen(pose->colour, strength));
        canvas_disc(canvas, middle, radius - 4, faded(PANEL, strength));
        canvas_triangle(canvas, add2(middle, scale2(direction, 0.58f * radius)), direction,
                        0.95f * radius, 0.85f * radius, faded(INK, strength));
    }
}

// A new snake is named beside its head. On a board, it is named if there is a choice of snakes.
static void draw_own_name(LabelSpace *space) {
    const Scene *scene = space->scene;
    const SnakePose *pose = &scene->poses[scene->followed];
    Label label = {.text = C_("own snake", "You"), .size = 16, .height = SNAKE_HEIGHT};
    if (match_rules(scene->match)->goes_by_moves) {
        if (scene->match->quest.board.snake_count != 1) {
            draw_over(space, pose->head.point, label);
        }
        return;
    }
    if (pose->head_at > INTRODUCTION_CELLS || space->way->count == 0) {
        return;
    }
    Box head = space->way->boxes[0];
    vec2s way = sub2(box_middle(space->way->boxes[space->way->count - 1]), box_middle(head));
    vec2s size = size_of(space->canvas, label);
    vec2s offset = v2(head.width + size.x / 2 + CLEAR_GAP, 0);
    if (fabsf(way.x) > fabsf(way.y)) {
        offset = v2(0, head.height + size.y / 2 + CLEAR_GAP);
    }
    draw_at(space, add2(box_middle(head), offset), 1, label);
}

static void draw_name(LabelSpace *space, int id) {
    const Scene *scene = space->scene;
    bool follows = scene->followed != SNAKE_NONE;
    bool is_ally = follows && world_are_allies(&scene->match->world, id, scene->followed);
    Text name = text_of(is_ally ? "♥ %s" : "%s", scene->match->players[id].profile.name);
    bool seen = draw_over(space, scene->poses[id].head.point,
                          (Label){.is_name_of_player = true,
                                  .seat = id,
                                  .text = name.text,
                                  .size = 12,
                                  .height = SNAKE_HEIGHT});
    if (!seen && follows && scene->poses[scene->followed].alive &&
        !match_rules(scene->match)->goes_by_moves) {
        point_to_snake(space, &scene->poses[id]);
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

static void draw_trigger_names(LabelSpace *space) {
    const Scene *scene = space->scene;
    const ThingList *things = &scene->things.all;
    Cell nearest = nearest_working_trigger(scene);
    bool is_board = match_rules(scene->match)->shows_whole_board;
    bool names_all = is_board && !canvas_is_small(space->canvas);
    for (int i = 0; i < things->count; i++) {
        const Thing *thing = &things->items[i];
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
        draw_over(space, thing->point,
                  (Label){.text = name.text,
                          .size = 12,
                          .height = is_board ? 1.6f : 0.9f,
                          .is_name_of_fold = true});
    }
}

// Only the nearest fruit is lettered, or the letters would hide the floor.
static void draw_fruit_hands(LabelSpace *space) {
    const Scene *scene = space->scene;
    int lettered = 0;
    for (int i = 0; i < scene->surroundings.count && lettered < MOST_LETTERED_FRUIT; i++) {
        const Thing *thing = things_first_in(&scene->things, scene->surroundings.bearings[i].cell);
        if (thing && thing->kind == THING_ITEM && thing->which != ITEM_FOOD) {
            lettered++;
            draw_over(space, thing->point,
                      (Label){.text = thing->which == ITEM_LEFT_FRUIT ? "L" : "R",
                              .size = thing->active ? 15 : 10,
                              .height = 0.2f});
        }
    }
}

static void draw_portal_letters(LabelSpace *space) {
    const Map *map = scene_map(space->scene);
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
            draw_over(space, middle, label);
        }
    }
}

void labels_draw(Canvas *canvas, const Scene *scene, const InsideFrame *inside_frame,
                 const HudLayout *layout, const WayAhead *way, Callouts *callouts) {
    LabelSpace space = {.canvas = canvas,
                        .scene = scene,
                        .inside_frame = inside_frame,
                        .layout = layout,
                        .way = way};
    label_space_note_snakes(&space);
    if (scene->follows_own && scene->followed != SNAKE_NONE &&
        scene->poses[scene->followed].alive) {
        draw_own_name(&space);
    }
    callouts_draw_threat(callouts, &space);
    for (int id = 0; id < scene->match->world.snake_capacity; id++) {
        if (scene->poses[id].alive && id != scene->followed && id != scene->threat.seat) {
            draw_name(&space, id);
        }
    }
    draw_trigger_names(&space);
    if (scene->match->options.handed_fruit ||
        (match_rules(scene->match)->goes_by_moves && map_has_handed_food(scene_map(scene)))) {
        draw_fruit_hands(&space);
    }
    if (scene->view == VIEW_SURFACE) {
        draw_portal_letters(&space);
    }
    callouts_draw_wall(callouts, &space);
}
