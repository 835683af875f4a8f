// One map in a grid: its picture, what it is, and the player's best on it.
#pragma once

#include "screens/map_bests.h"

enum { MAP_TILE_WIDTH = 140, MAP_TILE_HEIGHT = 176 };

// In both, `bests` may be NULL.
void map_tile_draw(Canvas *canvas, Box box, const MapSummary *map, const MapBests *bests);
// Draws one line: the best, or else the par, or that the map cannot be played.
void map_tile_draw_standing(Canvas *canvas, Box box, TextStyle style, const MapSummary *map,
                            const MapBests *bests);
