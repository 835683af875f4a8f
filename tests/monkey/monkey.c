#include "monkey.h"

#include "chance.h"
#include "platform/shell.h"
#include "simulated_system.h"
#include <string.h>
#include <unistd.h>

// The server and the friends get a turn this often, however slow the game's frames are.
#define SERVER_TURN_TIME (25 * MILLISECOND)

const char *const HAND_NAMES[HAND_COUNT] = {"keyboard", "mouse", "touch", "gamepad"};

Menu *monkey_menu(Monkey *monkey) {
    return screen_stack_menu(&monkey->app.screens);
}

PlayScreen *monkey_play(const Monkey *monkey) {
    const Screen *game = monkey->app.screens.game;
    return game ? game->play : NULL;
}

Session *monkey_session(const Monkey *monkey) {
    const PlayScreen *play = monkey_play(monkey);
    return play ? play->connection->session : NULL;
}

const char *monkey_page(Monkey *monkey) {
    const Menu *menu = monkey_menu(monkey);
    return menu ? menu->stack[menu->depth - 1].page->title : "";
}

void monkey_say(const Monkey *monkey, const char *format, ...) {
    if (monkey->is_verbose) {
        va_list arguments;
        va_start(arguments, format);
        vprintf(format, arguments);
        va_end(arguments);
        printf("\n");
    }
}

static Text state_name(PlayState state) {
    static const char *const NAMES[] = {[PLAY_LOADING] = "loading",          [PLAY_LOBBY] = "lobby",
                                        [PLAY_STARTING] = "starting",        [PLAY_ROUND] = "round",
                                        [PLAY_RESULTS] = "results",          [PLAY_QUEST] = "quest",
                                        [PLAY_QUEST_SOLVED] = "quest solved"};
    if ((int)state >= COUNT_OF(NAMES) || !NAMES[state]) {
        return text_of("number %d", (int)state);
    }
    return text_of("%s", NAMES[state]);
}

static Text place_of(Monkey *monkey) {
    vec2s size = window_size(&monkey->app.context.window);
    Text game = text_of("%s", monkey->app.screens.game ? "a replay" : "no game");
    if (monkey_play(monkey)) {
        game = state_name(monkey_play(monkey)->state);
    }
    return text_of("page \"%s\", %s, window %.0fx%.0f", monkey_page(monkey), game.text,
                   (double)size.x, (double)size.y);
}

static void report_fault(Monkey *monkey, const char *fault) {
    printf("FAULT: %s (%s)\n", fault, place_of(monkey).text);
    if (monkey->screenshot && access(monkey->screenshot, F_OK) != 0 &&
        shell_save_png(monkey->app.context.window.window, monkey->screenshot, &(Error){0})) {
        printf("Its picture is %s\n", monkey->screenshot);
    }
}

void monkey_fail(Monkey *monkey, const char *fault) {
    report_fault(monkey, fault);
    _Exit(EXIT_FAILURE);
}

static void note_play(Reached *reached, const PlayScreen *play) {
    const PlayRequest *request = &play->connection->request;
    const Session *session = play->connection->session;
    reached_note(reached, "state", state_name(play->state).text);
    if (!play->screen.started) {
        return;
    }
    if (!play_request_is_local(request)) {
        reached_note(reached, "game", "online");
    } else {
        reached_note(reached, "game", request->open_to_lan ? "hosted" : "local");
    }
    reached_note(reached, "mode", MODE_NAMES[play->rules.mode]);
    const struct {
        bool holds;
        const char *name;
    } facts[] = {{request->teaches, "in the lessons"},
                 {play->chat.typing, "chatting"},
                 {session->seat == SNAKE_NONE, "watching"},
                 {session->paused, "paused"},
                 {session->rejoin_deadline != 0, "reconnecting"},
                 {session->room && session->room->people_count > 1, "in company"},
                 {session->room && session->room->state == LOBBY_FINISHED, "at a match's end"},
                 {play->context->preferences.mouse_steers, "steering by mouse"}};
    for (int i = 0; i < COUNT_OF(facts); i++) {
        if (facts[i].holds) {
            reached_note(reached, "player", facts[i].name);
        }
    }
}

static void check_in_step(Monkey *monkey, const json_t *report) {
    if (json_integer_value(json_object_get(report, "desyncs")) > 0) {
        monkey_fail(monkey, "the game's match no longer follows the server's");
    }
}

static void check_game(Monkey *monkey, const Screen *game) {
    json_t *report = json_object();
    game->report(game, report);
    check_in_step(monkey, report);
    const json_t *guests = json_object_get(report, "guests");
    for (size_t i = 0; i < json_array_size(guests); i++) {
        check_in_step(monkey, json_array_get(guests, i));
        reached_note(monkey->reached, "game", "split screen");
    }
    if (json_object_get(report, "view")) {
        reached_note(monkey->reached, "view", json_string_value(json_object_get(report, "view")));
        reached_note(monkey->reached, "lens", json_string_value(json_object_get(report, "lens")));
    }
    json_decref(report);
    if (game->play) {
        note_play(monkey->reached, game->play);
    } else {
        reached_note(monkey->reached, "game", "replay");
    }
}

static void check_frame(Monkey *monkey) {
    App *app = &monkey->app;
    GLenum gl_error = glGetError();
    if (gl_error != GL_NO_ERROR) {
        monkey_fail(monkey, text_of("OpenGL reports error 0x%x", gl_error).text);
    }
    if (app->context.fault.text[0]) {
        monkey_fail(monkey, app->context.fault.text);
    }
    if (monkey->layout.fault.text[0] &&
        strcmp(monkey->misfit_place.text, place_of(monkey).text) != 0) {
        report_fault(monkey, monkey->layout.fault.text);
        monkey->misfit_place = place_of(monkey);
    }
    monkey->layout.fault = (Text){0};
    monkey->reached->frame++;
    reached_note(monkey->reached, "hand", HAND_NAMES[monkey->hand]);
    if (monkey_menu(monkey)) {
        reached_note(monkey->reached, "page", monkey_page(monkey));
    }
    if (app->screens.game) {
        check_game(monkey, app->screens.game);
    }
}

static void run_frame_of(Monkey *monkey, Nanos time) {
    App *app = &monkey->app;
    if (app->quit) {
        return;
    }
    for (Nanos left = time; left > 0; left -= SERVER_TURN_TIME) {
        simulated_system_advance(left < SERVER_TURN_TIME ? left : SERVER_TURN_TIME);
        internet_update(monkey->internet, clock_now());
        friends_update(&monkey->friends, clock_now());
    }
    app->context.canvas.observe = layout_check_observe;
    app->context.canvas.observer = &monkey->layout;
    // Shaders are compiled for a while in each frame, and so that has to take time.
    simulated_system_set_reading_time(app->context.is_warming_up ? 5 * MILLISECOND : 0);
    const Menu *menu = monkey_menu(monkey);
    int pictures = monkey->layout.pictures;
    app_step(app);
    // A menu that was not drawn in this frame may have the widgets of another size of window.
    if (menu && menu == monkey_menu(monkey) && monkey->layout.pictures > pictures) {
        layout_check_form(&monkey->layout, &menu->form);
    }
    const PlayScreen *play = monkey_play(monkey);
    // Each pane of a split screen has a canvas of its own.
    if (!menu && !monkey_menu(monkey) && monkey->layout.pictures > pictures && play &&
        play->match_view.scene && !play->connection->request.hello.guests) {
        layout_check_hud(&monkey->layout, &play->match_view.hud.layout);
        layout_check_touch(&monkey->layout, &app->context.controls.touch,
                           window_size(&app->context.window));
    }
    check_frame(monkey);
}

void monkey_run_frame(Monkey *monkey) {
    run_frame_of(monkey, monkey->frame_time);
}

// A long wait has few frames, since it is they that cost real time.
void monkey_wait(Monkey *monkey, Nanos time) {
    Nanos frame_time = time > SECOND ? 200 * MILLISECOND : 60 * MILLISECOND;
    for (Nanos waited = 0; waited < time; waited += frame_time) {
        run_frame_of(monkey, frame_time);
    }
}

void monkey_bring_friend(Monkey *monkey) {
    const Session *session = monkey_session(monkey);
    if (!session || play_is_offline(monkey_play(monkey))) {
        return;
    }
    const Hello *there = &session->options.hello;
    Hello hello = {
        .mode = there->mode, .arena = there->arena, .spectator = one_in(&monkey->random, 6)};
    memcpy(hello.code, there->code, CODE_CAPACITY);
    memcpy(hello.password, there->password, PASSWORD_CAPACITY);
    Internet *internet = monkey->internet;
    bool is_hosted = play_request_is_local(&monkey_play(monkey)->connection->request);
    friends_send_one(&monkey->friends, &monkey->random,
                     is_hosted ? &internet->hosted : &internet->network, hello);
}
