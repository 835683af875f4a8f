// Snakes' bodies. Each cell of a snake is a piece: a few rings of vertices, and the rings of faces
// between them. A snake's settled pieces lie in a circular buffer, where each is written once; the
// few that may yet change lie after it. The shader moves the head and tail along them.
#pragma once

#include "render/gpu.h"
#include "render/quality.h"
#include "scene/culling.h"
#include "scene/palette.h"

enum { TUBE_MOST_PIECES = 16384 };

typedef struct {
    GLuint vertices;
    // The circle holds this many pieces: 0, or a power of two.
    int capacity;
    int life;
    // A tube that is not near is neither kept up to date nor drawn.
    bool is_near;
    bool has_shadow;
    // The segments before this number have been written.
    int written_to;
    // The places after the circle hold these.
    Segment unsettled[FORECAST_MOST_STEPS + 1];
    int unsettled_numbers[FORECAST_MOST_STEPS + 1];
} Tube;

// Faces are the same for every piece, so all snakes share them.
typedef struct {
    GLuint indices;
    int per_piece;
} TubeFaces;

typedef struct {
    const Gpu *gpu;
    int spans;
    int sides;
    GLuint array;
    TubeFaces round;
    TubeFaces flat;
    int face_capacity;
    // Each is made when a snake first wears it.
    GLuint skins[PATTERN_COUNT];
    Tube *tubes;
    int count;
} Tubes;

void tubes_init(Tubes *tubes, Gpu *gpu, int seats, const Quality *quality);
void tubes_free(Tubes *tubes);

void tubes_update(Tubes *tubes, Gpu *gpu, const Scene *scene, const Culling *culling);
// Begin once, choose each visible snake, and draw its segments from `first` up to `end`.
void tubes_begin(const Tubes *tubes, Gpu *gpu);
void tubes_choose(const Tubes *tubes, Gpu *gpu, const Scene *scene, int id);
void tubes_draw_stretch(const Tubes *tubes, const Scene *scene, int id, int first, int end);

// A snake on a flat map is a ribbon: a shadow, a glow, or a line on the minimap. The colour is as
// the screen shows it, and the ribbon is `spread` times as wide as the snake.
void tubes_begin_flat(const Tubes *tubes, Gpu *gpu);
void tubes_draw_flat(const Tubes *tubes, Gpu *gpu, const Scene *scene, int id, vec4s colour,
                     float spread);
