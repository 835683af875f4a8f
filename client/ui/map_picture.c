#include "ui/map_picture.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "ui/pieces.h"

#include <stdlib.h>
#include <string.h>

// A piece is this much larger than its cell, so that a small one is not lost.
static const float PIECE_EXCESS = 2.5f;
// A map with more cells than this gets only its ground, since each piece is drawn by itself.
enum { MOST_CELLS_WITH_PIECES = 4096 };
// The pixels go to the GPU each time that they are drawn.
enum { LONGEST_SIDE = 256 };

static vec4s ground_of(const Map *map, Cell cell) {
    Tile tile = map->tiles[cell];
    if (tile == TILE_GAP) {
        return faded(PANEL, 0);
    }
    if (tile_is_solid(tile)) {
        return tile == TILE_GLASS ? CREASE : glms_vec4_lerp(FAINT_INK, CREASE, 0.35f);
    }
    bool is_dark = (map_x(map, cell) + map_y(map, cell)) % 2;
    return glms_vec4_lerp(PANEL, shown(surface_colour(map->topology)), is_dark ? 0.4f : 0.31f);
}

MapPicture map_picture_of(const Map *map) {
    int step = (max_int(map->width, map->height) + LONGEST_SIDE - 1) / LONGEST_SIDE;
    MapPicture picture = {.width = (map->width + step - 1) / step,
                          .height = (map->height + step - 1) / step,
                          .topology = map->topology};
    int cells = picture.width * picture.height;
    picture.tiles = alloc_zeroed((size_t)cells, 1);
    picture.pixels = alloc_zeroed((size_t)cells, 4);
    for (Cell cell = 0; cell < cells; cell++) {
        Cell original = map_cell(map, cell % picture.width * step, cell / picture.width * step);
        picture.tiles[cell] = map->tiles[original];
        vec4s colour = ground_of(map, original);
        for (int channel = 0; channel < 4; channel++) {
            picture.pixels[4 * cell + channel] = (uint8_t)lrintf(255 * colour.raw[channel]);
        }
    }
    picture.portal_count = step == 1 ? min_int(map->portal_count, MOST_PICTURED_PORTALS) : 0;
    for (int i = 0; i < picture.portal_count; i++) {
        picture.portals[i] = map->portals[i];
    }
    return picture;
}

void map_picture_free(MapPicture *picture) {
    free(picture->tiles);
    free(picture->pixels);
    *picture = (MapPicture){0};
}

static void draw_portal(Canvas *canvas, vec2s corner, float side, const Portal *portal,
                        vec4s colour) {
    for (const PortalEnd *end = portal->ends; end < portal->ends + 2; end++) {
        vec2s along = side_dx(end->side) ? v2(0, side) : v2(side, 0);
        vec2s middle = v2((float)end->x + 0.5f, (float)end->y + 0.5f);
        vec2s first =
            add2(corner, scale2(add2(middle, scale2(side_vector((int)end->side), 0.35f)), side));
        canvas_line(canvas, sub2(first, scale2(along, 0.35f)),
                    add2(first, scale2(along, (float)portal->width - 0.65f)), fmaxf(0.3f * side, 2),
                    colour);
    }
}

void map_picture_draw(Canvas *canvas, Box box, const MapPicture *picture) {
    if (!picture->pixels) {
        return;
    }
    Box place = canvas_squares(canvas, box, picture->width, picture->height, picture->pixels,
                               glms_vec4_one());
    int cells = picture->width * picture->height;
    if (cells > MOST_CELLS_WITH_PIECES) {
        return;
    }
    Facing before = canvas_face_as_picture(canvas, place);
    float side = place.width / (float)picture->width;
    for (Cell cell = 0; cell < cells; cell++) {
        div_t at = div(cell, picture->width);
        piece_draw_tile(
            canvas,
            v2(place.x + side * ((float)at.rem + 0.5f), place.y + side * ((float)at.quot + 0.5f)),
            side + PIECE_EXCESS, picture->tiles[cell]);
    }
    for (int i = 0; i < picture->portal_count; i++) {
        draw_portal(canvas, v2(place.x, place.y), side, &picture->portals[i],
                    shown(portal_colour(i)));
    }
    canvas_face(canvas, before);
}
