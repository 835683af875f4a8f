// The unfolded and first-person views, by their pixels.
#include "render_support/studio.h"

enum { PICTURE_BYTES = PICTURE_WIDTH * PICTURE_HEIGHT * 4 };

typedef struct {
    const char *map;
    // The last cell before the link.
    int x;
    int y;
    Side heading;
} Crossing;

static const Crossing CROSSINGS[] = {
    {"palace", 13, 10, SIDE_SOUTH}, {"palace", 32, 17, SIDE_NORTH},
    {"palace", 25, 9, SIDE_EAST},   {"klein", 0, 6, SIDE_WEST},
    {"sphere", 9, 0, SIDE_NORTH},   {"hyperbolic", 5, 0, SIDE_NORTH},
    {"cube", 9, 0, SIDE_NORTH}};

static void approach(Rig *rig, const Crossing *crossing, View view, int cells) {
    Space *space = stock_space(crossing->map);
    space->map.start_length = 7;
    // A screen's picture changes in jumps of its own.
    space->map.fixture_count = 0;
    rig_init(rig, space);
    rig->view = view;
    rig_place(rig, crossing->x - cells * side_dx(crossing->heading),
              crossing->y - cells * side_dy(crossing->heading), crossing->heading, false);
    rig_settle(rig);
}

static void photograph(Studio *studio, Renderer *renderer, const Rig *rig, uint8_t *pixels) {
    renderer_draw(renderer, rig->scene, &studio->target);
    glReadPixels(0, 0, PICTURE_WIDTH, PICTURE_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

// The share of channels that differ enough to notice.
static double changed_share(const uint8_t *first, const uint8_t *second) {
    int changed = 0;
    for (int i = 0; i < PICTURE_BYTES; i++) {
        changed += abs(first[i] - second[i]) > 12;
    }
    return changed / (0.75 * PICTURE_BYTES);
}

static void compare_across(Studio *studio, const Crossing *crossing, View view, Lens lens) {
    const float instant = 1.0f / 2000;
    Rig rig;
    approach(&rig, crossing, view, 2);
    rig.lens = lens;
    rig_settle(&rig);
    rig_settle(&rig);
    const Map *map = &rig.space->map;
    Cell last = map_cell(map, crossing->x, crossing->y);
    const Lookout *lookout = &rig.scene->lookout;
    Renderer *renderer = renderer_create(&studio->gpu, rig.scene, quality_of(QUALITY_LOW));
    uint8_t *before = alloc_zeroed(PICTURE_BYTES, 1);
    uint8_t *after = alloc_zeroed(PICTURE_BYTES, 1);
    vec2s doorway = side_middle(map, last, crossing->heading);
    while (lookout->cell != last || length2(sub2(lookout->head.origin, doorway)) > 0.008f) {
        rig_advance(&rig, instant);
    }
    photograph(studio, renderer, &rig, before);
    while (lookout->cell == last) {
        rig_advance(&rig, instant);
    }
    assert_at_most(3, length2(sub2(lookout->head.origin, doorway)));
    photograph(studio, renderer, &rig, after);
    double across = changed_share(before, after);
    rig_advance(&rig, 0.08f);
    photograph(studio, renderer, &rig, after);
    double later = changed_share(before, after);
    print_message("%s, %s: %.4f across the link, %.4f soon after\n", crossing->map,
                  VIEW_NAMES[view], across, later);
    assert_at_most(across, 0.02);
    assert_at_most(0.08, later);
    free(before);
    free(after);
    renderer_destroy(renderer);
    rig_free(&rig);
}

TEST(frames_just_before_and_after_a_crossing_nearly_match) {
    Studio studio;
    open_studio(&studio);
    for (int i = 0; i < COUNT_OF(CROSSINGS); i++) {
        compare_across(&studio, &CROSSINGS[i], VIEW_UNFOLDED, i % LENS_COUNT);
        compare_across(&studio, &CROSSINGS[i], VIEW_FIRST_PERSON, (i + 1) % LENS_COUNT);
    }
    close_studio(&studio);
}

static float height_seen_at(const Vista *vista, vec3s position) {
    return studio_seen_towards(glms_mat4_mul(vista->projection, vista->view), position).y;
}

TEST(a_snake_half_through_is_whole) {
    Studio studio;
    open_studio(&studio);
    // The arenas that are not curved.
    for (const Crossing *crossing = CROSSINGS; crossing < CROSSINGS + 5; crossing++) {
        Rig rig;
        approach(&rig, crossing, VIEW_UNFOLDED, 3);
        while (rig_pose(&rig)->head_at < 6.5) {
            rig_advance(&rig, 1.0f / 64);
        }
        Renderer *renderer = renderer_create(&studio.gpu, rig.scene, quality_of(QUALITY_LOW));
        renderer_draw(renderer, rig.scene, &studio.target);
        for (int tenth = 0; tenth < 40; tenth++) {
            float behind = 0.1f * (float)tenth;
            assert_at_most(0.15, height_seen_at(&renderer->inside.vista, v3(0, 0.2f, behind)));
            assert_at_most(height_seen_at(&renderer->inside.vista, v3(1, 0, behind)), 0.1);
        }
        renderer_destroy(renderer);
        rig_free(&rig);
    }
    close_studio(&studio);
}

TEST(glass_is_drawn_from_back_to_front_across_seams) {
    Studio studio;
    open_studio(&studio);
    Rig rig;
    rig_init(&rig, space_from_text("topology = klein\n[tiles]\n=....\n...=.\n.....\n.=...\n"));
    rig.view = VIEW_FIRST_PERSON;
    rig_place(&rig, 2, 2, SIDE_EAST, false);
    rig_settle(&rig);
    Renderer *renderer = renderer_create(&studio.gpu, rig.scene, quality_of(QUALITY_LOW));
    renderer_draw(renderer, rig.scene, &studio.target);
    const Sightings *sightings = &renderer->inside.sightings;
    const Unfolding *unfolding = &renderer->inside.vista.unfolding;
    assert_at_most(10, sightings->glass_count);
    float last = INFINITY;
    for (int i = 0; i < sightings->glass_count; i++) {
        const Block *drawn =
            &sightings->blocks.items[sightings->blocks.count - sightings->glass_count + i];
        const Pane *pane = &unfolding->panes[unfolding->sectors[sightings->glass[i].sector].pane];
        float distance = length2(sub2(v2(drawn->centre.x, drawn->centre.z), pane->outlook.origin));
        assert_at_most(distance, last + 1e-3f);
        last = distance;
    }
    renderer_destroy(renderer);
    rig_free(&rig);
    close_studio(&studio);
}

// Each picture on a screen has the one before it inside it, until they are too small to matter.
TEST(a_screen_shows_itself_recursively) {
    Studio studio;
    open_studio(&studio);
    Rig rig;
    rig_init(&rig, open_space(TOPOLOGY_PLANE, 9, 9, "screen = 2,0 N 5"));
    rig.view = VIEW_FIRST_PERSON;
    rig_place(&rig, 4, 3, SIDE_NORTH, false);
    rig_settle(&rig);
    Quality quality = quality_of(QUALITY_LOW);
    quality.screen_seconds = 0;
    Renderer *renderer = renderer_create(&studio.gpu, rig.scene, quality);
    uint8_t *pictures[] = {alloc_zeroed(PICTURE_BYTES, 1), alloc_zeroed(PICTURE_BYTES, 1)};
    double changes[9];
    for (int i = 0; i < COUNT_OF(changes); i++) {
        photograph(&studio, renderer, &rig, pictures[i % 2]);
        changes[i] = changed_share(pictures[0], pictures[1]);
    }
    assert_true(changes[1] > changes[2] && changes[2] > changes[3] && changes[3] > 0);
    assert_at_most(changes[8], changes[2] / 4);
    free(pictures[0]);
    free(pictures[1]);
    renderer_destroy(renderer);
    rig_free(&rig);
    close_studio(&studio);
}

RUN_TESTS(cmocka_unit_test(frames_just_before_and_after_a_crossing_nearly_match),
          cmocka_unit_test(a_snake_half_through_is_whole),
          cmocka_unit_test(glass_is_drawn_from_back_to_front_across_seams),
          cmocka_unit_test(a_screen_shows_itself_recursively))
