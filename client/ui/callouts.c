#include "ui/callouts.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "ui/callout_card.h"

// A warning of a rival that is out of sight has a point this long.
static const float POINT_LENGTH = 22;
// A later place has to be better by this much, or the card would jump between near equals.
static const float BETTER = 0.3f;
enum { DIRECTIONS = 8 };

// Returns from 0 to 1 how far the box is from the player's head, where the eye needs room.
static float clear_of_head(const LabelSpace *space, Box box) {
    float gap = gap_to_nearest(box, space->way->boxes, min_int(space->way->count, 1));
    return glm_smoothstep(0, 5 * label_space_head_radius(space), gap);
}

// The seat is that of the snake which the card is about, or SNAKE_NONE.
static float merit_of(const LabelSpace *space, Box box, int seat) {
    return label_space_room(space, box) *
           (0.5f + label_space_clear_of_snakes(space, box, seat) +
            label_space_clear_of_snakes(space, box, SNAKE_NONE) + clear_of_head(space, box));
}

static Box kept_in_picture(const Canvas *canvas, Box box) {
    box.x = glm_clamp(box.x, 0, canvas->width - box.width);
    box.y = glm_clamp(box.y, 0, canvas->height - box.height);
    return box;
}

// It tries the four sides and the four corners, and then the same further out.
static Box best_box_round(const LabelSpace *space, vec2s at, vec2s size, int seat) {
    static const vec2s WAYS[DIRECTIONS] = {{{0, -1}},      {{1, 0}},        {{0, 1}},
                                           {{-1, 0}},      {{0.8f, -0.8f}}, {{-0.8f, -0.8f}},
                                           {{0.8f, 0.8f}}, {{-0.8f, 0.8f}}};
    float radius = label_space_head_radius(space);
    Box best = {0};
    float best_merit = -1;
    for (int i = 0; i < 2 * DIRECTIONS; i++) {
        float gap = radius + (i < DIRECTIONS ? 10 : CLEAR_GAP + radius);
        vec2s offset = times2(WAYS[i % DIRECTIONS], glms_vec2_adds(scale2(size, 0.5f), gap));
        Box box = kept_in_picture(space->canvas, box_round(add2(at, offset), size));
        float merit = merit_of(space, box, seat);
        if (merit > best_merit + BETTER) {
            best = box;
            best_merit = merit;
        }
    }
    return best;
}

// A card is whole wherever a name would be half faded. Returns whether there was room for it.
static bool draw_card(LabelSpace *space, Box box, vec2s tip, Callout callout) {
    float room = fminf(2 * label_space_claim(space, box, 1), 1);
    if (room == 0) {
        return false;
    }
    callout.strength *= room;
    vec2s base = callout_card_base(box, tip);
    Box point = box_round(glms_vec2_lerp(base, tip, 0.5f),
                          v2(fabsf(tip.x - base.x), fabsf(tip.y - base.y)));
    float from_way = gap_to_nearest(point, space->way->boxes, space->way->count);
    Callout faint = callout;
    faint.strength *= glm_smoothstep(HIDDEN_GAP, 2 * HIDDEN_GAP, from_way);
    callout_card_draw_point(space->canvas, box, tip, faint);
    callout_card_draw(space->canvas, box, callout);
    return true;
}

// Returns false if the point is out of sight, is under the HUD, or has no room beside it.
static bool draw_beside(LabelSpace *space, vec2s point, int seat, Callout callout) {
    Sightings found = label_space_find(space, point, SNAKE_HEIGHT, THREAT_STEPS + 1);
    for (const Sighting *seen = found.items; seen < found.items + found.count; seen++) {
        float from_hud =
            gap_to_nearest(box_round(seen->at, v2(1, 1)), space->layout->places, PLACE_CHAT);
        if (seen->strength <= IN_SIGHT || from_hud <= 0) {
            continue;
        }
        Box box = best_box_round(space, seen->at, callout_card_size(space->canvas, callout), seat);
        // Advice can wait for a place where it hides nothing.
        if (!callout.is_danger && label_space_clear_of_snakes(space, box, SNAKE_NONE) < 0.3f) {
            continue;
        }
        vec2s outwards = glms_vec2_normalize(sub2(callout_card_base(box, seen->at), seen->at));
        vec2s tip = add2(seen->at, scale2(outwards, 0.7f * label_space_head_radius(space)));
        if (draw_card(space, box, tip, callout)) {
            return true;
        }
    }
    return false;
}

// The card is by the rival's nearest part in sight.
static bool draw_beside_rival(LabelSpace *space, Callout callout) {
    const Scene *scene = space->scene;
    int seat = scene->threat.seat;
    if (draw_beside(space, scene->threat.point, seat, callout)) {
        return true;
    }
    const Surroundings *around = &scene->surroundings;
    for (int i = 0; i < around->count; i++) {
        Cell cell = around->bearings[i].cell;
        if (world_occupant(&scene->match->world, cell) == seat &&
            draw_beside(space, cell_centre(scene_map(scene), cell), seat, callout)) {
            return true;
        }
    }
    return false;
}

// The surface view does not show what lies through a portal, so the card stands at its mouth.
static bool draw_beside_portal(LabelSpace *space, Callout callout) {
    const Scene *scene = space->scene;
    const Bearing *bearing = surroundings_find(&scene->surroundings, scene->threat.cell);
    if (scene->view != VIEW_SURFACE || !bearing || bearing->portal_mouth == CELL_NONE) {
        return false;
    }
    // Translators: This points at a portal. %s is a rival who is on its far side.
    Text text = text_of(_("%s, through here"), callout.text);
    callout.text = text.text;
    return draw_beside(space, cell_centre(scene_map(scene), bearing->portal_mouth), SNAKE_NONE,
                       callout);
}

// The card goes near the edge of the picture, where it is not taken for something on the floor.
static void draw_at_edge(LabelSpace *space, Callout callout) {
    const Threat *threat = &space->scene->threat;
    vec2s direction;
    if (!label_space_find_direction(space, threat->cell, &direction)) {
        return;
    }
    vec2s size = callout_card_size(space->canvas, callout);
    // It moves in, rather than lie under the HUD or on a snake.
    static const float REACHES[] = {0.8f, 0.62f, 0.5f, POINTER_REACH, 0.26f};
    Box box = {0};
    float best_merit = -1;
    for (int i = 0; i < COUNT_OF(REACHES); i++) {
        Box room = label_space_pointer_box(
            space, direction, glms_vec2_adds(scale2(size, 0.5f), POINT_LENGTH), REACHES[i]);
        float merit = merit_of(space, room, threat->seat);
        if (merit > best_merit + BETTER) {
            box = kept_in_picture(space->canvas, box_round(box_middle(room), size));
            best_merit = merit;
        }
    }
    vec2s end = v2(glm_clamp(2 * direction.x, -1, 1) * (size.x - size.y) / 2, 0);
    vec2s tip = add2(add2(box_middle(box), end), scale2(direction, size.y / 2 + POINT_LENGTH));
    draw_card(space, box, tip, callout);
}

void callouts_draw_threat(LabelSpace *space) {
    const Scene *scene = space->scene;
    int seat = scene->threat.seat;
    if (seat == SNAKE_NONE) {
        return;
    }
    Callout callout = {.is_danger = true,
                       .text = scene->match->players[seat].profile.name,
                       .strength = scene->poses[seat].warning};
    if (draw_beside_rival(space, callout) || draw_beside_portal(space, callout)) {
        return;
    }
    // From afar the whole world is in the picture, and a card at its edge would point at the sky.
    if (scene->view != VIEW_SURFACE || scene->priority >= 0.5f) {
        draw_at_edge(space, callout);
    }
}

void callouts_draw_wall(LabelSpace *space) {
    const NearbyWall *wall = &space->scene->nearby_wall;
    if (wall->strength == 0) {
        return;
    }
    // Translators: This points at a wall or a flower bed, which turns a snake aside unharmed.
    Callout callout = {.text = _("Safe to bump"), .strength = wall->strength};
    label_space_note_walls(space, wall->cell);
    draw_beside(space, side_middle(scene_map(space->scene), wall->cell, wall->side), SNAKE_NONE,
                callout);
}
