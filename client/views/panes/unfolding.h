// Space as it looks from one point in it: a tree of copies of the map, each seen through an opening
// in the one before.
#pragma once

#include "panes/inside_map.h"

// A pane's number has to fit in the stencil buffer.
enum { MOST_PANES = 255, MOST_SECTORS = 1024, DEEPEST_PANE = 16, SECTOR_EDGES = 4 };

// The points p, measured from a pane's origin, where normal . p + offset is not negative.
typedef struct {
    vec2s normal;
    float offset;
} HalfPlane;

// One copy of an island, or one room of a curved arena.
typedef struct {
    // Map points are measured from its origin: the viewer, or the middle of a room.
    MapPose map_pose;
    // This takes them to the viewer's own space, where x is to the right and z is behind.
    mat4s to_viewer;
    int island;
    bool beyond_seam;
    // The box holds all that the pane's sectors cover.
    CellBox box;

    // It shows in the wedge between two angles, beyond its entry. Pane 0 is its own parent.
    int parent;
    int depth;
    float angles[2];
    HalfPlane entry;
} Pane;

// A convex part of a pane that none of its children covers. Sectors never overlap.
typedef struct {
    int pane;
    HalfPlane edges[SECTOR_EDGES];
    CellBox box;
} Sector;

// Parents come before their children, and the sectors of a pane lie together.
typedef struct {
    const Map *map;
    // How far it reaches, in cells.
    float sight;
    Pane panes[MOST_PANES];
    int pane_count;
    Sector sectors[MOST_SECTORS];
    int sector_count;
} Unfolding;

typedef struct {
    Topology topology;
    // The origin is strictly inside the cell.
    Cell cell;
    MapPose map_pose;
    // The angles are no more than a full turn apart.
    float angles[2];
    float sight;
} Sightlines;

void unfolding_build(Unfolding *unfolding, const InsideMap *inside_map, const Sightlines *from);

// Whether any part of the square, `reach` to each side of the point, may be in the sector.
bool sector_touches(const Unfolding *unfolding, const Sector *sector, vec2s point, float reach);

static inline bool sector_shows_cell(const Unfolding *unfolding, const Sector *sector, Cell cell) {
    // The reach is a little short, so that a cell which only borders on it is left out.
    return sector_touches(unfolding, sector, cell_centre(unfolding->map, cell), 0.499f);
}
