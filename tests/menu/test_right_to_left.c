// What is mirrored in a language that runs from the right, and what never is.
#include "app_support/text_check.h"
#include "editor/editor_pages.h"
#include "editor/stage.h"
#include "menu/pages.h"
#include "menu/qr_code.h"
#include "screens/replay_screen.h"
#include "ui/logo.h"
#include "ui/map_picture.h"

// Its words are English, so only the layout differs.
static const Language MIRRORED = {"en", "English", .is_right_to_left = true};
enum { WIDTH = 640, HEIGHT = 360 };

static void press_key(MenuFixture *fixture, SDL_Scancode key) {
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .keysym.scancode = key}});
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYUP, .keysym.scancode = key}});
    run_frame(fixture);
}

static void touch_at(MenuFixture *fixture, vec2s at) {
    const Canvas *canvas = &fixture->context.canvas;
    at = glms_vec2_div(at, v2(canvas->width, canvas->height));
    SDL_PushEvent(&(SDL_Event){.tfinger = {SDL_FINGERDOWN, .x = at.x, .y = at.y}});
    SDL_PushEvent(&(SDL_Event){.tfinger = {SDL_FINGERUP, .x = at.x, .y = at.y}});
    run_frame(fixture);
}

typedef struct {
    const char *text;
    Box box;
} Search;

static void search_marks(void *observer, const Mark *mark) {
    Search *search = observer;
    if (mark->kind == MARK_TEXT && strcmp(mark->text, search->text) == 0) {
        search->box = mark->box;
    }
}

static vec2s place_of(MenuFixture *fixture, const char *text) {
    Search search = {.text = text};
    run_frame(fixture);
    fixture->context.canvas.observe = search_marks;
    fixture->context.canvas.observer = &search;
    run_frame(fixture);
    fixture->context.canvas.observe = NULL;
    assert_true(search.box.width > 0);
    return box_middle(search.box);
}

TEST(a_page_runs_from_the_right_for_eyes_keys_and_fingers) {
    MenuFixture *fixture = menu_fixture_create();
    const Preferences *own = &fixture->context.preferences;
    use_language(fixture, &MIRRORED);
    choose(fixture, "Settings");
    assert_true(place_of(fixture, "Playing").x > place_of(fixture, "Picture").x);
    assert_true(place_of(fixture, "Settings").x > place_of(fixture, "Picture").x);
    focus_on(fixture, "Steer with the mouse");
    press_key(fixture, SDL_SCANCODE_LEFT);
    assert_true(place_of(fixture, focused_label(fixture)).x < place_of(fixture, "Playing").x - 200);

    focus_on(fixture, "Camera distance");
    press_key(fixture, SDL_SCANCODE_LEFT);
    assert_int_equal(own->camera_distance, 110);
    touch_at(fixture, add2(place_of(fixture, "110%"), v2(-60, 0)));
    assert_int_equal(own->camera_distance, 120);
    touch_at(fixture, add2(place_of(fixture, "120%"), v2(60, 0)));
    assert_int_equal(own->camera_distance, 110);
    menu_fixture_destroy(fixture);
}

TEST(the_editors_bars_change_sides_and_its_sheet_does_not) {
    MenuFixture *fixture = menu_fixture_create();
    use_language(fixture, &MIRRORED);
    write_text(home_path("mine.map"), "kind = quest\nview = unfolded\n[tiles]\n.@.g\n....\n....\n");
    assert_true(screen_stack_show_editor(&fixture->screens,
                                         &(MapToEdit){.file = home_path("mine.map")}, &(Error){0}));
    assert_true(place_of(fixture, "Brush").x > place_of(fixture, "Wall").x);
    Editor *editor = editor_in(&fixture->screens.main_menu);
    SheetFrame frame = stage_flat_frame(editor);
    Box flat = editor->stage.flat;
    assert_true(flat.x > place_of(fixture, "Wall").x + 20);
    assert_true(flat.x + flat.width < place_of(fixture, "Brush").x - 20);
    touch_at(fixture, sheet_place(&frame, v2(0.5f, 1.5f)));
    press_key(fixture, SDL_SCANCODE_RIGHT);
    press_key(fixture, SDL_SCANCODE_RETURN);
    const Map *map = &editor->document.map;
    assert_int_equal(map->tiles[map_cell(map, 0, 1)], TILE_WALL);
    assert_int_equal(map->tiles[map_cell(map, 1, 1)], TILE_WALL);
    menu_fixture_destroy(fixture);
}

static uint8_t *picture_in(MenuFixture *fixture, const Language *language,
                           void (*draw)(MenuFixture *, const Target *)) {
    Target target = target_flat(&fixture->context.gpu, UNIT_IMAGE, WIDTH, HEIGHT);
    use_language(fixture, language);
    target_bind(&target);
    glClear(GL_COLOR_BUFFER_BIT);
    draw(fixture, &target);
    uint8_t *pixels = target_read(&target);
    target_free(&target);
    return pixels;
}

// The box is in the canvas's units, and the second picture is moved by `shift` pixels.
static bool differs_at(const Canvas *canvas, Box box, const uint8_t *first, const uint8_t *second,
                       int shift) {
    float scale = canvas->pixels_per_unit;
    assert_true(box.width > 0 && box.height > 0);
    for (int y = (int)ceilf(box.y * scale); y < (int)((box.y + box.height) * scale); y++) {
        for (int x = (int)ceilf(box.x * scale); x < (int)((box.x + box.width) * scale); x++) {
            int at = 4 * ((HEIGHT - 1 - y) * WIDTH + x);
            if (abs(first[at] - second[at + 4 * shift]) > 2) {
                return true;
            }
        }
    }
    return false;
}

// What is centred on whole pixels may be rounded the other way in a mirror.
static bool differs_in(const Canvas *canvas, Box box, const uint8_t *first, const uint8_t *second) {
    box = box_inset(box, 2, 0);
    return differs_at(canvas, box, first, second, -1) &&
           differs_at(canvas, box, first, second, 0) && differs_at(canvas, box, first, second, 1);
}

// All but the arrow are in the middle, where a mirror leaves them.
static void draw_pictures(MenuFixture *fixture, const Target *target) {
    Canvas *canvas = &fixture->context.canvas;
    canvas_begin_at_scale(canvas, target->width, target->height, 1);
    canvas_face_as_text(canvas, (Box){0, 0, WIDTH, HEIGHT});
    Box space = {0, 0, WIDTH, HEIGHT};
    canvas_arrow(canvas, box_middle(cut_top(&space, 40, 0)), v2(1, 0), 15, PANEL);
    Space *quest = space_from_text("kind = quest\n[tiles]\n@b.g\nx..<\n..o.\n");
    MapPicture picture = map_picture_of(&quest->map);
    map_picture_draw(canvas, cut_top(&space, 90, 0), &picture);
    logo_draw(canvas, cut_top(&space, 40, 0), LOGO_MARK);
    QrCode code = qr_code_of("https://example.org/");
    qr_code_draw(canvas, &space, 150, &code);
    qr_code_free(&code);
    map_picture_free(&picture);
    space_destroy(quest);
}

TEST(a_map_the_logo_and_a_qr_code_are_not_mirrored) {
    MenuFixture *fixture = menu_fixture_create();
    const Canvas *canvas = &fixture->context.canvas;
    uint8_t *plain = picture_in(fixture, &LANGUAGES[0], draw_pictures);
    uint8_t *mirrored = picture_in(fixture, &MIRRORED, draw_pictures);
    assert_true(differs_in(canvas, (Box){0, 0, WIDTH, 40}, plain, mirrored));
    assert_false(differs_in(canvas, (Box){0, 40, WIDTH, 90}, plain, mirrored));
    assert_false(differs_in(canvas, (Box){0, 130, WIDTH, 40}, plain, mirrored));
    assert_false(differs_in(canvas, (Box){290, 210, 60, 60}, plain, mirrored));
    free(plain);
    free(mirrored);
    menu_fixture_destroy(fixture);
}

TEST(the_keys_on_the_screen_keep_their_order) {
    MenuFixture *fixture = menu_fixture_create();
    use_language(fixture, &MIRRORED);
    menu_open(&fixture->screens.main_menu, &IDENTITY_PAGE);
    choose(fixture, "File");
    assert_true(place_of(fixture, "a").x < place_of(fixture, "b").x);
    focus_on(fixture, "a");
    press_key(fixture, SDL_SCANCODE_RIGHT);
    assert_string_equal(focused_label(fixture), "b");
    menu_fixture_destroy(fixture);
}

static void draw_game(MenuFixture *fixture, const Target *target) {
    Context *context = &fixture->context;
    // A flat board needs none of the world's shaders.
    context->gpu.skips_missing = true;
    context->controls.touch.is_in_use = true;
    context->controls.touch.button_count = 0;
    context->canvas.least_scale = 1;
    screen_stack_draw(&fixture->screens, target, clock_now(), 0);
}

TEST(a_quest_its_arrows_and_its_steering_are_not_mirrored) {
    MenuFixture *fixture = menu_fixture_create();
    const Canvas *canvas = &fixture->context.canvas;
    const Touch *touch = &fixture->context.controls.touch;
    PlayRequest request = {.hello = {.mode = MODE_QUEST + 1, .quest = "first-steps"},
                           .room = room_settings_defaults(MODE_ARENA)};
    PlayScreen *play = play_screen_create(&fixture->context, &request);
    screen_stack_show_game(&fixture->screens, &play->screen);
    RUN_FRAMES_UNTIL(fixture, play->state == PLAY_QUEST && play->screen.started);
    free(picture_in(fixture, &LANGUAGES[0], draw_game));
    uint8_t *plain = picture_in(fixture, &LANGUAGES[0], draw_game);
    Touch plain_touch = *touch;
    uint8_t *mirrored = picture_in(fixture, &MIRRORED, draw_game);
    const HudLayout *layout = &play->match_view.hud.layout;
    assert_true(differs_in(canvas, layout->places[PLACE_SCORE], plain, mirrored));
    assert_false(differs_in(canvas, layout->stage, plain, mirrored));
    assert_false(differs_in(canvas, layout->places[PLACE_ARROWS], plain, mirrored));
    assert_true(touch->button_count > SIDE_COUNT);
    assert_memory_equal(touch->buttons, plain_touch.buttons, sizeof touch->buttons);

    const MoveList *moves = &play->connection->session->replica->match.quest.moves;
    const World *world = &play->connection->session->replica->match.world;
    Cell before = snake_head(&world->snakes[0]).cell;
    press_key(fixture, SDL_SCANCODE_RIGHT);
    RUN_FRAMES_UNTIL(fixture, moves->count == 1);
    assert_int_equal(snake_head(&world->snakes[0]).cell, before + 1);
    free(plain);
    free(mirrored);
    menu_fixture_destroy(fixture);
}

TEST(a_replays_timeline_runs_from_the_left) {
    MenuFixture *fixture = menu_fixture_create();
    const Canvas *canvas = &fixture->context.canvas;
    Playback playback;
    assert_true(
        playback_load(&playback, RELEASED_DIRECTORY "/eaceb9d/replays/quest.replay", &(Error){0}));
    screen_stack_show_game(&fixture->screens, replay_screen_create(&fixture->context, &playback));
    run_frame(fixture);
    free(picture_in(fixture, &LANGUAGES[0], draw_game));
    uint8_t *plain = picture_in(fixture, &LANGUAGES[0], draw_game);
    uint8_t *mirrored = picture_in(fixture, &MIRRORED, draw_game);
    Box whole = {0, 0, canvas->width, canvas->height};
    assert_true(differs_in(canvas, whole, plain, mirrored));
    assert_false(differs_in(canvas, cut_bottom(&whole, 36, 0), plain, mirrored));
    free(plain);
    free(mirrored);
    menu_fixture_destroy(fixture);
}

TEST(japanese_and_arabic_names_are_taken_from_an_input_method) {
    static const char *const NAMES[] = {"さくら 山田", "عبد الله"};
    MenuFixture *fixture = menu_fixture_create();
    choose(fixture, "Profile");
    focus_on(fixture, "Name");
    for (int i = 0; i < COUNT_OF(NAMES); i++) {
        SDL_Event typed = {.type = SDL_TEXTINPUT};
        SDL_strlcpy(typed.text.text, NAMES[i], sizeof typed.text.text);
        SDL_PushEvent(
            &(SDL_Event){.key = {SDL_KEYDOWN, .keysym = {.sym = SDLK_u, .mod = KMOD_LCTRL}}});
        SDL_PushEvent(&typed);
        run_frame(fixture);
        assert_string_equal(fixture->context.preferences.name, NAMES[i]);
    }
    menu_fixture_destroy(fixture);
}

TEST(a_language_with_no_font_gives_english_and_the_name_of_a_package) {
    static const Language UNWRITTEN = {"xx", "\U000E1234"};
    MenuFixture *fixture = menu_fixture_create();
    Context *context = &fixture->context;
    context->options.language = language_find("ja");
    context_commit_preferences(context);
    assert_string_equal(context->canvas.language->code, "ja");
    assert_string_equal(context->toast.message.text, "");
    context->options.language = &UNWRITTEN;
    context_commit_preferences(context);
    assert_string_equal(context->canvas.language->code, "en");
    assert_non_null(strstr(context->toast.message.text, "install fonts-droid-fallback"));
    menu_fixture_destroy(fixture);
}

RUN_TESTS(TEST_AT_HOME(a_page_runs_from_the_right_for_eyes_keys_and_fingers),
          TEST_AT_HOME(the_editors_bars_change_sides_and_its_sheet_does_not),
          TEST_AT_HOME(a_map_the_logo_and_a_qr_code_are_not_mirrored),
          TEST_AT_HOME(the_keys_on_the_screen_keep_their_order),
          TEST_AT_HOME(a_quest_its_arrows_and_its_steering_are_not_mirrored),
          TEST_AT_HOME(a_replays_timeline_runs_from_the_left),
          TEST_AT_HOME(japanese_and_arabic_names_are_taken_from_an_input_method),
          TEST_AT_HOME(a_language_with_no_font_gives_english_and_the_name_of_a_package))
