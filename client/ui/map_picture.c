#include "ui/map_picture.h"

#include "base/alloc.h"

#include <stdlib.h>

static vec4s colour_of(Tile tile) {
    switch (tile) {
    case TILE_GAP:
        return faded(PANEL, 0);
    case TILE_FLOOR:
    case TILE_TARGET:
        return PANEL;
    case TILE_FOOD:
    case TILE_LEFT_FOOD:
    case TILE_RIGHT_FOOD:
        return colour_for_screen(item_colour(board_food_kind(tile)), 1);
    case TILE_WALL:
        return FAINT_INK;
    case TILE_GLASS:
        return CREASE;
    case TILE_SPAWN:
    case TILE_SPAWN_ON_TARGET:
        return INK;
    case TILE_GOAL:
        return ACCENT;
    default:
        return PAPER_BACK;
    }
}

MapPicture map_picture_of(const Map *map) {
    int cells = map->width * map->height;
    uint8_t *pixels = alloc_zeroed((size_t)cells, 4);
    for (int cell = 0; cell < cells; cell++) {
        vec4s colour = colour_of((Tile)map->tiles[cell]);
        for (int channel = 0; channel < 4; channel++) {
            pixels[4 * cell + channel] = (uint8_t)lrintf(255 * colour.raw[channel]);
        }
    }
    return (MapPicture){.width = map->width, .height = map->height, .pixels = pixels};
}

void map_picture_free(MapPicture *picture) {
    free(picture->pixels);
    *picture = (MapPicture){0};
}

void map_picture_draw(Canvas *canvas, Box box, const MapPicture *picture) {
    if (picture->pixels) {
        canvas_squares(canvas, box, picture->width, picture->height, picture->pixels,
                       glms_vec4_one());
    }
}
