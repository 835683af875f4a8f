#include "screens/lesson_view.h"

#include "ui/hud.h"

static const char *const OUTCOMES[LESSON_COUNT] = {
    [LESSON_STEER] = "Good. Walls turn you aside, but snakes are deadly",
    [LESSON_EAT] = "The longer you are, the more a bite earns",
    [LESSON_BOOST] = "Boosting costs a little of your tail",
    [LESSON_FOLD] = "The edges of the map join up, at seams",
    [LESSON_SEAM] = "On the small map, you came in at the far edge",
    [LESSON_MIRROR] = "That seam flips the world over. Left is still left",
    [LESSON_VIEW] = "That is all you need to know"};

static Path steering_task(const Controls *controls, bool steady) {
    KeyLabel left = controls_label(controls, ACTION_LEFT);
    KeyLabel right = controls_label(controls, ACTION_RIGHT);
    return steady ? path_of("Steer with %s %s %s %s", left.text,
                            controls_label(controls, ACTION_UP).text,
                            controls_label(controls, ACTION_DOWN).text, right.text)
                  : path_of("Press %s or %s to turn", left.text, right.text);
}

static Path task(const Lessons *lessons, const Controls *controls, bool steady) {
    switch (lessons->current) {
    case LESSON_STEER:
        return steering_task(controls, steady);
    case LESSON_EAT:
        return path_of("Eat the gold balls: %d to go", LESSON_BITES - lessons->progress);
    case LESSON_BOOST:
        return lessons->too_short
                   ? path_of("Eat, to be long enough to boost")
                   : path_of("Hold %s to boost", controls_label(controls, ACTION_BOOST).text);
    case LESSON_FOLD:
        return path_of("Run under a floating bottle to fold the world");
    case LESSON_SEAM:
        return path_of("Follow the arrow across a seam");
    case LESSON_MIRROR:
        return path_of("The other seam mirrors you. Cross it");
    case LESSON_VIEW:
        return path_of(
            lessons->progress ? "Press %s again: view %d of %d" : "Press %s to see it another way",
            controls_label(controls, ACTION_VIEW).text, lessons->progress + 1, VIEW_COUNT);
    default:
        return path_of("Play on, or press %s to choose your name", controls_menu_label(controls));
    }
}

// Beside the head, so that it reads as a way to turn and not as pointing at the floor under it.
static void draw_arrow(Canvas *canvas, const Scene *scene, const Bearing *target) {
    vec2s offset = scene_offset_on_screen(scene, target);
    vec2s direction = glms_vec2_normalize(v2(offset.x, -offset.y));
    float unit = fminf(canvas->height, canvas->width) / 40;
    vec2s head = v2(canvas->width / 2, canvas->height / 2 + (scene->steady ? 0 : 2.7f * unit));
    vec2s tip = add2(head, scale2(direction, 4.5f * unit));
    vec2s tail = sub2(tip, scale2(direction, 2 * unit));
    canvas_line(canvas, tail, tip, 0.3f * unit, INK);
    canvas_arrow(canvas, tip, direction, 1.2f * unit, INK);
}

void lesson_view_draw(const Lessons *lessons, Context *context, const Scene *scene) {
    Canvas *canvas = &context->canvas;
    const Bearing *target = lessons_target(lessons, &scene->match->world, &scene->surroundings);
    if (target && scene->followed != SNAKE_NONE && scene->poses[scene->followed].alive) {
        draw_arrow(canvas, scene, target);
    }
    bool pauses = lessons->pause_ticks > 0;
    Path count = path_of(canvas->foot > 0 ? "%d of %d" : "%d of %d     %s  menu, to skip",
                         (int)lessons->current + !pauses, LESSON_COUNT,
                         controls_menu_label(&context->controls));
    float bottom = lessons->current == LESSON_NONE ? canvas->height - 12
                                                   : hud_draw_hint(canvas, count.text, 0.8f);
    hud_draw_caption(
        canvas, bottom - 4,
        (TextStyle){canvas_is_small(canvas) ? 16 : 26, pauses ? GOLD : INK, .bold = true},
        pauses ? OUTCOMES[lessons->current - 1]
               : task(lessons, &context->controls, scene->steady).text);
}
