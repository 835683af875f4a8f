#include "editor/sheet.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "ui/pieces.h"

// Each detail is drawn by itself, so past these numbers in sight a tile is only a colour.
enum { MOST_DETAILED_WALLS = 400, MOST_DETAILED_PIECES = 600, MOST_MARKS_DRAWN = 300 };
static const float LEAST_DETAILED_CELL = 7;

SheetFrame sheet_frame_in(Canvas *canvas, const Map *map, Box box) {
    const float margin = 20;
    const float largest_cell = 84;
    vec2s size = v2((float)map->width, (float)map->height);
    float cell = fminf((box.width - 2 * margin) / size.x, (box.height - 2 * margin) / size.y);
    cell = glm_clamp(cell, 0.01f, largest_cell);
    return (SheetFrame){
        .canvas = canvas, .corner = sub2(box_middle(box), scale2(size, cell / 2)), .cell = cell};
}

// An arena is drawn in a quest's colours too, since those are for looking at for long.
BoardColours sheet_colours(const Editor *editor) {
    const Space space = {.map = {.kind = MAP_QUEST, .grey = editor->document.map.grey}};
    Topology topology = editor_topology(editor);
    return board_colours(palette_between(topology, topology, 0, &(World){.space = &space}));
}

static vec4s ground_colour(Tile tile, int parity, const BoardColours *colours) {
    switch (tile) {
    case TILE_WALL:
        return colours->wall;
    case TILE_GLASS:
        return glms_vec4_lerp(colours->wall, shown_named(COLOUR_GLASS), 0.55f);
    case TILE_GAP:
        return glms_vec4_lerp(colours->wall, shown_named(COLOUR_POND), 0.75f);
    default:
        return colours->floors[parity];
    }
}

static bool is_piece(Tile tile) {
    return tile != TILE_FLOOR && !tile_is_solid(tile);
}

static vec4s colour_of_piece(Tile tile) {
    if (tile_is_food(tile)) {
        return shown(item_colour(board_food_kind(tile)));
    }
    if (tile_is_trigger(tile)) {
        return shown(surface_colour(trigger_topology(tile)));
    }
    if (tile_is_spawn(tile)) {
        return ACCENT;
    }
    return shown_named(tile == TILE_GOAL ? COLOUR_GOAL : COLOUR_CRATE);
}

static void draw_solid_top(Canvas *canvas, vec2s at, float size, Tile tile,
                           const BoardColours *colours) {
    vec4s white = shown_named(COLOUR_WHITE);
    if (tile == TILE_WALL) {
        canvas_square(canvas, at, 0.86f * size, 0.1f * size, colours->wall_top);
        return;
    }
    // A gap is a pond with a wave on it, as it is in the game, and glass has a glint.
    if (tile == TILE_GAP) {
        for (int part = 0; part < 3; part++) {
            float rise = part == 1 ? 0.06f : -0.06f;
            vec2s from = v2(-0.27f + 0.18f * (float)part, -rise);
            vec2s to = v2(from.x + 0.18f, rise);
            canvas_line(canvas, add2(at, scale2(from, size)), add2(at, scale2(to, size)),
                        0.07f * size, faded(white, 0.6f));
        }
        return;
    }
    vec2s along = scale2(v2(0.15f, -0.15f), size);
    vec2s apart = scale2(v2(0.08f, 0.12f), size);
    for (int side = -1; side <= 1; side += 2) {
        vec2s middle = add2(at, scale2(apart, (float)side));
        canvas_line(canvas, sub2(middle, along), add2(middle, along), 0.05f * size,
                    faded(white, 0.7f));
    }
}

void sheet_draw_tile(Canvas *canvas, vec2s at, float size, Tile tile, const BoardColours *colours) {
    canvas_square(canvas, at, size, 0.1f * size, ground_colour(tile, 1, colours));
    if (tile_is_solid(tile)) {
        draw_solid_top(canvas, at, size, tile, colours);
    } else {
        piece_draw_tile(canvas, at, size, tile);
    }
}

typedef struct {
    const SheetFrame *frame;
    const Editor *editor;
    const Map *map;
    // This is NULL, or has the walls that a cave's formula adds.
    const uint8_t *rock;
    Area in_sight;
    BoardColours colours;
    bool has_detailed_walls;
    bool has_detailed_pieces;
} Drawing;

static Area area_in_sight(const SheetFrame *frame, const Map *map) {
    Box clip = frame->canvas->clip;
    Spot first = spot_at(sheet_point_at(frame, v2(clip.x, clip.y)));
    Spot last = spot_at(sheet_point_at(frame, v2(clip.x + clip.width, clip.y + clip.height)));
    first = (Spot){max_int(first.x, 0), max_int(first.y, 0)};
    return (Area){first.x, first.y, min_int(last.x + 1, map->width) - first.x,
                  min_int(last.y + 1, map->height) - first.y};
}

static const uint8_t *rock_of(const Editor *editor) {
    const Map *map = &editor->document.map;
    const Space *checked = editor->checker.review.space;
    bool fits = checked && checked->map.width == map->width && checked->map.height == map->height;
    return fits && map->field[0] && map->rock_is_pending ? checked->map.tiles : NULL;
}

static void choose_detail(Drawing *drawing) {
    if (drawing->frame->cell < LEAST_DETAILED_CELL / 2) {
        return;
    }
    Area area = drawing->in_sight;
    int walls = 0;
    int pieces = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            Tile tile = drawing->map->tiles[map_cell(drawing->map, x, y)];
            walls += tile_is_solid(tile);
            pieces += is_piece(tile);
        }
    }
    drawing->has_detailed_walls =
        walls <= MOST_DETAILED_WALLS && drawing->frame->cell >= 2 * LEAST_DETAILED_CELL;
    drawing->has_detailed_pieces = pieces <= MOST_DETAILED_PIECES;
}

static void put_colour(uint8_t pixel[4], vec4s colour) {
    for (int channel = 0; channel < 4; channel++) {
        pixel[channel] = (uint8_t)lrintf(255 * colour.raw[channel]);
    }
}

// The ground is one picture, with a pixel for each cell.
static void draw_ground(const Drawing *drawing) {
    const SheetFrame *frame = drawing->frame;
    const BoardColours *colours = &drawing->colours;
    // The last is a cave's rock. A chequer that is finer than the screen would shimmer.
    uint8_t inks[TILE_COUNT + 1][2][4];
    bool is_chequered = frame->cell * frame->canvas->pixels_per_unit >= 3;
    for (int i = 0; i < 2 * TILE_COUNT; i++) {
        Tile tile = (Tile)(i / 2);
        put_colour(inks[tile][i % 2], is_piece(tile) && !drawing->has_detailed_pieces
                                          ? colour_of_piece(tile)
                                          : ground_colour(tile, is_chequered ? i % 2 : 0, colours));
        put_colour(inks[TILE_COUNT][i % 2],
                   glms_vec4_lerp(colours->wall_top, colours->floors[1], 0.25f));
    }
    Area area = drawing->in_sight;
    uint8_t *pixels = alloc_resize(NULL, (size_t)area.width * (size_t)area.height, 4);
    uint8_t *pixel = pixels;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++, pixel += 4) {
            Cell cell = map_cell(drawing->map, x, y);
            int ink = drawing->map->tiles[cell];
            if (drawing->rock && drawing->rock[cell] == TILE_WALL && ink != TILE_WALL) {
                ink = TILE_COUNT;
            }
            memcpy(pixel, inks[ink][(x + y) % 2], 4);
        }
    }
    vec2s corner = sheet_place(frame, v2((float)area.x, (float)area.y));
    canvas_pixels(frame->canvas,
                  (Box){corner.x, corner.y, frame->cell * (float)area.width,
                        frame->cell * (float)area.height},
                  area.width, area.height, pixels, glms_vec4_one());
    free(pixels);
}

// While a solution plays, it draws whatever can move.
static Tile tile_that_stays(Tile tile) {
    if (tile_is_target(tile)) {
        return TILE_TARGET;
    }
    bool moves = tile == TILE_SPAWN || tile == TILE_BOX || tile == TILE_DOOR || tile_is_food(tile);
    return moves ? TILE_FLOOR : tile;
}

static void draw_details(const Drawing *drawing) {
    const SheetFrame *frame = drawing->frame;
    Area area = drawing->in_sight;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            Tile tile = drawing->map->tiles[map_cell(drawing->map, x, y)];
            if (tile == TILE_FLOOR) {
                continue;
            }
            vec2s at = sheet_place(frame, v2((float)x + 0.5f, (float)y + 0.5f));
            if (tile_is_solid(tile) && drawing->has_detailed_walls) {
                draw_solid_top(frame->canvas, at, frame->cell, tile, &drawing->colours);
            } else if (is_piece(tile)) {
                piece_draw_tile(frame->canvas, at, fmaxf(frame->cell, 1.5f * LEAST_DETAILED_CELL),
                                drawing->editor->solution ? tile_that_stays(tile) : tile);
            }
        }
    }
}

static void draw_problems(const Drawing *drawing) {
    const Editor *editor = drawing->editor;
    const Review *review = &editor->checker.review;
    const SheetFrame *frame = drawing->frame;
    vec4s colour = review->space ? GOLD : ALARM;
    float size = fmaxf(frame->cell, 12);
    for (int i = 0; i < min_int(review->marked.count, MOST_MARKS_DRAWN); i++) {
        // The review may be of the map before a change of size.
        if (review->marked.cells[i] >= map_cell_count(drawing->map)) {
            continue;
        }
        vec2s at = sheet_place(frame, cell_centre(drawing->map, review->marked.cells[i]));
        canvas_scrap(frame->canvas, (Scrap){.middle = at,
                                            .size = v2(size, size),
                                            .radius = 0.1f * size,
                                            .colour = faded(colour, 0.15f),
                                            .edge_width = fmaxf(0.06f * size, 1.5f),
                                            .edge_colour = colour});
        vec2s badge = add2(at, scale2(v2(0.4f, -0.4f), size));
        float radius = fmaxf(0.19f * size, 6);
        canvas_disc(frame->canvas, badge, radius, colour);
        canvas_sign(frame->canvas, badge, 1.5f * radius, shown_named(COLOUR_WHITE), "!");
    }
}

void sheet_draw(const SheetFrame *frame, Editor *editor) {
    const Map *map = &editor->document.map;
    Drawing drawing = {.frame = frame,
                       .editor = editor,
                       .map = map,
                       .rock = rock_of(editor),
                       .in_sight = area_in_sight(frame, map),
                       .colours = sheet_colours(editor)};
    if (drawing.in_sight.width <= 0 || drawing.in_sight.height <= 0) {
        return;
    }
    choose_detail(&drawing);
    draw_ground(&drawing);
    if (drawing.has_detailed_pieces) {
        draw_details(&drawing);
    }
    sheet_draw_sides(frame, editor);
    if (editor->solution) {
        sheet_draw_solution(frame, editor->solution);
    } else {
        draw_problems(&drawing);
    }
}
