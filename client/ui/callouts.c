#include "ui/callouts.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "scene/visibility.h"
#include "ui/callout_card.h"

// A warning of a rival that is out of sight has a point this long.
static const float POINT_LENGTH = 24;
static const float GLIDING_RATE = 18;
// A card that has been gone for longer than this starts afresh.
static const double REMEMBERED_SECONDS = 0.3;
enum { DIRECTIONS = 8, PLACES = 3 * DIRECTIONS, ADVICE_PLACES = 2 * DIRECTIONS, POINT_STEPS = 16 };

typedef struct {
    LabelSpace *space;
    CalloutMemory *memory;
    Callout callout;
    // This is the seat of the snake that the card is about, or SNAKE_NONE.
    int seat;
} Card;

// Returns from 0 to 1 how far the box is from the player's head, where the eye needs room.
static float clear_of_head(const LabelSpace *space, Box box) {
    float gap = gap_to_nearest(box, space->way->boxes, min_int(space->way->count, 1));
    return glm_smoothstep(0, 5 * label_space_head_radius(space), gap);
}

// Returns the share of the way from the base to the tip that is clear of the way ahead.
static float clear_share(const LabelSpace *space, vec2s base, vec2s tip, float base_width) {
    for (int step = 1; step <= POINT_STEPS; step++) {
        float share = (float)step / POINT_STEPS;
        float width = (1 - share) * base_width;
        Box part = box_round(glms_vec2_lerp(base, tip, share), v2(width, width));
        if (gap_to_nearest(part, space->way->boxes, space->way->count) < HIDDEN_GAP) {
            return (float)(step - 1) / POINT_STEPS;
        }
    }
    return 1;
}

// A point that crosses a snake would seem to be about that snake.
static float point_clear_of_snakes(const LabelSpace *space, Box box, vec2s tip, int seat) {
    vec2s base = callout_card_base(box, tip);
    float clear = 1;
    for (int quarter = 1; quarter < 4; quarter++) {
        Box part = box_round(glms_vec2_lerp(base, tip, (float)quarter / 4), v2(1, 1));
        clear = fminf(clear, label_space_clear_of_snakes(space, part, seat));
    }
    return clear;
}

// The tip is NULL for a card that points only a short way, at nothing in the picture.
static float merit_of(const LabelSpace *space, Box box, const vec2s *tip, int seat) {
    float room = label_space_room(space, box);
    if (room == 0) {
        return 0;
    }
    float of_point = 0;
    if (tip) {
        of_point = 0.7f * point_clear_of_snakes(space, box, *tip, seat) +
                   2 * clear_share(space, callout_card_base(box, *tip), *tip, box.height);
    }
    float of_snakes = label_space_clear_of_snakes(space, box, seat) +
                      1.6f * label_space_clear_of_snakes(space, box, SNAKE_NONE);
    float of_scenery = label_space_clear_of_scenery(space, box);
    return room * (0.5f + of_snakes + of_point + 0.7f * of_scenery + clear_of_head(space, box));
}

static Box kept_in_picture(const Canvas *canvas, Box box) {
    box.x = glm_clamp(box.x, 0, canvas->width - box.width);
    box.y = glm_clamp(box.y, 0, canvas->height - box.height);
    return box;
}

// The places are at the four sides and the four corners, and then the same twice more, further out.
static Box box_in_place(const LabelSpace *space, vec2s at, vec2s size, int place) {
    static const vec2s WAYS[DIRECTIONS] = {{{0, -1}},      {{1, 0}},        {{0, 1}},
                                           {{-1, 0}},      {{0.8f, -0.8f}}, {{-0.8f, -0.8f}},
                                           {{0.8f, 0.8f}}, {{-0.8f, 0.8f}}};
    float radius = label_space_head_radius(space);
    int ring = place / DIRECTIONS;
    float gap = radius + 4 + (float)ring * (CLEAR_GAP + radius - 12);
    vec2s offset = times2(WAYS[place % DIRECTIONS], glms_vec2_adds(scale2(size, 0.5f), gap));
    return kept_in_picture(space->canvas, box_round(add2(at, offset), size));
}

static bool was_just_drawn(const Card *card) {
    const CalloutMemory *memory = card->memory;
    // A new scene starts its clock again.
    double seconds = card->space->scene->clock - memory->drawn_at;
    return memory->is_set && memory->seat == card->seat && seconds >= 0 &&
           seconds < REMEMBERED_SECONDS;
}

// Each box costs a little more than the one before, and so does a move from where the card was.
static Box best_of(const Card *card, const vec2s *tip, const Box *boxes, int count, float cost) {
    float radius = label_space_head_radius(card->space);
    Box best = boxes[0];
    float best_merit = -INFINITY;
    for (int i = 0; i < count; i++) {
        float merit = merit_of(card->space, boxes[i], tip, card->seat) - cost * (float)i;
        if (was_just_drawn(card)) {
            float moved = length2(sub2(box_middle(boxes[i]), card->memory->middle));
            merit -= fminf(0.25f * moved / radius, 0.75f);
        }
        if (merit > best_merit) {
            best = boxes[i];
            best_merit = merit;
        }
    }
    return best;
}

// The card glides to its place, unless something lies in its way.
static Box glide_to(const Card *card, Box wanted) {
    if (!was_just_drawn(card) || card->space->scene->reduced_motion) {
        return wanted;
    }
    float seconds = (float)(card->space->scene->clock - card->memory->drawn_at);
    vec2s middle =
        glms_vec2_lerp(card->memory->middle, box_middle(wanted), ease_share(GLIDING_RATE, seconds));
    Box box = box_round(middle, v2(wanted.width, wanted.height));
    bool hides_snake = label_space_clear_of_snakes(card->space, box, SNAKE_NONE) == 0 &&
                       label_space_clear_of_snakes(card->space, wanted, SNAKE_NONE) > 0;
    if (hides_snake || label_space_room(card->space, box) <= 0.25f) {
        return wanted;
    }
    return kept_in_picture(card->space->canvas, box);
}

// Advice gives way to what it would hide, and is no use unless its point reaches the wall.
static bool advice_fits(const LabelSpace *space, Box box, vec2s tip, float share) {
    float clear = fminf(label_space_clear_of_snakes(space, box, SNAKE_NONE),
                        label_space_clear_of_scenery(space, box));
    return share > 0.68f && label_space_room(space, box) > 0.4f && clear > 0.1f &&
           point_clear_of_snakes(space, box, tip, SNAKE_NONE) > 0.1f;
}

// A card that was half faded could not be read, so it is whole or not there. Returns whether there
// was room for it.
static bool draw_card(const Card *card, Box box, vec2s tip) {
    LabelSpace *space = card->space;
    Callout callout = card->callout;
    vec2s base = callout_card_base(box, tip);
    float share = clear_share(space, base, tip, box.height);
    if (!callout.is_danger && !advice_fits(space, box, tip, share)) {
        return false;
    }
    if (label_space_claim(space, box, 1) == 0) {
        return false;
    }
    *card->memory = (CalloutMemory){.is_set = true,
                                    .seat = card->seat,
                                    .middle = box_middle(box),
                                    .strength = callout.strength,
                                    .drawn_at = space->scene->clock};
    if (share > 0) {
        callout_card_draw_point(space->canvas, box, glms_vec2_lerp(base, tip, share), callout);
    }
    callout_card_draw(space->canvas, box, callout);
    return true;
}

// Returns false if the point is out of sight, is under the HUD, or has no room beside it.
static bool draw_beside(const Card *card, vec2s point) {
    const LabelSpace *space = card->space;
    bool is_danger = card->callout.is_danger;
    int places = is_danger ? PLACES : ADVICE_PLACES;
    Sightings found = label_space_find(space, point, SNAKE_HEIGHT, THREAT_KEPT_STEPS + 1);
    for (const Sighting *seen = found.items; seen < found.items + found.count; seen++) {
        float from_hud =
            gap_to_nearest(box_round(seen->at, v2(1, 1)), space->layout->places, PLACE_CHAT);
        if (seen->strength <= IN_SIGHT || from_hud <= 0) {
            continue;
        }
        if (space->scene->view == VIEW_SURFACE && visibility_is_covered(space->scene, point)) {
            continue;
        }
        vec2s size = callout_card_size(space->canvas, card->callout);
        Box boxes[PLACES];
        for (int place = 0; place < places; place++) {
            boxes[place] = box_in_place(space, seen->at, size, place);
        }
        Box box = glide_to(card, best_of(card, &seen->at, boxes, places, 0.025f));
        vec2s outwards = glms_vec2_normalize(sub2(callout_card_base(box, seen->at), seen->at));
        float short_by = is_danger ? 0.25f * label_space_head_radius(space) : 0;
        if (draw_card(card, box, add2(seen->at, scale2(outwards, short_by)))) {
            return true;
        }
    }
    return false;
}

// The card is by the rival's nearest part in sight.
static bool draw_beside_rival(const Card *card) {
    const Scene *scene = card->space->scene;
    if (draw_beside(card, scene->threat.point)) {
        return true;
    }
    const Surroundings *around = &scene->surroundings;
    for (int i = 0; i < around->count; i++) {
        Cell cell = around->bearings[i].cell;
        if (world_occupant(&scene->match->world, cell) == card->seat &&
            draw_beside(card, cell_centre(scene_map(scene), cell))) {
            return true;
        }
    }
    return false;
}

// The surface view does not show what lies through a portal, so the card stands at its mouth.
static bool draw_beside_portal(Card card) {
    const Scene *scene = card.space->scene;
    const Bearing *bearing = surroundings_find(&scene->surroundings, scene->threat.cell);
    if (scene->view != VIEW_SURFACE || !bearing || bearing->portal_mouth == CELL_NONE) {
        return false;
    }
    Text name = callout_card_short_name(card.space->canvas, card.callout);
    // Translators: This points at a portal. %s is a rival who is on its far side.
    Text text = text_of(_("%s, through here"), name.text);
    card.callout.text = text.text;
    label_space_note_scenery(card.space, bearing->portal_mouth);
    return draw_beside(&card, cell_centre(scene_map(scene), bearing->portal_mouth));
}

// The card goes near the edge of the picture, where it is not taken for something on the floor.
static void draw_at_edge(const Card *card) {
    const LabelSpace *space = card->space;
    vec2s direction;
    if (!label_space_find_direction(space, space->scene->threat.cell, &direction)) {
        return;
    }
    vec2s size = callout_card_size(space->canvas, card->callout);
    // It moves in, rather than lie under the HUD or on a snake.
    static const float REACHES[] = {0.8f, 0.62f, 0.5f, POINTER_REACH, 0.26f};
    Box picture = {0, 0, space->canvas->width, space->canvas->height};
    Box boxes[COUNT_OF(REACHES)];
    for (int i = 0; i < COUNT_OF(REACHES); i++) {
        // The stage is clear of the HUD, so there is always a last place to go.
        Box bounds = i == COUNT_OF(REACHES) - 1 ? space->layout->stage : picture;
        Box room = label_space_pointer_box(
            space, bounds, direction, glms_vec2_adds(scale2(size, 0.5f), POINT_LENGTH), REACHES[i]);
        boxes[i] = box_round(box_middle(room), size);
    }
    Box box = glide_to(card, best_of(card, NULL, boxes, COUNT_OF(boxes), 0.4f));
    vec2s end = v2(glm_clamp(2 * direction.x, -1, 1) * (size.x - size.y) / 2, 0);
    vec2s tip = add2(add2(box_middle(box), end), scale2(direction, size.y / 2 + POINT_LENGTH));
    draw_card(card, box, tip);
}

void callouts_draw_threat(Callouts *callouts, LabelSpace *space) {
    const Scene *scene = space->scene;
    int seat = scene->threat.seat;
    if (seat == SNAKE_NONE) {
        return;
    }
    const char *name = scene->match->players[seat].profile.name;
    Card card = {.space = space,
                 .memory = &callouts->threat,
                 .callout = {.is_danger = true,
                             .text = scene->threat.is_urgent ? name : NULL,
                             .strength = 1},
                 .seat = seat};
    label_space_note_scenery(space, scene->threat.cell);
    if (draw_beside_rival(&card)) {
        return;
    }
    card.callout.text = name;
    card.callout.face = colour_for_screen(scene->poses[seat].colour, 1);
    if (draw_beside_portal(card)) {
        return;
    }
    // From afar the whole world is in the picture, and a card at its edge would point at the sky.
    if (scene->view != VIEW_SURFACE || scene->priority >= 0.5f) {
        draw_at_edge(&card);
    }
}

bool callouts_drew_wall(const Callouts *callouts, const Scene *scene) {
    return callouts->wall.strength > 0.5f && callouts->wall.drawn_at == scene->clock;
}

void callouts_draw_wall(Callouts *callouts, LabelSpace *space) {
    const NearbyWall *wall = &space->scene->nearby_wall;
    if (wall->strength == 0) {
        // The next wall may be anywhere, so its card does not glide from this one's.
        callouts->wall.is_set = false;
        callouts->has_given_way = false;
        return;
    }
    if (callouts->has_given_way) {
        return;
    }
    // Only one card at a time has words.
    const Threat *threat = &space->scene->threat;
    float strength = threat->is_urgent ? 0 : wall->strength * threat_room_for_labels(threat);
    // Translators: This points at a wall or a pond, which turns a snake aside unharmed.
    const char *text = _("Walls and ponds are safe");
    Card card = {.space = space,
                 .memory = &callouts->wall,
                 .callout = {.text = text, .strength = strength},
                 .seat = SNAKE_NONE};
    label_space_note_scenery(space, wall->cell);
    bool is_drawn = strength > 0 && draw_beside(&card, wall->point);
    callouts->has_given_way = callouts->wall.is_set && !is_drawn;
}
