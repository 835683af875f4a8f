// The game as the page calls it. The page holds the Game between calls.
#include "app/app.h"
#include "base/alloc.h"
#include "browser/imports.h"
#include "browser/reader.h"
#include "browser/screen_report.h"
#include "editor/editor_pages.h"
#include "menu/pages.h"
#include "player_data/daily_wins.h"
#include "rooms/placement.h"
#include "system/json_line.h"
#include "system/log.h"
#include "system/translate.h"

#include <emscripten.h>

// Frames come on the display's beat, and one that is almost due must not wait for the next.
#define FRAME_SLACK (3 * MILLISECOND)

typedef struct {
    App app;
    Nanos next_step;
    bool was_typing;
    PageReader reader;
    // These are used only with --verbose. The first two have the text of the picture that is being
    // drawn, and of the last one.
    Bytes drawn;
    Bytes shown;
    TextInSight in_sight;
    Bytes report;
} Game;

Game *game_start(char *flags, const char *place, const char *wished_languages,
                 const char *language);
bool game_note_language(Game *game, bool has_come, bool can_draw);
bool game_step(Game *game, bool can_draw);
bool game_answer_gesture(Game *game, bool can_draw);
bool game_go_back(Game *game, int depth, bool can_draw);
bool game_focus(Game *game, int number, bool can_draw);
bool game_use(Game *game, int number, int steps, bool can_draw);
void game_press_board_key(Game *game);
const char *game_describe(Game *game);
bool game_reset_graphics(Game *game);
void game_set_text(const char *text);
void game_note_fullscreen(Game *game, bool full);
void game_note_file(void);
void game_take_file(Game *game, const char *path);
bool game_show_files(Game *game, bool can_draw);
void game_export(Game *game);
void game_end_local_play(Game *game);

// A link has named a room, on a page that has no server of its own.
static void open_room_without_server(ScreenStack *screens, const char *room) {
    Menu *menu = &screens->main_menu;
    Context *context = menu->context;
    if (strcasecmp(room, "play") == 0) {
        PlayRequest request = bots_request(menu);
        screen_stack_show_game(screens, &play_screen_create(context, &request)->screen);
    } else if (placement_is_code(room)) {
        text_copy_printable(context->typed_server.text, sizeof(PastedText), room);
        menu_open(menu, &SERVER_ADDRESS_PAGE);
    }
}

// The flags are those of the desktop's command line, one on each line. `place` is what follows the
// #, if no flag can stand for it. The wished languages are the browser's, with colons between them,
// and `language` is the one that the page has fetched. Returns NULL on failure.
EMSCRIPTEN_KEEPALIVE Game *game_start(char *flags, const char *place, const char *wished_languages,
                                      const char *language) {
    setenv("LANGUAGE", wished_languages, true);
    const Language *system_language = language_start();
    char code[LANGUAGE_CODE_CAPACITY];
    SDL_strlcpy(code, language_find(language)->code, sizeof code);
    shell_ask_for_language(code, sizeof code, "");
    language_use(code);
    char *words[32] = {"snakefold"};
    int count = 1;
    while (count + 1 < COUNT_OF(words) && flags && *flags) {
        words[count++] = strsep(&flags, "\n");
    }
    Arguments given = arguments_read(count, words);
    given.options.system_language = system_language;
    // With no file's name, the editor opens the map that was last edited.
    if (strcmp(place, "edit") == 0) {
        given.edit = "";
        given.plays = false;
    }
    Game *game = alloc_zeroed(1, sizeof *game);
    App *app = &game->app;
    Context *context = &app->context;
    app->given = given;
    context->options = given.options;
    Error error;
    bool good = keys_start(&error) && context_load_player(context, &error);
    context->preferences.fullscreen = false;
    screen_stack_init(&app->screens, context);
    game->reader.outliner.screens = &app->screens;
    if (good && given.plays && !given.link_fault.text[0]) {
        screen_stack_show_game(&app->screens, &play_screen_create(context, &given.request)->screen);
    }
    if (!good || !app_open(app, &error)) {
        log_line("snakefold: %s", error.text);
        return NULL;
    }
    if (given.edit && !app_show_editor(app, &error)) {
        toast_show(&context->toast, _("The map cannot be edited: %s"), error.text);
    }
    if (!given.plays) {
        open_room_without_server(&app->screens, place);
    }
    if (given.link_fault.text[0]) {
        menu_open_with(&app->screens.main_menu, &BAD_LINK_PAGE, &given.link_fault, sizeof(Error));
    }
    context->controls.touch.is_in_use = page_is_for_touch();
    return game;
}

static void mirror_field(Game *game) {
    const Context *context = &game->app.context;
    const Menu *menu = screen_stack_menu(&game->app.screens);
    bool on_touch = context->controls.touch.is_in_use;
    bool typing = game->app.text_input.in_field && context->canvas.edited;
    // Until the form has caught up, the page's text is the newer.
    if (!menu || menu->form.event_count == 0) {
        // On a touch screen the keyboard comes up only when the player has just asked for it.
        bool just_opened = menu ? menu->form.field_was_pressed : !game->was_typing;
        page_mirror_field(typing ? context->canvas.edited : NULL, context->canvas.edited_is_secret,
                          on_touch, !on_touch || just_opened);
        game->was_typing = typing;
    }
}

// A link has only a room's code, so the player's role and a public room's kind go as flags.
static Text flags_of(const Hello *hello) {
    Text flags = text_of("%s", hello->spectator ? "--spectate\n" : "");
    if (hello->quest[0]) {
        text_append(&flags, "--quest\n%s", hello->quest);
    } else if (hello->room[0] && !hello->code[0]) {
        text_append(&flags, "--room\n%s", hello->room);
    } else if (hello->mode) {
        text_append(&flags, "--mode\n%s", MODE_NAMES[hello->mode - 1]);
    }
    return flags;
}

static void set_place(const ScreenStack *screens) {
    const PlayScreen *play = screens->game ? screens->game->play : NULL;
    PlayRequest back = play ? connection_way_back(play->connection) : (PlayRequest){0};
    int depth = screen_stack_depth(screens);
    if (editor_in(&screens->main_menu)) {
        page_set_place(depth, "edit", "");
    } else if (back.daily.is_chosen) {
        page_set_place(depth, daily_fragment(back.daily.day, back.daily.is_on_its_day).text, "");
    } else if (back.linked.link.text[0]) {
        page_set_place(depth, back.linked.link.text + strlen("#"), "");
    } else if (play_request_is_local(&back) || back.hello.opens_private_arena) {
        page_set_place(depth, "", "");
    } else if (shell_is_static_page()) {
        // The page's own address would not lead anyone else to this server.
        Text flags =
            text_of("--connect\n%.*s#%s\n%s", (int)strcspn(back.server.text, "#"), back.server.text,
                    back.hello.code[0] ? back.hello.code : "play", flags_of(&back.hello).text);
        page_set_place(depth, "", flags.text);
    } else {
        page_set_place(depth, back.hello.code[0] ? back.hello.code : "play",
                       flags_of(&back.hello).text);
    }
}

static bool is_idle(ScreenStack *screens) {
    const Screen *game = screens->game;
    bool is_over = !game || (game->play && game->play->connection->ending.text[0]);
    return is_over && !editor_in(&screens->main_menu);
}

static Nanos step_and_keep_text(Game *game) {
    game->drawn.size = 0;
    game->app.context.canvas.transcript = &game->drawn;
    game->app.context.canvas.observe = text_in_sight_observe;
    game->app.context.canvas.observer = &game->in_sight;
    Nanos next = app_step(&game->app);
    if (game->drawn.size > 0) {
        game->shown.size = 0;
        bytes_append(&game->shown, game->drawn.data, game->drawn.size);
    }
    return next;
}

// Returns whether the game can go on.
static bool step(Game *game, bool can_draw) {
    App *app = &game->app;
    app->cannot_draw = !can_draw;
    app->context.canvas.edited = NULL;
    app->context.canvas.listen = outliner_listen;
    app->context.canvas.listener = &game->reader.outliner;
    game->next_step = app->context.options.verbose ? step_and_keep_text(game) : app_step(app);
    if (app->context.canvas.edited || !app->text_input.in_field) {
        mirror_field(game);
    }
    reader_update(&game->reader);
    set_place(&app->screens);
    page_note_menu(screen_stack_menu(&app->screens) != NULL);
    if (is_idle(&app->screens)) {
        page_note_idle(screen_stack_depth(&app->screens) == 0);
    }
    if (app->quit) {
        log_line("snakefold: %s", app->context.fault.text);
    }
    return !app->quit;
}

EMSCRIPTEN_KEEPALIVE bool game_step(Game *game, bool can_draw) {
    return clock_now() + FRAME_SLACK < game->next_step || step(game, can_draw);
}

// Acts at once on all that has been pressed in a menu, which otherwise takes one press a picture.
// During play only a touch needs that, to bring up the keyboard for chat.
EMSCRIPTEN_KEEPALIVE bool game_answer_gesture(Game *game, bool can_draw) {
    const Menu *menu = screen_stack_menu(&game->app.screens);
    if (!menu && !game->app.context.controls.touch.is_in_use) {
        return true;
    }
    for (int i = 0; i < MOST_FORM_EVENTS; i++) {
        if (!step(game, can_draw)) {
            return false;
        }
        menu = screen_stack_menu(&game->app.screens);
        if (!menu || menu->form.event_count == 0) {
            break;
        }
    }
    return true;
}

// The browser's Back does what Escape does. The player has gone to the entry at `depth`, which is
// no step back if they pressed Forward.
EMSCRIPTEN_KEEPALIVE bool game_go_back(Game *game, int depth, bool can_draw) {
    if (depth < screen_stack_depth(&game->app.screens)) {
        SDL_Event escape = {.key = {.type = SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_ESCAPE}};
        screen_stack_handle_event(&game->app.screens, &escape);
    }
    return game_answer_gesture(game, can_draw);
}

EMSCRIPTEN_KEEPALIVE bool game_note_language(Game *game, bool has_come, bool can_draw) {
    Context *context = &game->app.context;
    context_apply_language(context);
    if (!has_come) {
        // There is no catalogue to translate this from.
        toast_show(&context->toast,
                   "%s could not be fetched, so the game is in English. Reload to try again.",
                   context_language(context)->name);
    }
    game->app.last_activity = clock_now();
    return step(game, can_draw);
}

// A screen reader calls these three. The numbers are those of the outline.
EMSCRIPTEN_KEEPALIVE bool game_focus(Game *game, int number, bool can_draw) {
    outline_focus(&game->app.screens, number);
    game->app.last_activity = clock_now();
    return step(game, can_draw);
}

EMSCRIPTEN_KEEPALIVE bool game_use(Game *game, int number, int steps, bool can_draw) {
    if (number == READ_BOARD_BUTTON) {
        announcer_read_board(&game->reader.announcer, &game->app.screens);
    } else {
        outline_use(&game->app.screens, number, steps);
    }
    game->app.last_activity = clock_now();
    return game_answer_gesture(game, can_draw);
}

EMSCRIPTEN_KEEPALIVE void game_press_board_key(Game *game) {
    if (board_key_is_free(&game->app.context.controls)) {
        announcer_read_board(&game->reader.announcer, &game->app.screens);
    }
}

// The text lasts until the next call.
EMSCRIPTEN_KEEPALIVE const char *game_describe(Game *game) {
    json_t *report = screen_report(&game->app.screens, &game->shown, &game->in_sight);
    game->report.size = 0;
    json_append(&game->report, report);
    bytes_put_fixed(&game->report, 0, 1);
    json_decref(report);
    return (const char *)game->report.data;
}

EMSCRIPTEN_KEEPALIVE bool game_reset_graphics(Game *game) {
    Error error;
    warm_up_restart(&game->app.warm_up);
    bool good = context_reset_graphics(&game->app.context, &error);
    game->app.last_activity = clock_now();
    context_trace(&game->app.context, "graphics", "restored");
    if (!good) {
        log_line("snakefold: %s", error.text);
    }
    return good;
}

static void add_event(SDL_Event event) {
    SDL_PeepEvents(&event, 1, SDL_ADDEVENT, 0, 0);
}

// Clears the field that has the focus, and types this.
EMSCRIPTEN_KEEPALIVE void game_set_text(const char *text) {
    add_event(
        (SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.sym = SDLK_u, .mod = KMOD_CTRL}}});
    while (*text) {
        SDL_Event event = {.type = SDL_TEXTINPUT};
        size_t size = SDL_utf8strlcpy(event.text.text, text, sizeof event.text.text);
        add_event(event);
        if (size == 0) {
            break;
        }
        text += size;
    }
}

EMSCRIPTEN_KEEPALIVE void game_note_fullscreen(Game *game, bool full) {
    game->app.context.preferences.fullscreen = full;
}

EMSCRIPTEN_KEEPALIVE void game_note_file(void) {
    add_event((SDL_Event){.type = SDL_USEREVENT});
}

EMSCRIPTEN_KEEPALIVE void game_take_file(Game *game, const char *path) {
    screen_stack_take_file(&game->app.screens, path);
}

EMSCRIPTEN_KEEPALIVE bool game_show_files(Game *game, bool can_draw) {
    screen_stack_show_files(&game->app.screens);
    game->app.last_activity = clock_now();
    return step(game, can_draw);
}

// A local round is saved as far as it got, as when a window is closed. A seat on a server is not
// given up, since a reload comes back to it. The game cannot go on after this.
EMSCRIPTEN_KEEPALIVE void game_end_local_play(Game *game) {
    const Screen *screen = game->app.screens.game;
    if (screen && screen->play && play_request_is_local(&screen->play->connection->request)) {
        screen_stack_free(&game->app.screens);
    }
    context_flush_storage(&game->app.context);
}

EMSCRIPTEN_KEEPALIVE void game_export(Game *game) {
    download_identity(&game->app.context);
}
