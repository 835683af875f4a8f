// The room that one picture has for text over the world: where things in the world appear, and
// what a label has to keep clear of.
#pragma once

#include "ui/hud_layout.h"
#include "ui/way_ahead.h"

enum { MOST_LABELS = 64, MOST_BODY_CELLS = 192, MOST_SCENERY_CELLS = 128, MOST_SIGHTINGS = 8 };

// A label has faded away by the first of these distances from the way ahead, and is whole at the
// second.
static const float HIDDEN_GAP = 4;
static const float CLEAR_GAP = 18;
// A place counts as in sight where a label would be stronger than this.
static const float IN_SIGHT = 0.4f;
// A pointer is this share of the picture's shorter side from its middle.
static const float POINTER_REACH = 0.38f;
// A label hangs this many cells above the floor to be over a snake.
static const float SNAKE_HEIGHT = 0.6f;

// Starts with the first five fields.
typedef struct {
    Canvas *canvas;
    const Scene *scene;
    const InsideFrame *inside_frame;
    const HudLayout *layout;
    const WayAhead *way;
    // Where two labels meet, the one that was drawn first stays.
    Box drawn[MOST_LABELS];
    int drawn_count;
    // These are the nearby cells that snakes lie in.
    struct {
        Box box;
        int seat;
    } bodies[MOST_BODY_CELLS];
    int body_count;
    // These are the walls, gaps and food that were last noted.
    Box scenery[MOST_SCENERY_CELLS];
    int scenery_count;
} LabelSpace;

typedef struct {
    vec2s at;
    // This fades from 1 to 0 as the place goes out of sight.
    float strength;
} Sighting;

// The unfolded view can show one place several times.
typedef struct {
    Sighting items[MOST_SIGHTINGS];
    int count;
} Sightings;

// Call it first, so that no label hides a head or seems to name the wrong snake.
void label_space_note_snakes(LabelSpace *space);
// Notes the walls, gaps and food round the cell, in place of any before.
void label_space_note_scenery(LabelSpace *space, Cell cell);

// Finds where the picture shows a point of the map, `height` cells above the floor and within
// `reach` cells of the head. At eye level a label would show through walls, so it finds nothing.
Sightings label_space_find(const LabelSpace *space, vec2s point, float height, float reach);
// Finds the way on the screen to a cell, on foot. Returns false if there is no need to point there.
bool label_space_find_direction(const LabelSpace *space, Cell cell, vec2s *direction);
// Returns a box on a ring round the middle of the screen, moved inside the bounds.
Box label_space_pointer_box(const LabelSpace *space, Box bounds, vec2s direction, vec2s half_size,
                            float reach);
// This is about the radius of a nearby head.
float label_space_head_radius(const LabelSpace *space);

// Returns how strongly something may be drawn in the box, from 0 to 1.
float label_space_room(const LabelSpace *space, Box box);
// Returns from 0 to 1 how clear the box is of every snake but the one in that seat.
float label_space_clear_of_snakes(const LabelSpace *space, Box box, int seat);
float label_space_clear_of_scenery(const LabelSpace *space, Box box);
// Returns what is left of the strength in the box, and notes that something will be drawn there.
float label_space_claim(LabelSpace *space, Box box, float strength);

static inline Box box_round(vec2s middle, vec2s size) {
    return (Box){middle.x - size.x / 2, middle.y - size.y / 2, size.x, size.y};
}
