#include "ui/flat_board.h"

#include "scene/seams.h"
#include "ui/board_moves.h"
#include "ui/board_snake.h"

static const float GROWING_SECONDS = 0.2f;
static const float LEAST_NUMBERED_CELL = 8;
static const float SLIDING_SECONDS = 0.35f;
static const float TAB_FADING = 0.3f;
enum { SCRAPS_PER_BURST = 8, MIRROR_BARS = 4 };

typedef struct {
    BoardFrame frame;
    const Map *map;
    const World *world;
    Topology topology;
    Crossings crossings;
    BoardColours colours;
} Drawing;

static Link link_of(const Drawing *drawing, Cell cell, Side side) {
    return space_link(drawing->world->space, drawing->topology, cell, side);
}

static void draw_cell(const Drawing *drawing, Cell cell) {
    const BoardFrame *frame = &drawing->frame;
    const BoardColours *colours = &drawing->colours;
    vec2s at = board_frame_middle(frame, cell);
    Tile tile = drawing->map->tiles[cell];
    int parity = (map_x(drawing->map, cell) + map_y(drawing->map, cell)) % 2;
    if (tile == TILE_GAP) {
        canvas_square(frame->canvas, at, frame->cell, 0, colours->gap);
    } else if (tile_is_solid(tile)) {
        vec4s top = tile == TILE_GLASS ? faded(shown_named(COLOUR_GLASS), 0.5f) : colours->wall_top;
        canvas_square(frame->canvas, at, frame->cell, 0, colours->wall);
        canvas_square(frame->canvas, at, 0.88f * frame->cell, 0.1f * frame->cell, top);
    } else {
        canvas_square(frame->canvas, at, frame->cell, 0, colours->floors[parity]);
    }
}

// Returns the two ends of a cell's side.
static void find_ends(const BoardFrame *frame, Cell cell, Side side, vec2s ends[2]) {
    vec2s middle = board_frame_towards(frame, cell, side, 0.5f);
    vec2s along = scale2(side_vector((int)side_rotated(side, 1)), frame->cell / 2);
    ends[0] = sub2(middle, along);
    ends[1] = add2(middle, along);
}

// A line of ink runs wherever the floor ends.
static void draw_fence(const Drawing *drawing, Cell cell, Side side) {
    if (tile_is_solid(drawing->map->tiles[cell]) ||
        !space_blocks(drawing->world->space, link_of(drawing, cell, side))) {
        return;
    }
    vec2s ends[2];
    find_ends(&drawing->frame, cell, side, ends);
    canvas_line(drawing->frame.canvas, ends[0], ends[1], 0.08f * drawing->frame.cell,
                drawing->colours.wall);
}

static vec4s crossing_colour(const Drawing *drawing, Cell cell, Side side) {
    const Map *map = drawing->map;
    if (link_of(drawing, cell, side).portal) {
        return shown(portal_colour(0));
    }
    bool is_second_half =
        side_dx(side) ? 2 * map_y(map, cell) >= map->height : 2 * map_x(map, cell) >= map->width;
    return shown(seam_on(map, drawing->topology, side, is_second_half).colour);
}

// A seam that mirrors is barred, as it is in the other views.
static void draw_crease(const Drawing *drawing, Cell cell, Side side) {
    const BoardFrame *frame = &drawing->frame;
    vec2s ends[2];
    find_ends(frame, cell, side, ends);
    bool mirrors = link_of(drawing, cell, side).mirrored;
    vec2s along = side_vector((int)side_rotated(side, 1));
    float angle = atan2f(along.y, along.x);
    // A portal has no tab, so it has a mouth in the cell that leads to it.
    if (link_of(drawing, cell, side).portal) {
        canvas_scrap(frame->canvas,
                     (Scrap){.middle = board_frame_towards(frame, cell, side, 0.35f),
                             .size = scale2(v2(1, 0.3f), frame->cell),
                             .angle = angle,
                             .colour = faded(crossing_colour(drawing, cell, side), 0.45f)});
    }
    canvas_scrap(frame->canvas, (Scrap){.middle = glms_vec2_lerp(ends[0], ends[1], 0.5f),
                                        .size = scale2(v2(1, mirrors ? 0.13f : 0.05f), frame->cell),
                                        .angle = angle,
                                        .colour = crossing_colour(drawing, cell, side)});
    for (int bar = 1; mirrors && bar < 2 * MIRROR_BARS; bar += 2) {
        vec2s at = glms_vec2_lerp(ends[0], ends[1], (float)bar / (2 * MIRROR_BARS));
        canvas_square(frame->canvas, at, 0.11f * frame->cell, 0, shown_named(COLOUR_WHITE));
    }
}

static void draw_trigger(const Drawing *drawing, const Thing *thing, vec2s at, float size) {
    Canvas *canvas = drawing->frame.canvas;
    vec4s colour = shown(surface_colour((Topology)thing->which));
    float fading = canvas->fading;
    canvas->fading = fmaxf(fading, 0.62f * (1 - thing->progress));
    canvas_scrap(canvas, (Scrap){.middle = at,
                                 .size = v2(0.92f * size, 0.92f * size),
                                 .radius = 0.12f * size,
                                 .colour = glms_vec4_lerp(colour, shown_named(COLOUR_WHITE), 0.8f),
                                 .edge_width = 0.04f * size,
                                 .edge_colour = colour});
    piece_draw_surface(canvas, at, size, (Topology)thing->which);
    if (drawing->map->cutting && thing->active) {
        piece_draw_scissors(canvas, add2(at, scale2(v2(0.3f, 0.3f), size)), 0.34f * size);
    }
    canvas->fading = fading;
}

static void draw_food(const Drawing *drawing, const Thing *thing, vec2s at, float size,
                      bool is_edible) {
    const Scene *scene = drawing->frame.scene;
    Canvas *canvas = drawing->frame.canvas;
    float grown = ((float)scene->clock - thing->born) / GROWING_SECONDS;
    if (!scene->reduced_motion) {
        size *= glm_lerp(0.6f, 1, glm_clamp_zo(grown));
    }
    if (is_edible) {
        piece_draw_food(canvas, at, size, (ItemKind)thing->which);
    } else {
        piece_draw_barred_food(canvas, at, size, (ItemKind)thing->which);
    }
}

// `is_mirrored` is for a thing that is seen through a seam that mirrors.
static void draw_thing(const Drawing *drawing, const Thing *thing, vec2s at, float size,
                       bool is_mirrored) {
    Canvas *canvas = drawing->frame.canvas;
    switch (thing->kind) {
    case THING_ITEM:
        draw_food(drawing, thing, at, size,
                  thing->which == ITEM_FOOD || thing->active != is_mirrored);
        break;
    case THING_CRATE:
        piece_draw_box(canvas, at, size, shown(thing->colour));
        break;
    case THING_TARGET:
        piece_draw_target(canvas, at, size);
        break;
    case THING_DOOR:
        piece_draw_door(canvas, at, size, thing->progress);
        break;
    case THING_TRIGGER:
        draw_trigger(drawing, thing, at, size);
        break;
    case THING_GOAL:
        piece_draw_goal(canvas, at, size, drawing->world->food_count);
        break;
    case THING_CHECKPOINT:
        piece_draw_flag(canvas, at, size);
        break;
    default:
        break;
    }
}

static void draw_tab(const Drawing *drawing, Cell cell, Side side) {
    const BoardFrame *frame = &drawing->frame;
    Canvas *canvas = frame->canvas;
    Link link = link_of(drawing, cell, side);
    vec2s out = side_vector((int)side);
    // Its inner end is under the floor, from where it slides out after a fold.
    float age = frame->scene->reduced_motion ? INFINITY : frame->scene->folding.age;
    float hidden = TAB_DEPTH * (1 - glm_smoothstep(0, SLIDING_SECONDS, age));
    canvas_scrap(canvas, (Scrap){.middle = board_frame_towards(frame, cell, side,
                                                               0.4f + TAB_DEPTH / 2 - hidden),
                                 .size = scale2(v2(TAB_DEPTH + 0.2f, 0.9f), frame->cell),
                                 .angle = atan2f(out.y, out.x),
                                 .radius = 0.16f * frame->cell,
                                 .colour = drawing->colours.tab});
    vec2s at = board_frame_towards(frame, cell, side, 0.81f - hidden);
    float size = 0.5f * frame->cell;
    int occupant = world_occupant(drawing->world, link.cell);
    canvas->fading = TAB_FADING;
    if (occupant != SNAKE_NONE) {
        canvas_disc(canvas, at, 0.36f * size, shown(frame->scene->poses[occupant].colour));
    } else {
        const Things *things = &frame->scene->things;
        for (const Thing *thing = things_first_in(things, link.cell); thing;
             thing = things_next(things, thing)) {
            draw_thing(drawing, thing, at, size, link.mirrored);
        }
    }
    canvas->fading = 0;
}

// The two ends of a way that the head could take now are dark.
static bool is_next_to_head(const Drawing *drawing, int number) {
    const Scene *scene = drawing->frame.scene;
    if (!scene->preview.is_shown || scene->has_tried_fold) {
        return false;
    }
    for (int side = 0; side < SIDE_COUNT; side++) {
        Cell head = snake_head(&drawing->world->snakes[scene->followed]).cell;
        if (drawing->crossings.numbers[head][side] == number &&
            scene->preview.plans[side].refusal == REFUSAL_NONE) {
            return true;
        }
    }
    return false;
}

static void draw_number(const Drawing *drawing, Cell cell, Side side) {
    const BoardFrame *frame = &drawing->frame;
    int number = drawing->crossings.numbers[cell][side];
    bool is_next = is_next_to_head(drawing, number);
    vec2s at = board_frame_towards(frame, cell, side, board_frame_reach(frame, cell, side));
    float width = glm_clamp(15, 0.4f * frame->cell, 0.62f * frame->cell);
    canvas_scrap(frame->canvas, (Scrap){.middle = at,
                                        .size = v2(width, width),
                                        .radius = width / 2,
                                        .colour = is_next ? INK : shown_named(COLOUR_PAPER),
                                        .edge_width = 0.07f * width,
                                        .edge_colour = crossing_colour(drawing, cell, side)});
    canvas_sign(frame->canvas, at, (number < 10 ? 0.62f : 0.52f) * width, is_next ? PANEL : INK,
                text_of("%d", number).text);
}

typedef void (*DrawSide)(const Drawing *drawing, Cell cell, Side side);

static void for_each_side(const Drawing *drawing, bool only_crossings, DrawSide draw) {
    for (Cell cell = 0; cell < map_cell_count(drawing->map); cell++) {
        for (int side = 0; side < SIDE_COUNT; side++) {
            if (!only_crossings || drawing->crossings.numbers[cell][side]) {
                draw(drawing, cell, (Side)side);
            }
        }
    }
}

static void draw_tab_at_edge(const Drawing *drawing, Cell cell, Side side) {
    if (map_is_edge(drawing->map, cell, side)) {
        draw_tab(drawing, cell, side);
    }
}

static bool is_loose(const Thing *thing) {
    return thing->kind == THING_ITEM || thing->kind == THING_CRATE;
}

static void draw_things(const Drawing *drawing, bool loose) {
    const BoardFrame *frame = &drawing->frame;
    const ThingList *things = &frame->scene->things.all;
    for (int i = 0; i < things->count; i++) {
        const Thing *thing = &things->items[i];
        if (is_loose(thing) == loose) {
            draw_thing(drawing, thing, board_frame_point(frame, thing->point), frame->cell, false);
        }
    }
}

// A head is left bare, since it leaves the corners of its cell in sight.
static bool is_hidden(const World *world, const Thing *thing) {
    int occupant = world_occupant(world, thing->cell);
    if (occupant == SNAKE_NONE) {
        return thing->next != 0;
    }
    return snake_head(&world->snakes[occupant]).cell != thing->cell;
}

// What a body, a box or food hides is shown again, small, in the corner of its cell.
static void draw_hidden_things(const Drawing *drawing) {
    const BoardFrame *frame = &drawing->frame;
    const ThingList *things = &frame->scene->things.all;
    for (int i = 0; i < things->count; i++) {
        const Thing *thing = &things->items[i];
        if (thing_is_landmark(thing) && is_hidden(drawing->world, thing)) {
            vec2s at = board_frame_point(frame, add2(thing->point, v2(-0.29f, 0.29f)));
            canvas_square(frame->canvas, at, 0.4f * frame->cell, 0.06f * frame->cell,
                          shown_named(COLOUR_PAPER));
            draw_thing(drawing, thing, at, 0.44f * frame->cell, false);
        }
    }
}

static void draw_burst(const BoardFrame *frame, const Thing *burst) {
    for (int i = 0; i < SCRAPS_PER_BURST; i++) {
        float angle = TAU * (float)i / SCRAPS_PER_BURST + burst->point.x;
        float flown = (i % 2 ? 0.6f : 0.45f) * burst->reach * sqrtf(burst->progress);
        vec2s point = add2(burst->point, glms_vec2_rotate(v2(flown, 0), angle));
        float size = frame->cell * (1 - burst->progress);
        canvas_scrap(frame->canvas, (Scrap){.middle = board_frame_point(frame, point),
                                            .size = v2(0.2f * size, 0.12f * size),
                                            .angle = angle + 4 * burst->progress,
                                            .colour = shown(burst->colour)});
    }
}

static void draw_bursts(const BoardFrame *frame) {
    const ThingList *things = &frame->scene->things.all;
    for (int i = 0; i < things->count; i++) {
        if (things->items[i].kind == THING_BURST) {
            draw_burst(frame, &things->items[i]);
        }
    }
}

static Box stage_of(const Canvas *canvas, Margins margins) {
    return (Box){margins.left * canvas->width, margins.top * canvas->height,
                 (1 - margins.left - margins.right) * canvas->width,
                 (1 - margins.top - margins.bottom) * canvas->height};
}

static Drawing drawing_of(Canvas *canvas, Box box, const Scene *scene, Topology topology) {
    const World *world = &scene->match->world;
    Drawing drawing = {.frame = board_frame_in(canvas, scene, box),
                       .map = scene_map(scene),
                       .world = world,
                       .topology = topology,
                       .colours = board_colours(palette_between(topology, topology, 0, world))};
    crossings_find(&drawing.crossings, world->space, topology);
    return drawing;
}

static void draw_small_number(const Drawing *drawing, Cell cell, Side side) {
    const BoardFrame *frame = &drawing->frame;
    float reach = map_is_edge(drawing->map, cell, side) ? 1.02f : 0.5f;
    vec2s at = board_frame_towards(frame, cell, side, reach);
    int number = drawing->crossings.numbers[cell][side];
    vec4s colour = crossing_colour(drawing, cell, side);
    canvas_square(frame->canvas, at, 0.92f * frame->cell, 0.2f * frame->cell,
                  glms_vec4_lerp(colour, shown_named(COLOUR_PAPER), 0.65f));
    if (frame->cell >= LEAST_NUMBERED_CELL) {
        canvas_sign(frame->canvas, at, (number < 10 ? 0.75f : 0.6f) * frame->cell, INK,
                    text_of("%d", number).text);
    }
}

// A cell has a dot for a snake, or else for the thing that is on top.
static void draw_small_cell(const Drawing *drawing, Cell cell) {
    const BoardFrame *frame = &drawing->frame;
    vec2s at = board_frame_middle(frame, cell);
    const Thing *thing = things_first_in(&frame->scene->things, cell);
    int occupant = world_occupant(drawing->world, cell);
    draw_cell(drawing, cell);
    if (occupant != SNAKE_NONE) {
        canvas_square(frame->canvas, at, 0.7f * frame->cell, 0.25f * frame->cell,
                      shown(frame->scene->poses[occupant].colour));
    } else if (thing && thing->kind == THING_TRIGGER) {
        piece_draw_surface(frame->canvas, at, 1.3f * frame->cell, (Topology)thing->which);
    } else if (thing && thing->kind == THING_GOAL) {
        piece_draw_goal(frame->canvas, at, frame->cell, drawing->world->food_count);
    } else if (thing) {
        draw_thing(drawing, thing, at, frame->cell, false);
    }
}

void flat_board_draw_fold(Canvas *canvas, Box box, const Scene *scene, Topology topology) {
    Drawing drawing = drawing_of(canvas, box, scene, topology);
    for (Cell cell = 0; cell < map_cell_count(drawing.map); cell++) {
        draw_small_cell(&drawing, cell);
    }
    for_each_side(&drawing, true, draw_small_number);
    for_each_side(&drawing, true, draw_crease);
}

void flat_board_draw(Canvas *canvas, const Scene *scene) {
    Topology topology = scene->has_tried_fold ? scene->tried_fold : scene->match->world.fold.to;
    Drawing drawing = drawing_of(canvas, stage_of(canvas, scene->stage), scene, topology);
    // The colours change slowly, so that undoing through several folds does not flash.
    drawing.colours = board_colours(folding_palette(&scene->folding, drawing.world, 1));
    if (scene->has_tried_fold) {
        drawing.colours.tab = glms_vec4_lerp(shown(surface_colour(topology)), PANEL, 0.5f);
    }
    vec4s table = drawing.colours.table;
    glClearColor(table.x, table.y, table.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    for_each_side(&drawing, true, draw_tab_at_edge);
    for (Cell cell = 0; cell < map_cell_count(drawing.map); cell++) {
        draw_cell(&drawing, cell);
    }
    for_each_side(&drawing, false, draw_fence);
    for_each_side(&drawing, true, draw_crease);
    draw_things(&drawing, false);
    draw_things(&drawing, true);
    for (int id = 0; id < scene->match->quest.board.snake_count; id++) {
        board_snake_draw(&drawing.frame, id);
    }
    draw_hidden_things(&drawing);

    if (scene->has_tried_fold) {
        board_moves_draw_fold(&drawing.frame, topology);
    } else {
        board_moves_draw(&drawing.frame);
    }
    for_each_side(&drawing, true, draw_number);
    board_moves_draw_answers(&drawing.frame);
    draw_bursts(&drawing.frame);
}
