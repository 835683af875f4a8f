// A map's picture, with its name and author beside it.
#pragma once

#include "ui/map_picture.h"

// Starts as {0}. It owns the picture.
typedef struct {
    MapPicture picture;
    char name[MAP_NAME_CAPACITY];
    char author[MAP_AUTHOR_CAPACITY];
    MapKind kind;
} MapHeading;

MapHeading map_heading_of(const Map *map);
void map_heading_free(MapHeading *heading);
// Cuts what it needs off the top of the space.
void map_heading_draw(Canvas *canvas, Box *space, const MapHeading *heading);
