#include "play/lessons.h"

#include "ai/bot_ai.h"

#include <stdlib.h>

// The pause is long enough to read a line, and for a fold to end.
enum { PAUSE_TICKS = FOLD_TICKS + 10 };

const char *const LESSON_NAMES[LESSON_COUNT] = {"steer", "eat",    "boost", "fold",
                                                "seam",  "mirror", "view"};

// Going through all the views leaves the player in the one that they know.
static const int PROGRESS_NEEDED[LESSON_COUNT] = {[LESSON_STEER] = 2,
                                                  [LESSON_EAT] = LESSON_BITES,
                                                  [LESSON_BOOST] = BOOST_STEPS_PER_SEGMENT,
                                                  [LESSON_FOLD] = 1,
                                                  [LESSON_SEAM] = 1,
                                                  [LESSON_MIRROR] = 1,
                                                  [LESSON_VIEW] = VIEW_COUNT};

PlayRequest lessons_request(void) {
    RoomSettings room = room_settings_defaults(MODE_ARENA);
    room.bots = 4;
    room.bot_skill = SKILL_GENTLE;
    room.speed = SPEED_RELAXED;
    return (PlayRequest){.map = path_beside_program("../share/snakefold/maps/first-game.map"),
                         .room = room,
                         .teaches = true};
}

static bool came_over_an_edge(const Map *map, Segment head) {
    int x = map_x(map, head.cell) + side_dx(head.entered_by);
    int y = map_y(map, head.cell) + side_dy(head.entered_by);
    return x < 0 || y < 0 || x >= map->width || y >= map->height;
}

static bool has_turn(const Frame *frame, int seat) {
    for (const Event *event = frame->events; event < frame->events + frame->count; event++) {
        if (event->type == EVENT_TURN && event->snake == seat) {
            return true;
        }
    }
    return false;
}

static bool step_counts(Lesson lesson, const Replica *replica, const Step *step) {
    const World *world = &replica->match.world;
    switch (lesson) {
    case LESSON_STEER:
        return has_turn(&replica->frame, step->snake);
    case LESSON_EAT:
        return step->ate;
    case LESSON_BOOST:
        return !tick_is_ordinary_step(world->tick);
    case LESSON_FOLD:
        // The bots never fold it, and the player may have before being asked.
        return world->fold.to != TOPOLOGY_PLANE;
    case LESSON_SEAM:
        return came_over_an_edge(&world->space->map, step->head);
    case LESSON_MIRROR:
        return step->head.mirrored;
    default:
        return false;
    }
}

bool lessons_note_tick(Lessons *lessons, const Replica *replica, int seat) {
    const World *world = &replica->match.world;
    if (lessons->pause_ticks > 0) {
        lessons->pause_ticks--;
    }
    if (lessons->current == LESSON_NONE) {
        return false;
    }
    lessons->too_short = lessons->current == LESSON_BOOST &&
                         snake_length(&world->snakes[seat]) <= BOOST_LENGTH_FLOOR;
    for (const Step *step = world->steps; step < world->steps + world->step_count; step++) {
        if (lessons->pause_ticks == 0 && step->snake == seat && step->death == DEATH_NONE &&
            step_counts(lessons->current, replica, step)) {
            lessons->progress++;
        }
    }
    if (lessons->progress < PROGRESS_NEEDED[lessons->current]) {
        return false;
    }
    *lessons = (Lessons){.current = lessons->current + 1, .pause_ticks = PAUSE_TICKS};
    return true;
}

void lessons_note_next_view(Lessons *lessons) {
    if (lessons->current == LESSON_VIEW && lessons->pause_ticks == 0) {
        lessons->progress++;
    }
}

static bool is_target(const Lessons *lessons, const World *world, const Bearing *head,
                      const Bearing *place) {
    const Map *map = &world->space->map;
    if (lessons->current == LESSON_EAT || lessons->too_short) {
        return world_has_food(world, place->cell);
    }
    if (lessons->current == LESSON_FOLD) {
        return tile_is_trigger(map->tiles[place->cell]);
    }
    // Only a seam makes a way shorter than it is on the flat map. The mirrored ones come next.
    if (lessons->current == LESSON_SEAM) {
        return place->mirrored == head->mirrored &&
               place->steps < abs(map_y(map, place->cell) - map_y(map, head->cell));
    }
    return lessons->current == LESSON_MIRROR && place->mirrored;
}

const Bearing *lessons_target(const Lessons *lessons, const World *world,
                              const Surroundings *surroundings) {
    if (lessons->pause_ticks > 0) {
        return NULL;
    }
    for (int i = 1; i < surroundings->count; i++) {
        if (is_target(lessons, world, surroundings->bearings, &surroundings->bearings[i])) {
            return &surroundings->bearings[i];
        }
    }
    return NULL;
}

static const char *const OUTCOMES[LESSON_COUNT] = {
    [LESSON_STEER] = "Good. Walls turn you aside, but snakes are deadly",
    [LESSON_EAT] = "The longer you are, the more a bite earns",
    [LESSON_BOOST] = "Boosting costs a little of your tail",
    [LESSON_FOLD] = "The edges of the map join up, at seams",
    [LESSON_SEAM] = "On the small map, you came in at the far edge",
    [LESSON_MIRROR] = "That seam flips the world over. Left is still left",
    [LESSON_VIEW] = "That is all you need to know"};

static Text steering_task(const Controls *controls, bool steady) {
    KeyLabel left = controls_label(controls, ACTION_LEFT);
    KeyLabel right = controls_label(controls, ACTION_RIGHT);
    return steady ? text_of("Steer with %s %s %s %s", left.text,
                            controls_label(controls, ACTION_UP).text,
                            controls_label(controls, ACTION_DOWN).text, right.text)
                  : text_of("Press %s or %s to turn", left.text, right.text);
}

static Text task(const Lessons *lessons, const Controls *controls, bool steady, bool by_mouse) {
    switch (lessons->current) {
    case LESSON_STEER:
        return by_mouse ? text_of("Point with the mouse to steer")
                        : steering_task(controls, steady);
    case LESSON_EAT:
        return text_of("Eat the gold balls: %d to go", LESSON_BITES - lessons->progress);
    case LESSON_BOOST:
        if (lessons->too_short) {
            return text_of("Eat, to be long enough to boost");
        }
        return text_of("Hold %s to boost",
                       by_mouse ? "the mouse button" : controls_label(controls, ACTION_BOOST).text);
    case LESSON_FOLD:
        return text_of("Run under a floating bottle to fold the world");
    case LESSON_SEAM:
        return text_of("Follow the arrow across a seam");
    case LESSON_MIRROR:
        return text_of("The other seam mirrors you. Cross it");
    case LESSON_VIEW:
        if (lessons->progress == 0) {
            return text_of("Press %s to see it another way",
                           controls_label(controls, ACTION_VIEW).text);
        }
        return text_of("Press %s again: view %d of %d", controls_label(controls, ACTION_VIEW).text,
                       lessons->progress + 1, VIEW_COUNT);
    default:
        return text_of("Play on, or press %s to choose your name", controls_menu_label(controls));
    }
}

// The arrow is beside the head, so that it reads as a way to turn and not as pointing at the floor.
static void draw_arrow(Canvas *canvas, const Scene *scene, const Bearing *target) {
    vec2s offset = scene_offset_on_screen(scene, target);
    vec2s direction = glms_vec2_normalize(v2(offset.x, -offset.y));
    float unit = fminf(canvas->height, canvas->width) / 40;
    vec2s head = v2(canvas->width / 2, canvas->height / 2 + (scene->steady ? 0 : 2.7f * unit));
    vec2s tip = add2(head, scale2(direction, 4.5f * unit));
    vec2s tail = sub2(tip, scale2(direction, 2 * unit));
    canvas_line(canvas, tail, tip, 0.3f * unit, INK);
    canvas_arrow(canvas, tip, direction, 1.2f * unit, INK);
}

void lessons_draw_pointer(const Lessons *lessons, Canvas *canvas, const Scene *scene) {
    const Bearing *target = lessons_target(lessons, &scene->match->world, &scene->surroundings);
    if (target && scene->followed != SNAKE_NONE && scene->poses[scene->followed].alive) {
        draw_arrow(canvas, scene, target);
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
    prompt.sentence = lessons->pause_ticks > 0 ? text_of("%s", OUTCOMES[lessons->current - 1])
                                               : task(lessons, controls, steady, by_mouse);
    return prompt;
}
