#include "play/lessons.h"

#include "ai/bot_ai.h"
#include "rules/cutting.h"
#include "rules/land.h"
#include "system/translate.h"

#include <limits.h>
#include <stdlib.h>

// Someone who is this long on their own land is going round where there is nothing to take.
enum { MOST_STEPS_ON_OWN_LAND = 8 };
// Each time that a lesson has dragged on this long, the way out is shown for a moment.
enum { DRAGGING_TICKS = 250, WAY_OUT_TICKS = 30 };

const char *const LESSON_NAMES[LESSON_COUNT] = {N_("steer"), "loop", "pick up",
                                                "fire",      "seam", "wall"};

// What each lesson showed, and how long that is read for. A second is 10 ticks. Firing is asked for
// at once, since whoever has just picked up a fold will not wait.
static const struct {
    const char *sentence;
    int ticks;
} OUTCOMES[LESSON_COUNT] = {
    [LESSON_STEER] = {N_("You paint the floor wherever you go."), 20},
    [LESSON_LOOP] = {N_("The land inside is yours, and it earns you points."), 28},
    [LESSON_FIRE] = {N_("The world folds, and its edges join at seams."), FOLD_TICKS + 16},
    [LESSON_SEAM] = {N_("A fold can cut any snake that lies across a seam."), 40},
    [LESSON_WALL] = {N_("Walls and ponds only turn you aside. Snakes are deadly."), 45},
};

PlayRequest lessons_request(void) {
    RoomSettings room = room_settings_defaults(MODE_TERRITORY);
    room.bots = 3;
    room.bot_skill = SKILL_GENTLE;
    room.speed = SPEED_RELAXED;
    // The end of a round would wipe the land of someone who is still learning.
    room.round_seconds = 600;
    return (PlayRequest){.hello = {.mode = MODE_TERRITORY + 1},
                         .map = path_beside_program("../share/snakefold/maps/first-game.map"),
                         .room = room,
                         .teaches = true};
}

// How many steps it is from one cell to another on the flat map.
static int flat_distance(const Map *map, Cell from, Cell to) {
    return abs(map_x(map, to) - map_x(map, from)) + abs(map_y(map, to) - map_y(map, from));
}

static const Event *find_event(const Frame *frame, EventType type, int seat) {
    for (int i = 0; i < frame->count; i++) {
        const Event *event = &frame->events[i];
        if (event->type == type && event->snake == seat) {
            return event;
        }
    }
    return NULL;
}

static const Step *find_step(const World *world, int seat) {
    for (const Step *step = world->steps; step < world->steps + world->step_count; step++) {
        if (step->snake == seat) {
            return step;
        }
    }
    return NULL;
}

static bool took_land_by_a_loop(const Land *land, int seat) {
    for (int i = 0; i < land->capture_count; i++) {
        if (land->captures[i].snake == seat && land->captures[i].kind == CAPTURE_BY_LOOP) {
            return true;
        }
    }
    return false;
}

// A turn into one counts, though the rules ignore it. The edge of a flat map does not, since it
// does not look like something to fear.
static bool made_for_a_wall_or_hole(const Map *map, Segment neck, const Event *turn) {
    neck.left_by = (uint8_t)side_opposite(neck.entered_by);
    Side way = turned_heading(neck, turn ? turn->turn : TURN_NONE);
    int x = map_x(map, neck.cell) + side_dx(way);
    int y = map_y(map, neck.cell) + side_dy(way);
    return x >= 0 && y >= 0 && x < map->width && y < map->height &&
           tile_is_solid(map->tiles[map_cell(map, x, y)]);
}

// The step is the player's, and they lived through it.
static bool step_finishes_lesson(const Lessons *lessons, const Replica *replica, const Step *step) {
    const World *world = &replica->match.world;
    const Snake *snake = &world->snakes[step->snake];
    Segment neck = snake_segment(snake, snake->head_number - 1);
    switch (lessons->current) {
    case LESSON_STEER:
        return lessons->turned_left && lessons->turned_right;
    case LESSON_LOOP:
        // Sliding along the edges can close a loop with no help from the player.
        return (lessons->turned_left || lessons->turned_right) &&
               took_land_by_a_loop(world->land, step->snake);
    case LESSON_PICK_UP:
        return step->took_fold;
    case LESSON_SEAM:
        return flat_distance(&world->space->map, neck.cell, step->head.cell) > 1;
    case LESSON_WALL:
        return made_for_a_wall_or_hole(&world->space->map, neck,
                                       find_event(&replica->frame, EVENT_TURN, step->snake));
    default:
        return false;
    }
}

static bool offers_fold(const World *world, Cell cell) {
    return cutting_offers_fold(world, world->fold, cell, world->tick);
}

static bool is_wall_or_hole(const World *world, Cell cell) {
    return tile_is_solid(world->space->map.tiles[cell]);
}

static bool is_bare_floor(const World *world, Cell cell) {
    return !is_wall_or_hole(world, cell) && land_owner(world, cell) == SNAKE_NONE;
}

// Returns CELL_NONE if no cell of the map is wanted.
static Cell nearest_cell(const World *world, Cell from, bool (*is_wanted)(const World *, Cell)) {
    const Map *map = &world->space->map;
    Cell nearest = CELL_NONE;
    int least = INT_MAX;
    for (Cell cell = 0; cell < map_cell_count(map); cell++) {
        if (is_wanted(world, cell) && flat_distance(map, from, cell) < least) {
            least = flat_distance(map, from, cell);
            nearest = cell;
        }
    }
    return nearest;
}

static bool tick_finishes_lesson(Lessons *lessons, const Replica *replica, int seat) {
    lessons->asked_ticks++;
    const Event *turn = find_event(&replica->frame, EVENT_TURN, seat);
    if (turn && turn->turn == TURN_LEFT) {
        lessons->turned_left = true;
    } else if (turn) {
        lessons->turned_right = true;
    }
    if (lessons->current == LESSON_FIRE) {
        return find_event(&replica->frame, EVENT_FIRE, seat) != NULL;
    }
    const Step *step = find_step(&replica->match.world, seat);
    if (!step || step->death != DEATH_NONE) {
        return false;
    }
    lessons->steps_on_own_land = step->painted ? 0 : lessons->steps_on_own_land + 1;
    return step_finishes_lesson(lessons, replica, step);
}

bool lessons_note_tick(Lessons *lessons, const Replica *replica, int seat) {
    const World *world = &replica->match.world;
    if (lessons->pause_ticks > 0) {
        lessons->pause_ticks--;
    }
    if (lessons->current == LESSON_NONE || seat == SNAKE_NONE) {
        return false;
    }
    const Snake *snake = &world->snakes[seat];
    lessons->has_died = !snake->alive && replica->match.players[seat].tally.deaths > 0;
    lessons->holds_fold = snake->alive && snake->held.present;
    lessons->triggers_rest = nearest_cell(world, 0, offers_fold) == CELL_NONE;
    if (lessons->pause_ticks > 0 || !tick_finishes_lesson(lessons, replica, seat)) {
        return false;
    }
    lessons->pause_ticks = OUTCOMES[lessons->current].ticks;
    lessons->current++;
    lessons->asked_ticks = 0;
    lessons->turned_left = lessons->turned_right = false;
    return true;
}

static bool needs_a_fold(const Lessons *lessons) {
    return lessons->current == LESSON_PICK_UP ||
           (lessons->current == LESSON_FIRE && !lessons->holds_fold);
}

static bool needs_bare_floor(const Lessons *lessons) {
    return lessons->current == LESSON_LOOP && lessons->steps_on_own_land > MOST_STEPS_ON_OWN_LAND;
}

// A way is on the flat map, in cells to the east and south.
static vec2s way_to_nearest(const World *world, Cell head, bool (*is_wanted)(const World *, Cell)) {
    const Map *map = &world->space->map;
    Cell goal = nearest_cell(world, head, is_wanted);
    if (goal == CELL_NONE) {
        return v2(0, 0);
    }
    return v2((float)(map_x(map, goal) - map_x(map, head)),
              (float)(map_y(map, goal) - map_y(map, head)));
}

// It never leads back along the snake, which may have only just come over an edge.
static vec2s way_over_nearest_edge(const Map *map, Cell head, Side behind) {
    const int steps[SIDE_COUNT] = {[SIDE_NORTH] = map_y(map, head) + 1,
                                   [SIDE_EAST] = map->width - map_x(map, head),
                                   [SIDE_SOUTH] = map->height - map_y(map, head),
                                   [SIDE_WEST] = map_x(map, head) + 1};
    int nearest = (int)side_opposite(behind);
    for (int side = 0; side < SIDE_COUNT; side++) {
        if (side != (int)behind && steps[side] < steps[nearest]) {
            nearest = side;
        }
    }
    return scale2(side_vector(nearest), (float)steps[nearest]);
}

static vec2s way_on_map(const Lessons *lessons, const World *world, Segment segment) {
    Cell head = segment.cell;
    if (lessons->pause_ticks > 0) {
        return v2(0, 0);
    }
    if (needs_bare_floor(lessons)) {
        return way_to_nearest(world, head, is_bare_floor);
    }
    if (needs_a_fold(lessons)) {
        return way_to_nearest(world, head, offers_fold);
    }
    if (lessons->current == LESSON_SEAM) {
        return way_over_nearest_edge(&world->space->map, head, (Side)segment.entered_by);
    }
    if (lessons->current == LESSON_WALL) {
        return way_to_nearest(world, head, is_wall_or_hole);
    }
    return v2(0, 0);
}

vec2s lessons_target(const Lessons *lessons, const World *world, const SnakePose *pose) {
    vec2s way = way_on_map(lessons, world, pose->head_segment);
    Side right = side_rotated(pose->up, pose->head_segment.mirrored ? -1 : 1);
    return v2(dot2(way, side_vector((int)right)), dot2(way, side_vector((int)pose->up)));
}

// The views from inside keep the head in the middle, if they show it at all.
static vec2s head_on_canvas(const Canvas *canvas, const Scene *scene) {
    vec4s clip = glms_mat4_mulv(scene_view_projection(scene, canvas->width / canvas->height),
                                scene->poses[scene->followed].head.frame.col[3]);
    if (scene->view != VIEW_SURFACE || fabsf(clip.x) >= clip.w || fabsf(clip.y) >= clip.w) {
        return v2(canvas->width / 2, canvas->height / 2);
    }
    return canvas_from_clip(canvas, clip);
}

// The arrow is beside the head, so that it reads as a way to turn and not as pointing at the floor.
// Its rim of paper shows it on any land.
static void draw_arrow(Canvas *canvas, const Scene *scene, vec2s target) {
    vec2s offset = scene_offset_on_screen(scene, &(Bearing){.offset = target});
    vec2s direction = glms_vec2_normalize(v2(offset.x, -offset.y));
    float unit = fminf(canvas->height, canvas->width) / 40;
    vec2s tip = add2(head_on_canvas(canvas, scene), scale2(direction, 6 * unit));
    vec2s barbs = sub2(tip, scale2(direction, 1.2f * unit));
    vec2s across = scale2(v2(-direction.y, direction.x), 1.1f * unit);
    const vec2s ends[] = {sub2(tip, scale2(direction, 3 * unit)), add2(barbs, across),
                          sub2(barbs, across)};
    for (int i = 0; i < COUNT_OF(ends); i++) {
        canvas_line(canvas, ends[i], tip, 0.9f * unit, PANEL);
    }
    for (int i = 0; i < COUNT_OF(ends); i++) {
        canvas_line(canvas, ends[i], tip, 0.5f * unit, ACCENT);
    }
}

void lessons_draw_pointer(const Lessons *lessons, Canvas *canvas, const Scene *scene) {
    if (scene->followed == SNAKE_NONE || !scene->poses[scene->followed].alive) {
        return;
    }
    vec2s target = lessons_target(lessons, &scene->match->world, &scene->poses[scene->followed]);
    if (length2(target) > 0) {
        draw_arrow(canvas, scene, target);
    }
}

static Text steering_task(const Lessons *lessons, const Controls *controls, bool steady,
                          bool by_mouse) {
    KeyLabel left = controls_label(controls, ACTION_LEFT);
    KeyLabel right = controls_label(controls, ACTION_RIGHT);
    KeyLabel up = controls_label(controls, ACTION_UP);
    KeyLabel down = controls_label(controls, ACTION_DOWN);
    bool has_turned = lessons->turned_left || lessons->turned_right;
    if (by_mouse) {
        return text_of(has_turned ? _("Now point so that you turn the other way.")
                                  : _("Point with the mouse to steer."));
    }
    if (steady && has_turned) {
        // Translators: Each %s is a key.
        return text_of(_("Now turn the other way, with %s %s %s or %s."), left.text, up.text,
                       down.text, right.text);
    }
    if (steady) {
        // Translators: Each %s is a key.
        return text_of(_("Steer with %s %s %s and %s."), left.text, up.text, down.text, right.text);
    }
    if (lessons->turned_left) {
        return text_of(_("Now turn right with %s."), right.text);
    }
    if (lessons->turned_right) {
        return text_of(_("Now turn left with %s."), left.text);
    }
    // Translators: Each %s is a key.
    return text_of(_("Turn left with %s, and right with %s."), left.text, right.text);
}

static Text firing_task(const Controls *controls, bool by_mouse) {
    KeyLabel fire = controls_label(controls, ACTION_FIRE);
    if (by_mouse) {
        return text_of(_("Roll the mouse wheel to fire your fold."));
    }
    if (!fire.text[0]) {
        return text_of(_("Choose a key for firing in Settings."));
    }
    if (controls->touch.is_in_use) {
        // Translators: A fold is carried like a power-up. Firing it folds the world.
        return text_of(_("Tap %s to fire your fold."), fire.text);
    }
    return text_of(_("Press %s to fire your fold."), fire.text);
}

static Text task(const Lessons *lessons, const Controls *controls, bool steady, bool by_mouse) {
    if (lessons->has_died) {
        return text_of(_("Snakes are deadly, even your own tail. Try again."));
    }
    if (lessons->asked_ticks % (DRAGGING_TICKS + WAY_OUT_TICKS) >= DRAGGING_TICKS) {
        // Translators: %s is the key or button that opens the menu.
        return text_of(_("%s lets you skip the lessons."), controls_menu_label(controls));
    }
    if (needs_a_fold(lessons) && lessons->triggers_rest) {
        return text_of(_("Paint more land until the folds come back."));
    }
    switch (lessons->current) {
    case LESSON_STEER:
        return steering_task(lessons, controls, steady, by_mouse);
    case LESSON_LOOP:
        return text_of(needs_bare_floor(lessons)
                           ? _("This land is yours already. Follow the arrow to bare floor.")
                           : _("Paint a loop: go round until you cross your own paint."));
    case LESSON_PICK_UP:
        return text_of(lessons->holds_fold ? _("Follow the arrow to swap your fold for another.")
                                           : _("Follow the arrow to pick up a fold."));
    case LESSON_FIRE:
        return lessons->holds_fold ? firing_task(controls, by_mouse)
                                   : text_of(_("You lost your fold. Follow the arrow to another."));
    case LESSON_SEAM:
        return text_of(_("Follow the arrow through a seam."));
    case LESSON_WALL:
        return text_of(_("Run straight into a wall or a pond. It will not hurt."));
    default:
        if (controls->touch.is_in_use) {
            return text_of(_("You are ready. Tap %s for a real match."),
                           controls_menu_label(controls));
        }
        return text_of(_("You are ready. Press %s for a real match."),
                       controls_menu_label(controls));
    }
}

LessonPrompt lessons_prompt(const Lessons *lessons, const Controls *controls, bool steady,
                            bool by_mouse) {
    LessonPrompt prompt = {.number = (int)lessons->current,
                           .count = LESSON_COUNT,
                           .is_done = lessons->pause_ticks > 0 || lessons->current == LESSON_NONE};
    if (!prompt.is_done) {
        prompt.number++;
    }
    prompt.sentence = lessons->pause_ticks > 0
                          ? text_of("%s", translated(OUTCOMES[lessons->current - 1].sentence))
                          : task(lessons, controls, steady, by_mouse);
    return prompt;
}
