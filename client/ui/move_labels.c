#include "ui/move_labels.h"

#include "ui/pieces.h"

static const float KEY_SIZE = 16;
static const float HEIGHT = 0.15f;

typedef struct {
    Canvas *canvas;
    const Scene *scene;
    const InsideFrame *inside_frame;
    Box stage;
} Labelling;

static vec4s clip_on_surface(const Labelling *labelling, vec2s point) {
    const Scene *scene = labelling->scene;
    float aspect = labelling->canvas->width / labelling->canvas->height;
    return glms_mat4_mulv(scene_view_projection(scene, aspect),
                          glms_vec4(frame_position(shape_frame(scene->shape, point)), 1));
}

// Seen from inside, what lies through a link is next to the head, in the viewer's own pane. On the
// surface, it is where the map has it.
static vec4s clip_of_move(const Labelling *labelling, const MovePlan *plan) {
    const Scene *scene = labelling->scene;
    const Map *map = scene_map(scene);
    Cell from = snake_head(&scene->match->world.snakes[plan->move.snake]).cell;
    if (scene->view == VIEW_SURFACE) {
        return clip_on_surface(labelling, plan->head.cell == CELL_NONE
                                              ? side_middle(map, from, plan->move.side)
                                              : cell_centre(map, plan->head.cell));
    }
    const InsideFrame *frame = labelling->inside_frame;
    vec2s point = add2(cell_centre(map, from), side_vector(plan->move.side));
    return glms_mat4_mulv(frame->projection,
                          inside_frame_locate(frame, &frame->unfolding.panes[0], point, HEIGHT));
}

// At eye level most of the cells round the head are out of sight, so they are set out as the keys
// are.
static vec2s place_of_move(const Labelling *labelling, const MovePlan *plan) {
    if (labelling->scene->view >= VIEW_FIRST_PERSON) {
        Box stage = labelling->stage;
        vec2s middle = v2(labelling->canvas->width / 2, stage.y + stage.height - 4 * KEY_SIZE);
        Side key = scene_key_of_move(labelling->scene, plan->move);
        return add2(middle, scale2(side_vector((int)key), 2.5f * KEY_SIZE));
    }
    return canvas_from_clip(labelling->canvas, clip_of_move(labelling, plan));
}

static void draw_plan(const Labelling *labelling, const MovePlan *plan) {
    Canvas *canvas = labelling->canvas;
    const Scene *scene = labelling->scene;
    vec2s at = place_of_move(labelling, plan);
    vec2s way = side_vector((int)scene_key_of_move(scene, plan->move));
    bool crosses = plan_crosses(plan, &scene->match->world);
    if (scene->has_suggested_move && scene->suggested_move.snake == plan->move.snake &&
        scene->suggested_move.side == plan->move.side) {
        canvas_square(canvas, at, 2 * KEY_SIZE, 8, PANEL);
        piece_draw_key(canvas, at, 1.7f * KEY_SIZE, way, ACCENT);
    } else {
        piece_draw_key(canvas, at, KEY_SIZE, way, faded(INK, crosses ? 1 : 0.55f));
    }
    if (crosses && map_has_handed_food(scene_map(scene))) {
        piece_draw_food(canvas, add2(at, v2(KEY_SIZE, 0)), 2 * KEY_SIZE,
                        food_of_hand(plan->head.mirrored));
    }
    if (plan->length_cut > 0) {
        piece_draw_scissors(canvas, sub2(at, v2(1.1f * KEY_SIZE, 0)), 1.3f * KEY_SIZE);
        canvas_tag(canvas, sub2(at, v2(2.6f * KEY_SIZE, 0)), 12, ALARM,
                   text_of("−%d", plan->length_cut).text);
    }
}

static void draw_refusal(const Labelling *labelling, const MovePlan *plan) {
    Canvas *canvas = labelling->canvas;
    vec2s at = place_of_move(labelling, plan);
    bool is_below = scene_key_of_move(labelling->scene, plan->move) == SIDE_SOUTH &&
                    labelling->scene->view < VIEW_FIRST_PERSON;
    canvas->fading = 1 - move_preview_refusal_strength(&labelling->scene->preview);
    piece_draw_cross(canvas, at, 2.5f * KEY_SIZE);
    canvas_tag(canvas, add2(at, v2(0, (is_below ? 2.0f : -2.0f) * KEY_SIZE)), 15, ALARM,
               plan_refusal_words(plan, &labelling->scene->match->world));
    canvas->fading = 0;
}

void move_labels_draw(Canvas *canvas, const Scene *scene, const InsideFrame *inside_frame,
                      Box stage) {
    const MovePreview *preview = &scene->preview;
    // A head that is still on its way may be in another room.
    if (!preview->is_shown || scene->poses[scene->followed].head_at <
                                  scene->match->world.snakes[scene->followed].head_number) {
        return;
    }
    Labelling labelling = {
        .canvas = canvas, .scene = scene, .inside_frame = inside_frame, .stage = stage};
    for (int side = 0; side < SIDE_COUNT; side++) {
        if (preview->plans[side].refusal == REFUSAL_NONE) {
            draw_plan(&labelling, &preview->plans[side]);
        }
    }
    if (preview->refusal_seconds > 0 && preview->refused.move.snake == scene->followed) {
        draw_refusal(&labelling, &preview->refused);
    }
}
