// A small plan of a map in ink, for choosing a quest.
#pragma once

#include "space/map.h"
#include "ui/canvas.h"

// Starts as {0}, which draws nothing. It owns the pixels, of which there is one for each cell.
typedef struct {
    int width;
    int height;
    uint8_t *pixels;
} MapPicture;

MapPicture map_picture_of(const Map *map);
void map_picture_free(MapPicture *picture);
// Draws it as large as fits in the middle of the box.
void map_picture_draw(Canvas *canvas, Box box, const MapPicture *picture);
