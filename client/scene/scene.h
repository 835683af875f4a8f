// Everything that a picture of a match shows, at one moment, with no OpenGL in it.
#pragma once

#include "rules/match.h"
#include "scene/camera.h"
#include "scene/inside_camera.h"
#include "scene/land_paint.h"
#include "scene/surroundings.h"
#include "scene/tearing.h"
#include "scene/things.h"

enum { MOST_BURSTS = 48, CROWD_SEATS = 48, MOST_CUES = 32 };

typedef enum {
    SOUND_EAT,
    SOUND_BOOST,
    SOUND_DEATH,
    SOUND_PORTAL,
    SOUND_FOLD,
    SOUND_COUNT,
    SOUND_GO,
    SOUND_FANFARE,
    SOUND_STEP,
    SOUND_PUSH,
    SOUND_CHIME,
    SOUND_CAPTURE,
    SOUND_EMPTY_LOOP,
    SOUND_PICK_UP,
    SOUND_CUT,
    SOUND_FRUIT,
    SOUND_CLICK
} Sound;
enum { SOUND_KINDS = SOUND_CLICK + 1 };

// Something to be heard.
typedef struct {
    Sound sound;
    // From 0 to 1, and from -1 at the left to 1.
    float loudness;
    float pan;
} Cue;

// A box as it is drawn.
typedef struct {
    Cell cell;
    // How much of its way into the cell is still to go.
    float slide;
} CratePose;

// Borrows the match, which stays at one address. Make a new scene for a new map or arena size.
struct Scene {
    const Match *match;
    // Seconds since the scene began.
    double clock;
    Folding folding;
    Things things;
    LandPaint land;
    Tearing tearing;
    SnakePose *poses;
    // Those whose progress is 1 are over.
    Thing bursts[MOST_BURSTS];
    int next_burst;
    // They pile up until someone takes them.
    Cue cues[MOST_CUES];
    int cue_count;
    // Of the followed snake.
    Surroundings surroundings;
    bool reduced_motion;

    CratePose *crates;
    // From 0 to 1.
    float doors_open;
    // The match as of the last tick that was noted.
    int rewinds;
    int checkpoints_reached;
    int moves;
    Topology fold_to;
    bool playing;

    View view;
    // What things stand on: the folding shape, or for the views from inside, the flat map.
    Shape shape;
    // The links that are in use by the player's time, and how close that is to a change of them,
    // from 0 to 1.
    Topology topology;
    float unsettled_seams;

    int followed;
    // Whether that is the player's own snake, and whether the camera is not turning with it.
    bool follows_own;
    bool steady;
    InsideCamera inside_camera;
    // The rest is for the surface view.
    Camera camera;
    // The seat and the life that the camera last followed.
    int camera_seat;
    int camera_life;
    // How far the world has moved to the right: 1 makes room for a menu or the results.
    float aside;
    // From 0 to 1, as what is over `near_cells` from the head on foot is put behind what is nearer.
    float priority;
    float near_cells;
};

typedef struct {
    // The seat that the camera follows, or SNAKE_NONE.
    int followed;
    // That snake's forecast and the same a step on, where it is the player's own. Else NULL.
    const Forecast *predicted;
    const Forecast *predicted_next;
    double player_time;
    double confirmed_time;
    bool zoomed_out;
    // Since the last update, and how fast the match ran meanwhile: 1 unless it is a replay.
    float seconds;
    float pace;
    View view;
    Lens lens;
    bool own;
    // Quests are always seen so, other than from the snake's eyes.
    bool steady;
    // With as little motion as the game allows.
    bool reduced_motion;
    // Keeps the left of the picture free for a menu.
    bool aside;
    // The share of the magnification to leave out, and of the camera's distance to add.
    float less_magnified;
    float further;
    // The picture's width over its height.
    float aspect;
} SceneMoment;

Scene *scene_create(const Match *match);
void scene_destroy(Scene *scene);

// Call after each tick that the match plays, and after a snapshot has replaced it.
void scene_note_tick(Scene *scene);
void scene_note_snapshot(Scene *scene);

void scene_update(Scene *scene, const SceneMoment *moment);

// Where a bearing is on the screen, in cells to the right and up.
vec2s scene_offset_on_screen(const Scene *scene, const Bearing *bearing);

mat4s scene_view_projection(const Scene *scene, float aspect);

static inline const Map *scene_map(const Scene *scene) {
    return &scene->match->world.space->map;
}
