// Everything that a picture of a match shows, at one moment, with no OpenGL in it.
#pragma once

#include "rules/match.h"
#include "scene/camera.h"
#include "scene/crossings.h"
#include "scene/cue.h"
#include "scene/face.h"
#include "scene/inside_camera.h"
#include "scene/land_paint.h"
#include "scene/move_preview.h"
#include "scene/nearby_wall.h"
#include "scene/surroundings.h"
#include "scene/tearing.h"
#include "scene/things.h"
#include "scene/threat.h"

enum { CROWD_SEATS = 48, MOST_CUES = 32 };

// These are the shares of the picture, at each of its sides, that something else has taken.
typedef struct {
    float left;
    float top;
    float right;
    float bottom;
} Margins;

// Borrows the match, which stays at one address. Make a new scene for a new map or arena size.
typedef struct {
    const Match *match;
    // The clock counts the seconds since the scene began.
    double clock;
    Folding folding;
    Things things;
    LandPaint land;
    Tearing tearing;
    // Each seat has a pose and a face.
    SnakePose *poses;
    Face *faces;
    // Cues pile up until someone takes them.
    Cue cues[MOST_CUES];
    int cue_count;
    // These are the followed snake's surroundings.
    Surroundings surroundings;
    Threat threat;
    SlideHint slide_hint;
    NearbyWall nearby_wall;
    bool reduced_motion;
    MovePreview preview;
    // A flat board shows the tabs of this surface in place of its own, until the next move.
    bool has_tried_fold;
    Topology tried_fold;
    // A screen may set these, to have one move marked on the board. Its side is on the map.
    bool has_suggested_move;
    Move suggested_move;

    // These hold the match as of the last tick that was noted.
    int lengths[QUEST_MOST_SNAKES];
    int refusals;
    int rewinds;
    int checkpoints_reached;
    int moves;
    Topology fold_to;
    bool playing;
    // This is the last tick on which a round was being played.
    Tick played_until;

    View view;
    // The unfolded view is one flat board, which is drawn inside these margins.
    bool is_flat_board;
    Margins stage;
    // Things stand on the folding shape, or in the views from inside, on the flat map.
    Shape shape;
    // These links are in use by the player's time. `unsettled_seams` goes from 0 to 1 as that time
    // nears a change of them.
    Topology topology;
    float unsettled_seams;
    int followed;
    // The followed snake is the player's own.
    bool follows_own;
    // The camera does not turn with the snake.
    bool steady;
    InsideCamera inside_camera;

    // The rest is for the surface view.
    Camera camera;
    // The camera last followed this seat and life.
    int camera_seat;
    int camera_life;
    // To clear the margins, the world has moved this far in clip space, and shrunk by this share.
    vec2s shift;
    float shrinkage;
    // As this goes from 0 to 1, what is over `near_cells` from the head on foot is put behind what
    // is nearer.
    float priority;
    float near_cells;
} Scene;

typedef struct {
    // The camera follows this seat, unless it is SNAKE_NONE.
    int followed;
    // The player's own snake has a forecast, and the same a step on. For any other they are NULL.
    const Forecast *predicted;
    const Forecast *predicted_next;
    double player_time;
    double confirmed_time;
    bool zoomed_out;
    // `seconds` have passed since the last update. The match's pace is 1 unless it is a replay.
    float seconds;
    float pace;
    View view;
    Lens lens;
    bool own;
    // In a quest, the player's next move would pull.
    bool pulls;
    // A newcomer is told that walls are harmless.
    bool points_out_walls;
    // A mode that goes by moves is always steady, other than from the snake's eyes.
    bool steady;
    bool reduced_motion;
    // The left of the picture is kept free for a menu.
    bool aside;
    // These are the shares of the magnification to leave out, and of the camera's distance to add.
    float less_magnified;
    float further;
    // The aspect is the picture's width over its height.
    float aspect;
    // A board, or the whole surface between rounds, is shown inside these.
    Margins margins;
} SceneMoment;

Scene *scene_create(const Match *match);
void scene_destroy(Scene *scene);

// Call after each tick that the match plays, and after a snapshot has replaced it.
void scene_note_tick(Scene *scene);
void scene_note_snapshot(Scene *scene);

// An update does this too. The view decides what the keys mean, so a new scene needs one at once.
void scene_set_view(Scene *scene, View view, Lens lens, bool steady);
void scene_update(Scene *scene, const SceneMoment *moment);

vec3s scene_snake_colour(const Scene *scene, int id);
// A cobra has a larger head and a hood, by which the player finds their own snake.
bool scene_snake_is_cobra(const Scene *scene, int id);
// Returns the direction key, in the order of Side, that moves a snake of a quest by this side of
// its cell.
Side scene_key_of_move(const Scene *scene, Move move);
// Where a bearing is on the screen, in cells to the right and up.
vec2s scene_offset_on_screen(const Scene *scene, const Bearing *bearing);

// Moves and shrinks the picture that a projection gives, to clear the margins.
mat4s scene_fit_projection(const Scene *scene, mat4s projection);
mat4s scene_view_projection(const Scene *scene, float aspect);

static inline bool surface_crosses_itself(Topology topology) {
    return topology == TOPOLOGY_KLEIN || topology == TOPOLOGY_PROJECTIVE;
}

static inline const Map *scene_map(const Scene *scene) {
    return &scene->match->world.space->map;
}
