#include "ui/board_snake.h"

// These are in cells.
static const float NECK_WIDTH = 0.62f;
static const float TAIL_WIDTH = 0.44f;
static const float OUTLINE = 0.045f;
static const float HEAD_RADIUS = 0.41f;
// What lies on a tab is thin, so that it is not counted as a cell of the body.
static const float TAB_WIDTH = 0.24f;
static const float LOOSE_REACH = 0.74f;
static const float BUMP_SECONDS = 0.18f;

// Positions along the snake are as in its pose, where n + 0.5 is the middle of segment n.
typedef struct {
    const BoardFrame *frame;
    const Snake *snake;
    const SnakePose *pose;
    double tail_at;
    double head_at;
} Body;

static Segment segment_at(const Body *body, double at) {
    return snake_pose_segment(body->pose, body->snake, at);
}

static Side side_at(const Body *body, double at) {
    Segment segment = segment_at(body, at);
    return at - floor(at) < 0.5 ? segment.entered_by : segment.left_by;
}

static vec2s point_at(const Body *body, double at) {
    return board_frame_towards(body->frame, segment_at(body, at).cell, side_at(body, at),
                               (float)fabs(at - floor(at) - 0.5));
}

// This runs from 0 at the head to 1 at the tail.
static float share_at(const Body *body, double at) {
    return (float)((body->head_at - at) / fmax(body->head_at - body->tail_at, 1));
}

// The tail comes to a point over its last cell.
static float width_at(const Body *body, double at) {
    float tip = body->snake->doubled > 0 ? 1 : glm_clamp_zo((float)(at - body->tail_at) / 0.8f);
    return glm_lerp(0.2f, glm_lerp(NECK_WIDTH, TAIL_WIDTH, share_at(body, at)), tip);
}

// The body grows paler towards the tail, so that its order shows across any seam.
static vec4s colour_at(const Body *body, double at) {
    return glms_vec4_lerp(shown(body->pose->colour), shown_named(COLOUR_PAPER),
                          0.55f * share_at(body, at));
}

static void draw_stroke(const Body *body, vec2s from, vec2s to, float width, vec4s colour,
                        bool is_outline) {
    canvas_line(body->frame->canvas, from, to,
                (width + (is_outline ? 2 * OUTLINE : 0)) * body->frame->cell,
                is_outline ? shown_named(COLOUR_OUTLINE) : colour);
}

// Each joint is the one behind segment `number`. A fold that does not cut can leave one across a
// seam that is gone.
static bool joint_is_loose(const Body *body, int number) {
    const World *world = &body->frame->scene->match->world;
    Segment behind = segment_at(body, number - 1);
    Segment ahead = segment_at(body, number);
    Link link = space_link(world->space, world->fold.to, behind.cell, behind.left_by);
    return link.cell != ahead.cell || link.entry != ahead.entered_by;
}

// A loose joint stops short of the tab's number, which now leads somewhere else.
static void draw_tab_end(const Body *body, Cell cell, Side side, int number, bool is_outline) {
    const BoardFrame *frame = body->frame;
    float reach = joint_is_loose(body, number) ? LOOSE_REACH : board_frame_reach(frame, cell, side);
    draw_stroke(body, board_frame_towards(frame, cell, side, 0.5f),
                board_frame_towards(frame, cell, side, reach), TAB_WIDTH, colour_at(body, number),
                is_outline);
}

static bool joint_jumps(const Body *body, int number) {
    const Map *map = scene_map(body->frame->scene);
    Segment behind = segment_at(body, number - 1);
    Segment ahead = segment_at(body, number);
    return !glms_vec2_eqv(side_middle(map, behind.cell, behind.left_by),
                          side_middle(map, ahead.cell, ahead.entered_by));
}

static void draw_length(const Body *body, bool is_outline) {
    // This keeps the end of a stroke on its own side of a joint.
    const double short_of_end = 1e-4;
    for (int number = (int)body->tail_at + 1; number <= body->head_at; number++) {
        if (joint_jumps(body, number)) {
            Segment behind = segment_at(body, number - 1);
            Segment ahead = segment_at(body, number);
            draw_tab_end(body, behind.cell, behind.left_by, number, is_outline);
            draw_tab_end(body, ahead.cell, ahead.entered_by, number, is_outline);
        }
    }
    double at = body->tail_at;
    while (at < body->head_at) {
        double steps_per_cell = at < body->tail_at + 1 ? 8 : 2;
        double next = fmin((floor(at * steps_per_cell) + 1) / steps_per_cell, body->head_at);
        draw_stroke(body, point_at(body, at), point_at(body, fmax(next - short_of_end, at)),
                    width_at(body, at), colour_at(body, at), is_outline);
        at = next;
    }
}

static vec2s loose_end(const Body *body, int number, bool is_ahead) {
    Segment segment = segment_at(body, is_ahead ? number : number - 1);
    return board_frame_towards(body->frame, segment.cell,
                               is_ahead ? segment.entered_by : segment.left_by, LOOSE_REACH);
}

static void draw_thread(const Body *body, int number) {
    const BoardFrame *frame = body->frame;
    vec2s from = loose_end(body, number, false);
    vec2s to = loose_end(body, number, true);
    int dots = (int)(4 * glms_vec2_distance(from, to) / frame->cell);
    for (int i = 1; i < dots; i++) {
        canvas_disc(frame->canvas, glms_vec2_lerp(from, to, (float)i / (float)dots),
                    0.035f * frame->cell, shown(body->pose->colour));
    }
}

// The two ends of a loose joint share a letter.
static void draw_loose_joints(const Body *body) {
    enum { LETTERS = 26 };
    const BoardFrame *frame = body->frame;
    int count = 0;
    for (int number = (int)body->head_at; number > body->tail_at; number--) {
        if (!joint_is_loose(body, number)) {
            continue;
        }
        draw_thread(body, number);
        Text letter = text_of("%c", 'a' + count++ % LETTERS);
        for (int end = 0; end < 2; end++) {
            vec2s at = loose_end(body, number, end);
            canvas_square(frame->canvas, at, 0.42f * frame->cell, 0.1f * frame->cell, INK);
            canvas_square(frame->canvas, at, 0.35f * frame->cell, 0.07f * frame->cell,
                          colour_at(body, body->tail_at));
            canvas_sign(frame->canvas, at, 0.27f * frame->cell, INK, letter.text);
        }
    }
}

// Each cell of the body has a mark, so that it can be counted. It points towards the head.
static void draw_marks(const Body *body) {
    const BoardFrame *frame = body->frame;
    for (int behind = 1; body->head_at - behind > body->tail_at + 0.5; behind++) {
        double at = body->head_at - behind;
        vec2s way = side_vector((int)side_at(body, at));
        if (at - floor(at) < 0.5) {
            way = scale2(way, -1);
        }
        canvas_arrow(frame->canvas, add2(point_at(body, at), scale2(way, 0.07f * frame->cell)), way,
                     0.17f * frame->cell, faded(shown_named(COLOUR_OUTLINE), 0.55f));
    }
}

// Segments that have not left the first cell yet lie in a coil there.
static void draw_coil(const Body *body) {
    const BoardFrame *frame = body->frame;
    vec2s at = point_at(body, body->tail_at);
    vec4s ink = shown_named(COLOUR_OUTLINE);
    canvas_disc(frame->canvas, at, 0.47f * frame->cell, ink);
    canvas_disc(frame->canvas, at, (0.47f - OUTLINE) * frame->cell, colour_at(body, body->tail_at));
    canvas_ring(frame->canvas, at, 0.29f * frame->cell, 0.03f * frame->cell, faded(ink, 0.55f));
    canvas_ring(frame->canvas, at, 0.14f * frame->cell, 0.03f * frame->cell, faded(ink, 0.55f));
}

static void draw_coil_count(const Body *body) {
    const BoardFrame *frame = body->frame;
    vec2s at = add2(point_at(body, body->tail_at), scale2(v2(0.33f, -0.36f), frame->cell));
    canvas_scrap(frame->canvas, (Scrap){.middle = at,
                                        .size = scale2(v2(0.44f, 0.28f), frame->cell),
                                        .radius = 0.14f * frame->cell,
                                        .colour = INK});
    canvas_sign(frame->canvas, at, 0.2f * frame->cell, PANEL,
                text_of("+%d", body->snake->doubled).text);
}

static void draw_eyes(const BoardFrame *frame, vec2s at, vec2s way, bool is_awake) {
    Canvas *canvas = frame->canvas;
    vec4s ink = shown_named(COLOUR_OUTLINE);
    vec2s ahead = scale2(way, frame->cell);
    for (int hand = -1; hand <= 1; hand += 2) {
        vec2s across = scale2(v2(-ahead.y, ahead.x), (float)hand);
        vec2s eye = add2(at, add2(scale2(ahead, 0.19f), scale2(across, 0.18f)));
        if (is_awake) {
            canvas_disc(canvas, eye, 0.16f * frame->cell, ink);
            canvas_disc(canvas, eye, 0.135f * frame->cell, shown_named(COLOUR_WHITE));
            canvas_disc(canvas, add2(eye, scale2(ahead, 0.04f)), 0.07f * frame->cell, ink);
        } else {
            canvas_line(canvas, sub2(eye, scale2(across, 0.08f)), add2(eye, scale2(across, 0.08f)),
                        0.05f * frame->cell, ink);
        }
    }
}

// A head leans into what stops it, and comes back.
static vec2s bump_of(const Scene *scene, int id) {
    const MovePreview *preview = &scene->preview;
    float age = REFUSAL_SECONDS - preview->refusal_seconds;
    if (scene->reduced_motion || age > BUMP_SECONDS || preview->refused.move.snake != id) {
        return v2(0, 0);
    }
    return scale2(side_vector(preview->refused.move.side),
                  0.16f * sinf(GLM_PIf * age / BUMP_SECONDS));
}

// Only the snake that the keys move has its eyes open.
static void draw_head(const Body *body, int id) {
    const BoardFrame *frame = body->frame;
    const Scene *scene = frame->scene;
    vec2s at = add2(point_at(body, body->head_at), scale2(bump_of(scene, id), frame->cell));
    Segment head = segment_at(body, body->head_at);
    bool is_leaving = body->head_at - floor(body->head_at) > 0.5;
    vec2s way = side_vector(is_leaving ? head.left_by : (int)side_opposite(head.entered_by));
    canvas_disc(frame->canvas, at, (HEAD_RADIUS + OUTLINE) * frame->cell,
                shown_named(COLOUR_OUTLINE));
    canvas_disc(frame->canvas, at, HEAD_RADIUS * frame->cell, shown(body->pose->colour));
    draw_eyes(frame, at, way,
              id == scene->followed || scene->followed == SNAKE_NONE || !scene->match->playing);
    if (map_has_handed_food(scene_map(scene))) {
        piece_draw_food(frame->canvas, sub2(at, scale2(way, 0.17f * frame->cell)),
                        0.72f * frame->cell, food_of_hand(head.mirrored));
    }
}

void board_snake_draw(const BoardFrame *frame, int id) {
    const SnakePose *pose = &frame->scene->poses[id];
    Body body = {.frame = frame,
                 .snake = &frame->scene->match->world.snakes[id],
                 .pose = pose,
                 .tail_at = fmin(pose->tail_at + CRAWLING_TAIL_OVERHANG, pose->head_at),
                 .head_at = pose->head_at};

    draw_length(&body, true);
    draw_length(&body, false);
    draw_marks(&body);
    if (body.snake->doubled > 0) {
        draw_coil(&body);
    }
    draw_loose_joints(&body);
    draw_head(&body, id);
    if (body.snake->doubled > 0) {
        draw_coil_count(&body);
    }
}
