#include "render/tubes.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "render/mesh.h"
#include "render/textures.h"

#include <assert.h>
#include <stddef.h>
#include <stdlib.h>

enum { UNSETTLED_PLACES = FORECAST_MOST_STEPS + 1, MOST_PIECE_VERTICES = 128, CAP = 255 };

typedef struct {
    int16_t x;
    int16_t y;
    uint8_t entered_by;
    uint8_t left_by;
    uint8_t ring;
    uint8_t around;
    int32_t number;
} TubeVertex;

// A piece has its rings, and then the middle of each end. The caps show only where a portal or a
// torn seam parts one piece from the next.
static int piece_vertices(const Tubes *tubes) {
    return (tubes->spans + 1) * tubes->sides + 2;
}

void tubes_init(Tubes *tubes, Gpu *gpu, int seats, const Quality *quality) {
    *tubes = (Tubes){.gpu = gpu,
                     .spans = quality->tube_spans,
                     .sides = quality->tube_sides,
                     .tubes = alloc_zeroed((size_t)seats, sizeof(Tube)),
                     .count = seats};
    assert(piece_vertices(tubes) <= MOST_PIECE_VERTICES);
    tubes->round.per_piece = (tubes->spans + 1) * tubes->sides * 6;
    tubes->flat.per_piece = tubes->spans * 6;
    glGenVertexArrays(1, &tubes->array);
    glBindVertexArray(tubes->array);
    gpu_expect_array_to_change(gpu);
}

void tubes_free(Tubes *tubes) {
    for (int i = 0; i < tubes->count; i++) {
        glDeleteBuffers(1, &tubes->tubes[i].vertices);
    }
    glDeleteBuffers(1, &tubes->round.indices);
    glDeleteBuffers(1, &tubes->flat.indices);
    glDeleteVertexArrays(1, &tubes->array);
    glDeleteTextures(PATTERN_COUNT, tubes->skins);
    free(tubes->tubes);
}

static void write_piece_faces(const Tubes *tubes, int base, GLuint *round, GLuint *flat) {
    int sides = tubes->sides;
    int last_ring = base + tubes->spans * sides;
    for (int ring = base; ring < last_ring; ring += sides) {
        flat = mesh_quad(flat, ring, ring + sides / 2, ring + sides + sides / 2, ring + sides);
        for (int side = 0; side < sides; side++) {
            int next = (side + 1) % sides;
            round = mesh_quad(round, ring + side, ring + next, ring + sides + next,
                              ring + sides + side);
        }
    }
    for (int side = 0; side < sides; side++) {
        int next = (side + 1) % sides;
        const int caps[] = {last_ring + sides,     base + next,      base + side,
                            last_ring + sides + 1, last_ring + side, last_ring + next};
        for (int i = 0; i < COUNT_OF(caps); i++) {
            *round++ = (GLuint)caps[i];
        }
    }
}

static void grow_faces(Tubes *tubes, Gpu *gpu, int pieces) {
    size_t round_count = (size_t)pieces * tubes->round.per_piece;
    size_t flat_count = (size_t)pieces * tubes->flat.per_piece;
    GLuint *round = alloc_zeroed(round_count, sizeof *round);
    GLuint *flat = alloc_zeroed(flat_count, sizeof *flat);
    for (size_t piece = 0; piece < (size_t)pieces; piece++) {
        write_piece_faces(tubes, (int)piece * piece_vertices(tubes),
                          round + piece * tubes->round.per_piece,
                          flat + piece * tubes->flat.per_piece);
    }
    glBindVertexArray(tubes->array);
    gpu_fill_buffer(gpu, GL_ELEMENT_ARRAY_BUFFER, &tubes->round.indices, round,
                    round_count * sizeof *round);
    gpu_fill_buffer(gpu, GL_ELEMENT_ARRAY_BUFFER, &tubes->flat.indices, flat,
                    flat_count * sizeof *flat);
    tubes->face_capacity = pieces;
    free(round);
    free(flat);
}

static void write_piece(const Tubes *tubes, Gpu *gpu, const Tube *tube, int place, const Map *map,
                        Segment segment, int number) {
    TubeVertex vertices[MOST_PIECE_VERTICES];
    int count = piece_vertices(tubes);
    int ring_vertices = count - 2;
    for (int i = 0; i < count; i++) {
        vertices[i] = (TubeVertex){
            .x = (int16_t)map_x(map, segment.cell),
            .y = (int16_t)map_y(map, segment.cell),
            .entered_by = segment.entered_by,
            .left_by = segment.left_by,
            .number = number,
        };
        if (i < ring_vertices) {
            vertices[i].ring = (uint8_t)(i / tubes->sides);
            vertices[i].around = (uint8_t)(i % tubes->sides);
        } else {
            vertices[i].ring = (uint8_t)((i - ring_vertices) * tubes->spans);
            vertices[i].around = CAP;
        }
    }
    size_t size = count * sizeof(TubeVertex);
    gpu_write_buffer(gpu, tube->vertices, place * size, vertices, size);
}

static void start_again(Tubes *tubes, Gpu *gpu, Tube *tube, int pieces) {
    if (pieces > tube->capacity) {
        tube->capacity = 64;
        while (tube->capacity < pieces) {
            tube->capacity *= 2;
        }
        size_t places = (size_t)tube->capacity + UNSETTLED_PLACES;
        gpu_fill_buffer(gpu, GL_ARRAY_BUFFER, &tube->vertices, NULL,
                        places * piece_vertices(tubes) * sizeof(TubeVertex));
    }
    if (tube->capacity > tubes->face_capacity) {
        grow_faces(tubes, gpu, tube->capacity);
    }
    tube->written_to = 0;
    for (int i = 0; i < UNSETTLED_PLACES; i++) {
        tube->unsettled_numbers[i] = -1;
    }
}

static bool same_piece(Segment a, Segment b) {
    return a.cell == b.cell && a.entered_by == b.entered_by && a.left_by == b.left_by;
}

static void update_tube(Tubes *tubes, Gpu *gpu, const Scene *scene, int id) {
    const Map *map = scene_map(scene);
    const Snake *snake = &scene->match->world.snakes[id];
    const SnakePose *pose = &scene->poses[id];
    Tube *tube = &tubes->tubes[id];
    if (!tubes->skins[pose->pattern]) {
        tubes->skins[pose->pattern] = texture_of_skin(gpu, pose->pattern);
    }
    // A longer snake than any real game has is drawn without the end of its tail.
    int oldest = max_int(snake_oldest_number(snake), pose->first_unsettled - TUBE_MOST_PIECES);
    int pieces = max_int(pose->first_unsettled - oldest, 1);
    if (tube->life != pose->life || pieces > tube->capacity) {
        tube->life = pose->life;
        start_again(tubes, gpu, tube, pieces);
    }
    for (int number = max_int(tube->written_to, oldest); number < pose->first_unsettled; number++) {
        write_piece(tubes, gpu, tube, number & (tube->capacity - 1), map,
                    snake_segment(snake, number), number);
    }
    tube->written_to = pose->first_unsettled;
    for (int i = 0; i < pose->unsettled_count; i++) {
        int number = pose->first_unsettled + i;
        if (tube->unsettled_numbers[i] != number ||
            !same_piece(tube->unsettled[i], pose->unsettled[i])) {
            tube->unsettled[i] = pose->unsettled[i];
            tube->unsettled_numbers[i] = number;
            write_piece(tubes, gpu, tube, tube->capacity + i, map, pose->unsettled[i], number);
        }
    }
}

void tubes_update(Tubes *tubes, Gpu *gpu, const Scene *scene, const Culling *culling) {
    for (int id = 0; id < tubes->count; id++) {
        Tube *tube = &tubes->tubes[id];
        tube->is_near = culling_holds_snake(culling, scene, id, false);
        tube->has_shadow =
            tube->is_near && (!culling->is_large || culling_holds_snake(culling, scene, id, true));
        if (tube->is_near) {
            update_tube(tubes, gpu, scene, id);
        }
    }
}

static void draw_places(const Tubes *tubes, const TubeFaces *faces, int first, int count) {
    if (count <= 0) {
        return;
    }
    size_t base = (size_t)first * piece_vertices(tubes) * sizeof(TubeVertex);
    glVertexAttribIPointer(0, 2, GL_SHORT, sizeof(TubeVertex),
                           gpu_offset(base + offsetof(TubeVertex, x)));
    glVertexAttribIPointer(1, 4, GL_UNSIGNED_BYTE, sizeof(TubeVertex),
                           gpu_offset(base + offsetof(TubeVertex, entered_by)));
    glVertexAttribIPointer(2, 1, GL_INT, sizeof(TubeVertex),
                           gpu_offset(base + offsetof(TubeVertex, number)));
    gpu_draw_indexed(tubes->gpu, 0, count * faces->per_piece, 1);
}

static void bind_tube(Gpu *gpu, const Tube *tube, const Scene *scene, int id) {
    const SnakePose *pose = &scene->poses[id];
    int origin = pose->first_unsettled;
    vec4s meals;
    for (int i = 0; i < MEALS_SHOWN; i++) {
        meals.raw[i] = (float)(pose->meals[i] - origin);
    }
    gpu_set_int(gpu, "u_origin", origin);
    gpu_set_float(gpu, "u_head_at", (float)(pose->head_at - origin));
    gpu_set_float(gpu, "u_tail_at", (float)(pose->tail_at - origin));
    gpu_set_float(gpu, "u_girth", snake_pose_body_girth(pose));
    // A hood that stayed open would crumple on the inside of a bend.
    float hood = 1 - 0.75f * scene->faces[id].neck_bend;
    gpu_set_float(gpu, "u_hood", scene_snake_is_cobra(scene, id) ? hood : 0);
    gpu_set_vec4(gpu, "u_meals", meals);
    glBindBuffer(GL_ARRAY_BUFFER, tube->vertices);
}

// Draws the segments from `first` up to `end`.
static void draw_stretch(const Tubes *tubes, const TubeFaces *faces, const Tube *tube,
                         const SnakePose *pose, int first, int end) {
    int origin = pose->first_unsettled;
    first = max_int(first, origin - tube->capacity);
    int settled = min_int(end, origin) - first;
    int place = first & (tube->capacity - 1);
    int before_wrap = min_int(settled, tube->capacity - place);
    draw_places(tubes, faces, place, before_wrap);
    draw_places(tubes, faces, 0, settled - before_wrap);
    int skipped = max_int(first - origin, 0);
    draw_places(tubes, faces, tube->capacity + skipped,
                min_int(end - origin, pose->unsettled_count) - skipped);
}

static void begin_drawing(const Tubes *tubes, Gpu *gpu, Program program, const TubeFaces *faces) {
    gpu_use(gpu, program);
    gpu_set_vec2(gpu, "u_divisions", v2((float)tubes->spans, (float)tubes->sides));
    glBindVertexArray(tubes->array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, faces->indices);
    for (int location = 0; location < 3; location++) {
        glEnableVertexAttribArray(location);
    }
}

void tubes_begin(const Tubes *tubes, Gpu *gpu) {
    begin_drawing(tubes, gpu, PROGRAM_TUBE, &tubes->round);
}

void tubes_choose(const Tubes *tubes, Gpu *gpu, const Scene *scene, int id) {
    const SnakePose *pose = &scene->poses[id];
    gpu_set_vec3(gpu, "u_colour", pose->colour);
    gpu_bind_texture(UNIT_SKIN, tubes->skins[pose->pattern]);
    gpu_set_float(gpu, "u_line_width", id == scene->followed ? 0.62f : 0.6f);
    gpu_set_vec3(gpu, "u_correction", pose->correction);
    gpu_set_float(gpu, "u_boost", pose->boost);
    gpu_set_vec2(
        gpu, "u_cut",
        v2((float)(pose->head_at - pose->cut_at), pose->cut_at < 0 ? 0 : scene->tearing.glow));
    gpu_set_float(gpu, "u_paleness", pose->alive ? 0 : 0.8f);
    bind_tube(gpu, &tubes->tubes[id], scene, id);
}

void tubes_draw_stretch(const Tubes *tubes, const Scene *scene, int id, int first, int end) {
    draw_stretch(tubes, &tubes->round, &tubes->tubes[id], &scene->poses[id], first, end);
}

void tubes_begin_flat(const Tubes *tubes, Gpu *gpu) {
    begin_drawing(tubes, gpu, PROGRAM_FLAT_TUBE, &tubes->flat);
}

void tubes_draw_flat(const Tubes *tubes, Gpu *gpu, const Scene *scene, int id, vec4s colour,
                     float spread) {
    const SnakePose *pose = &scene->poses[id];
    gpu_set_vec4(gpu, "u_colour", colour);
    gpu_set_float(gpu, "u_spread", spread);
    bind_tube(gpu, &tubes->tubes[id], scene, id);
    draw_stretch(tubes, &tubes->flat, &tubes->tubes[id], pose, (int)pose->tail_at,
                 (int)pose->head_at + 1);
}
