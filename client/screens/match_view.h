// Showing a match: the scene, its renderer, its sounds and the HUD, kept in step with it.
#pragma once

#include "replay/playback.h"
#include "screens/context.h"
#include "ui/hud.h"
#include "views/renderer.h"

// Borrows the context. Starts as match_view_of gives it.
typedef struct {
    Context *context;
    // A View, or VIEW_OF_MAP until the player chooses one.
    int view;
    Lens lens;
    // NULL until there is a match.
    Scene *scene;
    Renderer *renderer;
    Hud hud;
    // The scene and the renderer were made for these.
    int generation;
    int map_generation;
    int seats;
    Mode mode;
    QualityLevel quality;
    int graphics_resets;
    // The next picture of the world is to be saved.
    bool wants_picture;
    // The rules need no explaining at the start where lessons teach them, or in a replay.
    bool skips_rules;
    // The first game has a lesson about walls, in its turn.
    bool skips_wall_advice;
} MatchView;

static inline MatchView match_view_of(Context *context) {
    return (MatchView){
        .context = context, .view = context->options.view, .lens = (Lens)context->options.lens};
}

void match_view_free(MatchView *match_view);

// Catches up with any new snapshot or map. Call one before anything else that uses the scene. The
// numbers are as a replica's, and the match may be NULL.
void match_view_show(MatchView *match_view, const Match *match, int map_generation, int generation);
void match_view_follow(MatchView *match_view, const Replica *replica);
// Call after each tick that the match plays.
void match_view_note_tick(MatchView *match_view);
// Call after a seek. The rules clear the land as a round ends, so this plays a break again from the
// round's last tick, and leaves the playback where it was.
void match_view_recover_paint(MatchView *match_view, Playback *playback);

// Changes the view, the lens or the camera, or saves a picture. Returns whether the action was one
// of those.
bool match_view_handle_action(MatchView *match_view, Action action);
// Returns whether the event is a click or a tap in the box, which is in the canvas's units.
bool match_view_is_click_in(const MatchView *match_view, const SDL_Event *event, Box box);
// Returns whether the event pressed a button of the HUD's.
bool match_view_handle_click(MatchView *match_view, const SDL_Event *event);

// Fills in the moment's view, lens and preferences, and brings the scene and renderer up to it.
void match_view_update(MatchView *match_view, SceneMoment *moment, const Target *screen);
// Does that and draws, if there is a scene. Leaves the canvas ready for more.
void match_view_draw_world(MatchView *match_view, SceneMoment *moment, const Target *screen);
// Also plays the sounds, and draws the HUD unless a menu covers it. Returns whether it drew the
// HUD. If so, the screen draws its own parts in the HUD's places, and then calls match_view_finish.
bool match_view_draw(MatchView *match_view, SceneMoment *moment, HudOptions *options,
                     const Target *screen);
void match_view_finish(MatchView *match_view);

// For someone who is only watching: the next player along from `seat`, in the direction 1 or -1.
// Direction 0 stays with `seat` while it is in the round, and otherwise picks the best person, or
// else the leader.
int match_view_next_snake(const Match *match, int seat, int direction);
