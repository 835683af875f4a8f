// The first game: what it asks of the player, how far they have got, and how it shows the way. It
// only watches the match.
#pragma once

#include "connection/play_request.h"
#include "replay/replica.h"
#include "scene/scene.h"
#include "screens/context.h"

typedef enum {
    LESSON_STEER,
    LESSON_EAT,
    LESSON_BOOST,
    LESSON_FOLD,
    LESSON_SEAM,
    LESSON_MIRROR,
    LESSON_VIEW,
    LESSON_NONE,
} Lesson;
enum { LESSON_COUNT = LESSON_NONE, LESSON_BITES = 3 };
extern const char *const LESSON_NAMES[LESSON_COUNT];

// Starts as {0}.
typedef struct {
    Lesson current;
    // Turns, bites, extra steps or views so far.
    int progress;
    // While this counts down, the player reads what the last lesson showed and nothing is asked.
    int pause_ticks;
    // The boost lesson has to wait for a bite.
    bool too_short;
} Lessons;

PlayRequest lessons_request(void);

// Call after each tick. Returns whether it finished a lesson.
bool lessons_note_tick(Lessons *lessons, const Replica *replica, int seat);
void lessons_note_next_view(Lessons *lessons);

// The nearest place that the player should head for, or NULL.
const Bearing *lessons_target(const Lessons *lessons, const World *world,
                              const Surroundings *surroundings);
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
