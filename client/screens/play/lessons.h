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
// Draws one line of text, and an arrow towards the target.
void lessons_draw(const Lessons *lessons, Context *context, const Scene *scene, bool by_mouse);
