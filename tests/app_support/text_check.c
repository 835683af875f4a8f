#include "app_support/text_check.h"

#include "play/play_state.h"
#include "player_data/identity.h"

#include <SDL_image.h>
#include <fnmatch.h>

const Language PSEUDO_LANGUAGE = {"pseudo", "Ṕšéúðó"};

static const Display DISPLAYS[] = {{{360, 640}, .is_touched = true, .zoom = 1},
                                   {{640, 340}, .is_touched = true, .zoom = 1},
                                   {{1280, 720}, .zoom = 2}};

static const char BOT_NAMES[] = "Adder Boa Cobra Dugite Elapid Garter Habu Indigo";
// These are the same in every language: what is printed on keys, and what the tests' players wrote.
static const char PLAIN_WORDS[] = "Enter Esc Escape Tab Shift Ctrl Space Left Right Back"
                                  " Ada Bea Cy words mine draft set Pond Fish";

void use_display(MenuFixture *fixture, Display display) {
    fixture->size = display.size;
    fixture->context.canvas.least_scale = display.is_touched ? 1 : 0;
    fixture->context.canvas.zoom = display.zoom;
}

void use_language(MenuFixture *fixture, const Language *language) {
    fixture->context.options.language = fixture->context.canvas.language = language;
    language_use(language->code);
}

static bool is_listed(const char *words, const char *word) {
    return strstr(text_of(" %s ", words).text, text_of(" %s ", word).text) != NULL;
}

// Codes, addresses and the names of files are not words. A path may wrap just before its file's
// name, since the temporary folder's name has another width in each run.
static bool has_english(const TextCheck *check, const char *text) {
    static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    for (const char *at = text; *at; at += strspn(at, " ")) {
        Text piece = text_of("%.*s", (int)strcspn(at, " "), at);
        at += strlen(piece.text);
        if (strpbrk(piece.text, "0123456789/_#") || fnmatch("*?.[a-z]*", piece.text, 0) == 0) {
            continue;
        }
        for (const char *start = strpbrk(piece.text, LETTERS); start;
             start = strpbrk(start, LETTERS)) {
            Text word = text_of("%.*s", (int)strspn(start, LETTERS), start);
            start += strlen(word.text);
            if (strlen(word.text) > 1 && strpbrk(word.text, "ghijklmnopqrstuvwxyz") &&
                !is_listed(PLAIN_WORDS, word.text) && !is_listed(BOT_NAMES, word.text) &&
                !is_listed(check->given_name, word.text)) {
                return true;
            }
        }
    }
    return false;
}

static void note_fault(TextCheck *check, const char *text, const char *what) {
    bytes_print(&check->faults, "\"%s\" %s\n", text, what);
}

void text_check_observe(void *observer, const Mark *mark) {
    TextCheck *check = observer;
    // Rivals start at random places, and their names follow them. The monkey checks those.
    if (mark->kind == MARK_TEXT && is_listed(BOT_NAMES, mark->text)) {
        return;
    }
    layout_check_observe(&check->layout, mark);
    if (mark->kind != MARK_TEXT && mark->kind != MARK_SIGN) {
        return;
    }
    if (mark->is_cut) {
        note_fault(check, mark->text, "is cut short");
    }
    // A link, a key or a long number has to break somewhere.
    if (mark->breaks_word && !strpbrk(mark->text, "0123456789/")) {
        note_fault(check, mark->text, "ends inside a word");
    }
    if (mark->lacks_glyph) {
        note_fault(check, mark->text, "has a letter that no font has");
    }
    if (check->wants_marks && has_english(check, mark->text)) {
        note_fault(check, mark->text, "was never marked");
    }
}

static const char *picture_folder(void) {
    return getenv("SNAKEFOLD_PICTURES");
}

MenuFixture *walk_begin(void) {
    // Mesa then takes each call, and draws nothing.
    setenv("GALLIUM_NOOP", picture_folder() ? "false" : "true", true);
    language_start();
    MenuFixture *fixture = menu_fixture_create();
    // Without its shaders the world is left out, which saves compiling them.
    fixture->context.gpu.skips_missing = !picture_folder();
    SDL_strlcpy(fixture->context.preferences.name, "Ada", NAME_CAPACITY);
    const char *code = getenv("SNAKEFOLD_PICTURES_LANGUAGE");
    const Language *wanted = picture_folder() && code ? language_find(code) : NULL;
    use_language(fixture, wanted ? wanted : &PSEUDO_LANGUAGE);
    return fixture;
}

// Only a game needs its world to be drawn, since that brings its HUD.
static void draw_screen(MenuFixture *fixture, Display display, const Target *target) {
    Context *context = &fixture->context;
    use_display(fixture, display);
    context->controls.on_pad = false;
    context->controls.touch.is_in_use = display.is_touched;
    context->controls.touch.button_count = 0;
    if (fixture->screens.game || picture_folder()) {
        screen_stack_draw(&fixture->screens, target, clock_now(), 0);
    } else {
        canvas_begin(&context->canvas, target->width, target->height);
    }
    screen_stack_run_menu(&fixture->screens);
}

static void save_picture(MenuFixture *fixture, const char *name) {
    SDL_Point size = DISPLAYS[0].size;
    Target target = target_flat(&fixture->context.gpu, UNIT_IMAGE, size.x, size.y);
    // The first picture finds the card's height.
    draw_screen(fixture, DISPLAYS[0], &target);
    draw_screen(fixture, DISPLAYS[0], &target);
    uint8_t *pixels = target_read(&target);
    SDL_Surface *picture =
        SDL_CreateRGBSurfaceWithFormat(0, size.x, size.y, 32, SDL_PIXELFORMAT_XBGR8888);
    for (int y = 0; y < size.y; y++) {
        memcpy((uint8_t *)picture->pixels + (ptrdiff_t)y * picture->pitch,
               pixels + (ptrdiff_t)(size.y - 1 - y) * size.x * 4, (size_t)size.x * 4);
    }
    Path path = path_of("%s/%s.png", picture_folder(), name);
    for (int number = 2; file_size(path.text) >= 0; number++) {
        path = path_of("%s/%s %d.png", picture_folder(), name, number);
    }
    assert_int_equal(IMG_SavePNG(picture, path.text), 0);
    SDL_FreeSurface(picture);
    free(pixels);
    target_free(&target);
}

static void check_on_display(MenuFixture *fixture, const char *name, Display display) {
    Canvas *canvas = &fixture->context.canvas;
    TextCheck *check = alloc_zeroed(1, sizeof *check);
    identity_name(&fixture->context.keys, &(Preferences){0}, check->given_name);
    check->wants_marks = canvas->language == &PSEUDO_LANGUAGE;
    canvas->observe = text_check_observe;
    canvas->observer = check;
    draw_screen(fixture, display, &(Target){.width = display.size.x, .height = display.size.y});
    canvas->observe = NULL;
    assert_true(check->layout.pictures > 0);
    const Menu *menu = screen_stack_menu(&fixture->screens);
    if (menu) {
        layout_check_form(&check->layout, &menu->form);
    } else if (fixture->screens.game->play) {
        layout_check_hud(&check->layout, &fixture->screens.game->play->match_view.hud.layout);
    }
    if (check->layout.fault.text[0]) {
        bytes_print(&check->faults, "%s\n", check->layout.fault.text);
    }
    if (check->faults.size > 0) {
        fixture->faulty_screens++;
        fprintf(stderr, "%s, in %s, at %dx%d:\n%.*s", name, canvas->language->code, display.size.x,
                display.size.y, (int)check->faults.size, (const char *)check->faults.data);
    }
    bytes_free(&check->faults);
    free(check);
}

void walk_check_screen(MenuFixture *fixture, const char *name) {
    Context *context = &fixture->context;
    const Language *walked_in = context->canvas.language;
    Controls controls = context->controls;
    if (picture_folder()) {
        save_picture(fixture, name);
    }
    for (int display = 0; display < COUNT_OF(DISPLAYS) && !picture_folder(); display++) {
        for (int i = 0; i <= LANGUAGE_COUNT; i++) {
            use_language(fixture, i < LANGUAGE_COUNT ? &LANGUAGES[i] : &PSEUDO_LANGUAGE);
            check_on_display(fixture, name, DISPLAYS[display]);
        }
    }
    context->controls = controls;
    use_language(fixture, walked_in);
    use_display(fixture, (Display){{1280, 720}, .zoom = 1});
}

void walk_end(MenuFixture *fixture) {
    int faulty_screens = fixture->faulty_screens;
    menu_fixture_destroy(fixture);
    assert_int_equal(faulty_screens, 0);
}
