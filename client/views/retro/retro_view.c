#include "retro/retro_view.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

static void find_exit(Ray *ray, const Map *map) {
    vec2s to_centre = sub2(cell_centre(map, ray->cell), ray->line.origin);
    vec2s direction = ray->line.forward;
    float across =
        direction.x == 0 ? INFINITY : (to_centre.x + copysignf(0.5f, direction.x)) / direction.x;
    float down =
        direction.y == 0 ? INFINITY : (to_centre.y + copysignf(0.5f, direction.y)) / direction.y;
    ray->far = fmaxf(fminf(across, down), ray->near);
    if (across < down) {
        ray->leaves_by = direction.x > 0 ? SIDE_EAST : SIDE_WEST;
    } else {
        ray->leaves_by = direction.y > 0 ? SIDE_SOUTH : SIDE_NORTH;
    }
}

Ray ray_start(const Map *map, Cell cell, vec2s point, vec2s direction) {
    Ray ray = {.line = {.origin = point, .forward = direction}, .cell = cell};
    find_exit(&ray, map);
    return ray;
}

bool ray_step(Ray *ray, const Space *space, Topology topology) {
    Link link = space_link(space, topology, ray->cell, ray->leaves_by);
    if (link.cell == CELL_NONE) {
        return false;
    }
    if (space->row_of_cell[ray->cell]) {
        ray->line = map_pose_through(ray->line, &space->map, ray->cell, ray->leaves_by, link);
    }
    ray->cell = link.cell;
    ray->entered_by = link.entry;
    ray->near = ray->far;
    find_exit(ray, &space->map);
    return true;
}

// One column of the picture, as it is painted. Distances are along the camera's axis.
typedef struct {
    uint8_t (*pixels)[RETRO_SIZE];
    const Balls *balls;
    const Scene *scene;
    int x;
} Column;

// A unit of size at a unit of distance fills this many pixels.
static const float RETRO_FOCAL = 84;
static const float EYE_HEIGHT = 1.35f;
static const float WALL_HEIGHT = 2.4f;
// Nearer than this, a ball is the player's own head.
static const float NEAREST = 0.3f;
// Further off there is no room for outlines.
static const float DETAIL_CELLS = 13;
enum { MOST_BALLS_IN_A_CELL = 24 };

static bool dither(const Column *column, int row, float brightness) {
    static const uint8_t BAYER[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    return 16 * brightness > (float)BAYER[row % 4][column->x % 4] + 0.5f;
}

// The first row whose middle is below this height. It may be just off the picture.
static int row_of(float height, float distance) {
    float row = RETRO_HORIZON + (EYE_HEIGHT - height) * RETRO_FOCAL / fmaxf(distance, 1e-3f);
    return (int)lroundf(glm_clamp(row, -1, RETRO_SIZE + 1));
}

static void fill(const Column *column, int from, int to, RetroColour colour) {
    for (int row = max_int(from, 0); row < min_int(to, RETRO_SIZE); row++) {
        column->pixels[row][column->x] = (uint8_t)colour;
    }
}

static void fill_outlined(const Column *column, int from, int to, RetroColour colour,
                          RetroColour outline) {
    fill(column, from, to, outline);
    int border = to - from > 3 ? 1 : 0;
    fill(column, from + border, to - border, colour);
}

// Where the ray enters the cell, from -0.5 to 0.5 along that side.
static float along_face(const Column *column, const Ray *ray) {
    vec2s offset =
        sub2(ray_point(ray, ray->near), cell_centre(scene_map(column->scene), ray->cell));
    return side_dx(ray->entered_by) ? offset.y : offset.x;
}

// The cosine of the angle between the ray and the normal of the face that it enters by.
static float facing(const Ray *ray) {
    return fabsf(dot2(glms_vec2_normalize(ray->line.forward), side_vector((int)ray->entered_by)));
}

static bool is_at_edge_of_face(const Column *column, const Ray *ray) {
    float pixel = ray->near / RETRO_FOCAL / fmaxf(facing(ray), 0.2f);
    return ray->near < DETAIL_CELLS && pixel < 0.3f &&
           fabsf(along_face(column, ray)) > 0.5f - 0.6f * pixel;
}

// Walls have flat colours, since dither is kept for what can be eaten or pushed.
static void paint_wall(const Column *column, const Ray *ray) {
    bool lit = ray->near < 0.7f * RETRO_LIFETIME_CELLS;
    RetroColour colour = lit && !is_at_edge_of_face(column, ray) ? RETRO_STONE : RETRO_SHADE;
    fill_outlined(column, row_of(WALL_HEIGHT, ray->near), row_of(0, ray->near), colour,
                  RETRO_SHADE);
    if (ray->near < DETAIL_CELLS) {
        int course = row_of(0.5f * WALL_HEIGHT - 0.5f, ray->near);
        fill(column, course, course + 1, RETRO_SHADE);
    }
}

// Glass is a frame and a glint. The rest shows what is behind.
static void paint_glass(const Column *column, const Ray *ray) {
    int top = row_of(WALL_HEIGHT, ray->near);
    int bottom = row_of(0, ray->near);
    int glint = row_of(1.6f + 0.8f * along_face(column, ray), ray->near);
    fill(column, top, is_at_edge_of_face(column, ray) ? bottom : top + 1, RETRO_STONE);
    fill(column, row_of(0.25f, ray->near), bottom, RETRO_STONE);
    if (fabsf(along_face(column, ray)) < 0.3f) {
        fill(column, glint, glint + 1, RETRO_INK);
    }
}

// Where a ray passes a point: how far along, and how far off to one side.
typedef struct {
    float distance;
    float miss;
} Pass;

static Pass pass_by(const Ray *ray, vec2s point) {
    vec2s offset = sub2(point, ray->line.origin);
    float speed = length2(ray->line.forward);
    return (Pass){.distance = dot2(offset, ray->line.forward) / (speed * speed),
                  .miss = glms_vec2_cross(ray->line.forward, offset) / speed};
}

static void paint_item(const Column *column, const Ray *ray, const Thing *item) {
    float radius = 0.36f * item->size.x;
    Pass pass = pass_by(ray, item->point);
    if (pass.distance < NEAREST || fabsf(pass.miss) > radius) {
        return;
    }
    float height = 0.5f + 0.06f * (float)sin(4 * column->scene->clock + ray->cell);
    float half = sqrtf(radius * radius - pass.miss * pass.miss) * item->size.y / item->size.x;
    int top = row_of(height + half, pass.distance);
    int bottom = row_of(height - half, pass.distance);
    for (int row = max_int(top, 0); row < bottom; row++) {
        float brightness = 0.8f - 0.5f * (float)(row - top) / (float)(bottom - top);
        fill(column, row, row + 1, dither(column, row, brightness) ? RETRO_INK : RETRO_PAPER);
    }
}

// A trigger is a hollow diamond on a stalk, which is dark while triggers rest.
static void paint_trigger(const Column *column, const Ray *ray, const Thing *trigger) {
    Pass pass = pass_by(ray, trigger->point);
    float half = 1.4f * (0.45f - fabsf(pass.miss));
    if (pass.distance < NEAREST || half < 0) {
        return;
    }
    RetroColour colour = trigger->active ? RETRO_INK : RETRO_SHADE;
    float hollow = fmaxf(half - 0.25f, 0);
    fill(column, row_of(1.3f + half, pass.distance), row_of(1.3f + hollow, pass.distance), colour);
    fill(column, row_of(1.3f - hollow, pass.distance),
         row_of(fabsf(pass.miss) < 0.05f ? 0 : 1.3f - half, pass.distance), colour);
}

static void paint_crate(const Column *column, const Ray *ray) {
    int top = row_of(0.9f, ray->near);
    int bottom = row_of(0, ray->near);
    fill(column, row_of(0.9f, ray->far), top, RETRO_INK);
    for (int row = max_int(top, 0); row < bottom; row++) {
        bool lit = !is_at_edge_of_face(column, ray) && dither(column, row, 0.5f);
        fill(column, row, row + 1, lit ? RETRO_INK : RETRO_PAPER);
    }
}

// A goal is a cone, which is low while it is asleep, and a checkpoint a pole with a pennant.
static void paint_landmark(const Column *column, const Ray *ray, const Thing *landmark) {
    Pass pass = pass_by(ray, landmark->point);
    float pennant = pass.miss > 0 ? 0.6f * (0.45f - pass.miss) : 0;
    if (pass.distance < NEAREST || fabsf(pass.miss) > 0.45f) {
        return;
    }
    if (landmark->kind == THING_GOAL && !landmark->active) {
        fill(column, row_of(0.45f - fabsf(pass.miss), pass.distance), row_of(0, pass.distance),
             RETRO_INK);
    } else if (landmark->kind == THING_GOAL || fabsf(pass.miss) < 0.05f) {
        fill(column, row_of(1.8f - 4 * fabsf(pass.miss), pass.distance), row_of(0, pass.distance),
             RETRO_INK);
    } else {
        fill(column, row_of(1.45f + pennant, pass.distance), row_of(1.45f - pennant, pass.distance),
             RETRO_INK);
    }
}

static void paint_thing(const Column *column, const Ray *ray, const Thing *thing) {
    switch (thing->kind) {
    case THING_ITEM:
        paint_item(column, ray, thing);
        break;
    case THING_CRATE:
        paint_crate(column, ray);
        break;
    case THING_TARGET:
        fill_outlined(column, row_of(0, ray->far), row_of(0, ray->near), RETRO_PAPER, RETRO_INK);
        break;
    case THING_DOOR:
        if (!thing->active && fmodf(along_face(column, ray) + 0.56f, 0.25f) < 0.12f) {
            fill(column, row_of(WALL_HEIGHT, ray->near), row_of(0, ray->near), RETRO_STONE);
        }
        break;
    case THING_TRIGGER:
        paint_trigger(column, ray, thing);
        break;
    default:
        paint_landmark(column, ray, thing);
    }
}

static void paint_eyes(const Column *column, const Ray *ray, const Ball *head) {
    for (int hand = -1; hand <= 1; hand += 2) {
        vec2s outward = glms_vec2_rotate(head->direction, 0.6f * (float)hand);
        Pass pass = pass_by(ray, add2(head->centre, scale2(outward, 0.8f * head->radius)));
        if (fabsf(pass.miss) < 0.09f && dot2(outward, ray->line.forward) < 0.2f) {
            fill(column, row_of(1.55f * head->radius, pass.distance),
                 row_of(head->radius, pass.distance), RETRO_PAPER);
        }
    }
}

static void paint_ball(const Column *column, const Ray *ray, const Ball *ball, Pass pass) {
    float half = sqrtf(ball->radius * ball->radius - pass.miss * pass.miss);
    bool rim = pass.distance < DETAIL_CELLS &&
               ball->radius - fabsf(pass.miss) < 0.8f * pass.distance / RETRO_FOCAL;
    // The player's own snake is plain, and the others are banded.
    RetroColour colour = ball->banded && !ball->own ? RETRO_STONE : RETRO_INK;
    fill_outlined(column, row_of(ball->radius + half, pass.distance),
                  row_of(ball->radius - half, pass.distance),
                  rim || ball->dark ? RETRO_PAPER : colour,
                  pass.distance < DETAIL_CELLS && !ball->dark ? RETRO_PAPER : colour);
    if (ball->head) {
        paint_eyes(column, ray, ball);
    }
}

typedef struct {
    Pass pass;
    const Ball *ball;
} BallHit;

static int compare_furthest_first(const void *first, const void *second) {
    float difference =
        ((const BallHit *)second)->pass.distance - ((const BallHit *)first)->pass.distance;
    return (difference > 0) - (difference < 0);
}

static void paint_snakes(const Column *column, const Ray *ray) {
    const Balls *balls = column->balls;
    BallHit hits[MOST_BALLS_IN_A_CELL];
    int count = 0;
    for (int i = balls_first_in(balls, ray->cell); i >= 0 && count < MOST_BALLS_IN_A_CELL;
         i = balls->items[i].next) {
        Pass pass = pass_by(ray, balls->items[i].centre);
        if (pass.distance > NEAREST && fabsf(pass.miss) < balls->items[i].radius) {
            hits[count++] = (BallHit){.pass = pass, .ball = &balls->items[i]};
        }
    }
    qsort(hits, (size_t)count, sizeof *hits, compare_furthest_first);
    for (int i = 0; i < count; i++) {
        paint_ball(column, ray, hits[i].ball, hits[i].pass);
    }
}

// With so few colours, the followed snake's land is dotted and the others' is striped.
static void paint_land(const Column *column, const Ray *ray) {
    const Scene *scene = column->scene;
    int owner = scene->land.owners[ray->cell] - 1;
    bool is_followed = owner != SNAKE_NONE && scene->followed != SNAKE_NONE &&
                       world_are_allies(&scene->match->world, owner, scene->followed);
    float wetness = (float)scene->land.texels[ray->cell].wetness / UINT8_MAX;
    float dots = fmaxf(0.5f * wetness, is_followed ? 0.25f : 0);
    if (owner == SNAKE_NONE && dots == 0) {
        return;
    }
    int pattern = 1 + max_int(owner, 0) % PLAIN_PATTERNS;
    for (int row = row_of(0, ray->far); row < row_of(0, ray->near); row++) {
        bool striped =
            (column->x * (pattern % 3 - 1) + RETRO_SIZE + row) % (5 + 3 * (pattern / 4)) == 0;
        if (dither(column, max_int(row, 0), dots)) {
            fill(column, row, row + 1, RETRO_STONE);
        } else if (owner != SNAKE_NONE) {
            fill(column, row, row + 1, striped && !is_followed ? RETRO_STONE : RETRO_PAPER);
        }
    }
}

// Paints the ray's cell and all in it, over whatever lies behind.
static void paint_cell(const Column *column, const Ray *ray) {
    const Map *map = scene_map(column->scene);
    Tile tile = map->tiles[ray->cell];
    if (tile == TILE_WALL) {
        paint_wall(column, ray);
        return;
    }
    if (tile != TILE_GAP && ray->near < DETAIL_CELLS &&
        (map_x(map, ray->cell) + map_y(map, ray->cell)) % 2) {
        fill(column, row_of(0, ray->far), row_of(0, ray->near), RETRO_SHADE);
    }
    if (column->scene->land.texels) {
        paint_land(column, ray);
    }
    const World *world = &column->scene->match->world;
    if (tile != TILE_GAP && world_is_closed_on(world, world->tick + TICKS_PER_SECOND, ray->cell)) {
        fill(column, row_of(0, ray->far), row_of(0, ray->near), RETRO_STONE);
    }
    if (tile == TILE_GLASS) {
        paint_glass(column, ray);
    }
    const Things *things = &column->scene->things;
    for (const Thing *thing = things_first_in(things, ray->cell); thing;
         thing = things_next(things, thing)) {
        paint_thing(column, ray, thing);
    }
    paint_snakes(column, ray);
}

// A rail stands where the ray leaves its cell by a closed side, or for a gap.
static void paint_rail(const Column *column, const Ray *ray, bool closed) {
    int bottom = row_of(0, ray->far);
    fill(column, min_int(row_of(closed ? 0.5f : 0.2f, ray->far), bottom - 1), bottom, RETRO_STONE);
}

// A ray crosses two sides for each cell of depth at most, and the widest goes further than the
// rest.
enum { MOST_CELLS = 3 * RETRO_LIFETIME_CELLS };

static void cast(const Column *column, vec2s direction) {
    const Scene *scene = column->scene;
    const Space *space = scene->match->world.space;
    const uint8_t *tiles = space->map.tiles;
    Ray ray = ray_start(&space->map, scene->inside_camera.cell, scene->inside_camera.head.origin,
                        direction);
    float lifetime = RETRO_LIFETIME_CELLS * glm_lerp(0.2f, 1, scene->inside_camera.opening);
    Ray path[MOST_CELLS];
    int count = 0;
    bool ends_at_closed_side = false;
    path[count++] = ray;
    while (count < MOST_CELLS && tiles[ray.cell] != TILE_WALL && ray.far < lifetime) {
        if (!ray_step(&ray, space, scene->topology)) {
            ends_at_closed_side = true;
            break;
        }
        path[count++] = ray;
    }

    // The cells are painted from back to front.
    if (ends_at_closed_side) {
        paint_rail(column, &path[count - 1], true);
    }
    paint_cell(column, &path[count - 1]);
    for (int i = count - 2; i >= 0; i--) {
        if ((tiles[path[i].cell] == TILE_GAP) != (tiles[path[i + 1].cell] == TILE_GAP)) {
            paint_rail(column, &path[i], false);
        }
        paint_cell(column, &path[i]);
    }
}

void retro_draw(Retro *retro, const Scene *scene) {
    const InsideCamera *inside_camera = &scene->inside_camera;
    vec2s forward = map_pose_direction(&inside_camera->head, inside_camera->yaw);
    vec2s right = map_pose_direction(&inside_camera->head, inside_camera->yaw + GLM_PI_2f);
    balls_gather(&retro->balls, scene);
    memset(retro->pixels, RETRO_PAPER, sizeof retro->pixels);
    for (int x = 0; x < RETRO_SIZE; x++) {
        float across = ((float)x + 0.5f - 0.5f * RETRO_SIZE) / RETRO_FOCAL;
        Column column = {.pixels = retro->pixels, .balls = &retro->balls, .scene = scene, .x = x};
        cast(&column, add2(forward, scale2(right, across)));
    }
}

void retro_free(Retro *retro) {
    balls_free(&retro->balls);
}

void retro_view_init(RetroView *view, Gpu *gpu) {
    view->picture = target_flat(gpu, UNIT_IMAGE, RETRO_SIZE, RETRO_SIZE);
}

void retro_view_free(RetroView *view) {
    retro_free(&view->retro);
    target_free(&view->picture);
}

void retro_view_draw(RetroView *view, Gpu *gpu, const Scene *scene, const Target *screen) {
    retro_draw(&view->retro, scene);
    uint8_t palette[RETRO_COLOURS][4];
    for (int i = 0; i < RETRO_COLOURS; i++) {
        vec4s colour = colour_for_screen(retro_colour(i), 1);
        for (int channel = 0; channel < 4; channel++) {
            palette[i][channel] = (uint8_t)lrintf(255 * colour.raw[channel]);
        }
    }
    uint8_t colours[RETRO_SIZE][RETRO_SIZE][4];
    for (int row = 0; row < RETRO_SIZE; row++) {
        for (int x = 0; x < RETRO_SIZE; x++) {
            memcpy(colours[RETRO_SIZE - 1 - row][x], palette[view->retro.pixels[row][x]], 4);
        }
    }
    gpu_bind_texture(UNIT_IMAGE, view->picture.texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, RETRO_SIZE, RETRO_SIZE, GL_RGBA, GL_UNSIGNED_BYTE,
                    colours);
    gpu->uploaded_bytes += (int64_t)sizeof colours;
    // Each pixel must fill a whole number of the screen's, or the dither would shimmer.
    int room = min_int(screen->width, screen->height);
    int size = room < RETRO_SIZE ? room : room / RETRO_SIZE * RETRO_SIZE;
    int left = (screen->width - size) / 2;
    int bottom = (screen->height - size) / 2;
    target_begin(screen, folding_palette(&scene->folding, &scene->match->world, 1).haze);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, view->picture.framebuffer);
    glBlitFramebuffer(0, 0, RETRO_SIZE, RETRO_SIZE, left, bottom, left + size, bottom + size,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
}
