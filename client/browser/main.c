// The game as the page calls it. The page holds the Game between calls.
#include "app/app.h"
#include "base/alloc.h"
#include "browser/imports.h"
#include "menu/pages.h"
#include "system/log.h"

#include <emscripten.h>

// Frames come on the display's beat, and one that is almost due must not wait for the next.
#define FRAME_SLACK (3 * MILLISECOND)

typedef struct {
    App app;
    Nanos next_step;
    bool was_typing;
} Game;

Game *game_start(char *flags);
bool game_step(Game *game, bool can_draw);
bool game_answer_gesture(Game *game, bool can_draw);
bool game_reset_graphics(Game *game);
void game_set_text(const char *text);
void game_note_fullscreen(Game *game, bool full);
void game_note_file(void);
void game_export(Game *game);
void game_end_local_play(Game *game);

// The flags are those of the desktop's command line, one on each line. Returns NULL on failure.
EMSCRIPTEN_KEEPALIVE Game *game_start(char *flags) {
    char *words[32] = {"snakefold"};
    int count = 1;
    while (count + 1 < COUNT_OF(words) && flags && *flags) {
        words[count++] = strsep(&flags, "\n");
    }
    Arguments given = arguments_read(count, words);
    Game *game = alloc_zeroed(1, sizeof *game);
    App *app = &game->app;
    Context *context = &app->context;
    app->given = given;
    context->options = given.options;
    Error error;
    bool good = keys_start(&error) && context_load_player(context, &error);
    context->preferences.fullscreen = false;
    screen_stack_init(&app->screens, context);
    if (good && given.plays) {
        screen_stack_show_game(&app->screens, &play_screen_create(context, &given.request)->screen);
    }
    if (!good || !app_open(app, &error)) {
        log_line("snakefold: %s", error.text);
        return NULL;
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

static const char *fragment_of(const Screen *screen) {
    const PlayScreen *play = screen ? screen->play : NULL;
    if (!play || play_request_is_local(&play->connection->request)) {
        return "";
    }
    const char *code = screen->started ? session_arena_code(play->connection->session)
                                       : play->connection->request.hello.code;
    return code[0] ? code : "play";
}

// Returns whether the game can go on.
static bool step(Game *game, bool can_draw) {
    App *app = &game->app;
    app->cannot_draw = !can_draw;
    app->context.canvas.edited = NULL;
    game->next_step = app_step(app);
    if (app->context.canvas.edited || !app->text_input.in_field) {
        mirror_field(game);
    }
    page_set_fragment(fragment_of(app->screens.game));
    page_note_menu(screen_stack_menu(&app->screens) != NULL);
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

EMSCRIPTEN_KEEPALIVE bool game_reset_graphics(Game *game) {
    Error error;
    warm_up_free(&game->app.warm_up);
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
