// A small plan of a map, for choosing one.
#pragma once

#include "space/map.h"
#include "ui/canvas.h"

enum { MOST_PICTURED_PORTALS = 8 };

// Starts as {0}, which draws nothing. It owns the tiles and the pixels, and has one of each for a
// cell. Of a very large map it has only every few cells.
typedef struct {
    int width;
    int height;
    Topology topology;
    uint8_t *tiles;
    uint8_t *pixels;
    // These are the first of its portals, unless it is very large.
    Portal portals[MOST_PICTURED_PORTALS];
    int portal_count;
} MapPicture;

MapPicture map_picture_of(const Map *map);
void map_picture_free(MapPicture *picture);
// Draws it as large as fits in the middle of the box.
void map_picture_draw(Canvas *canvas, Box box, const MapPicture *picture);
