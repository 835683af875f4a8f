// The first game: what it asks of the player, how far they have got, and how it shows the way. It
// only watches the match.
#pragma once

#include "connection/play_request.h"
#include "replay/replica.h"
#include "scene/scene.h"
#include "screens/context.h"

typedef enum {
    LESSON_STEER,
    LESSON_LOOP,
    LESSON_PICK_UP,
    LESSON_FIRE,
    LESSON_SEAM,
    LESSON_WALL,
    LESSON_NONE,
} Lesson;
enum { LESSON_COUNT = LESSON_NONE };
extern const char *const LESSON_NAMES[LESSON_COUNT];

// Starts as {0}.
typedef struct {
    Lesson current;
    // While this counts down, the player reads what the last lesson showed and nothing is asked.
    int pause_ticks;
    // This is how long the present lesson has been asked for.
    int asked_ticks;
    // These are the turns that the player has made since the present lesson was asked.
    bool turned_left;
    bool turned_right;
    // This counts the latest steps that painted nothing, since they were on the player's own land.
    int steps_on_own_land;
    // These hold as of the last tick.
    bool has_died;
    bool holds_fold;
    bool triggers_rest;
} Lessons;

PlayRequest lessons_request(void);

// Call after each tick. Returns whether it finished a lesson.
bool lessons_note_tick(Lessons *lessons, const Replica *replica, int seat);

// Where the player should head for, in cells to the right and up for a steady camera. It is zero if
// there is no such place.
vec2s lessons_target(const Lessons *lessons, const World *world, const SnakePose *pose);
// Draws an arrow towards the target, if there is one.
void lessons_draw_pointer(const Lessons *lessons, Canvas *canvas, const Scene *scene);

// What the first game has to say at present.
typedef struct {
    // The lesson's number counts from 1.
    int number;
    int count;
    // This is one short sentence, which names the controls that the player is using.
    Text sentence;
    // The lesson has just been done, and the sentence says what it showed.
    bool is_done;
} LessonPrompt;

// `steady` says that the camera does not turn with the snake.
LessonPrompt lessons_prompt(const Lessons *lessons, const Controls *controls, bool steady,
                            bool by_mouse);
