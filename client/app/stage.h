// Showing a match: the scene, its renderer and the HUD, kept in step with a replica.
#pragma once

#include "render/renderer.h"
#include "replay/replica.h"
#include "ui/hud.h"

#include <SDL.h>

enum { VIEW_OF_MAP = -1 };

// Borrows the canvas. Starts as {canvas, quality, view, lens}.
typedef struct {
    Canvas *canvas;
    Quality quality;
    // A View, or VIEW_OF_MAP until the player chooses one.
    int view;
    Lens lens;
    // NULL until there is a match.
    Scene *scene;
    Renderer *renderer;
    Hud hud;
    // What the scene was made for.
    int generation;
    int map_generation;
    int seats;
} Stage;

void stage_free(Stage *stage);

// Catches up with any new snapshot or map. Call it before anything else that uses the scene.
void stage_follow(Stage *stage, const Replica *replica);
// Call after each tick that the replica plays.
void stage_note_tick(Stage *stage, const Replica *replica);

// The keys that change the view and the lens. Returns whether it used the event.
bool stage_handle_event(Stage *stage, const SDL_Event *event);

// Fills in the moment's view and lens. Leaves the canvas ready for more. `own` is the player's
// seat, or SNAKE_NONE.
void stage_draw(Stage *stage, SceneMoment *moment, int own, const Target *screen);

// For someone who is only watching: the next player along from `seat`, in the direction 1 or -1.
// Direction 0 stays with `seat` while it is taken, and otherwise picks the leader.
int stage_next_snake(const Match *match, int seat, int direction);
