// Showing a match: the scene, its renderer, its sounds and the HUD, kept in step with it.
#pragma once

#include "app/app.h"
#include "render/renderer.h"
#include "replay/replica.h"
#include "ui/news.h"

// Borrows the app. Starts as stage_of gives it.
typedef struct {
    App *app;
    // A View, or VIEW_OF_MAP until the player chooses one.
    int view;
    Lens lens;
    // NULL until there is a match.
    Scene *scene;
    Renderer *renderer;
    News news;
    // What they were made for.
    int generation;
    int map_generation;
    int seats;
    QualityLevel quality;
} Stage;

static inline Stage stage_of(App *app) {
    return (Stage){app, app->given.view, (Lens)app->given.lens};
}

void stage_free(Stage *stage);

// Catches up with any new snapshot or map. Call one before anything else that uses the scene. The
// numbers are as a replica's, and the match may be NULL.
void stage_show(Stage *stage, const Match *match, int map_generation, int generation);
void stage_follow(Stage *stage, const Replica *replica);
// Call after each tick that the match plays.
void stage_note_tick(Stage *stage);

// Changes the view, the lens or the camera. Returns whether the action was one of those.
bool stage_handle_action(Stage *stage, Action action);

// Fills in the moment's view, lens and preferences. Leaves the canvas ready for more.
void stage_draw_world(Stage *stage, SceneMoment *moment, const Target *screen);
// With its sounds, and with the HUD unless a menu covers it. `own` is the player's seat, or
// SNAKE_NONE.
void stage_draw(Stage *stage, SceneMoment *moment, int own, const Target *screen);

// For someone who is only watching: the next player along from `seat`, in the direction 1 or -1.
// Direction 0 stays with `seat` while it is in the round, and otherwise picks the leader.
int stage_next_snake(const Match *match, int seat, int direction);
