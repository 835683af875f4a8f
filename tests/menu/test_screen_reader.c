// What a screen reader is given of the menus and the lobby, and what it can do there.
#include "app/announcer.h"
#include "app/outline.h"
#include "app_support/menu_fixture.h"
#include "app_support/remote_server.h"
#include "menu/pages.h"
#include "play/play_screen.h"
#include "play/play_state.h"
#include "player_data/identity.h"
#include "session/typed_line.h"

typedef struct {
    MenuFixture *fixture;
    Outliner outliner;
    Announcer announcer;
    json_t *outline;
} Listener;

static Listener *start(void) {
    Listener *listener = alloc_zeroed(1, sizeof *listener);
    listener->fixture = menu_fixture_create();
    listener->outliner.screens = &listener->fixture->screens;
    return listener;
}

static void finish(Listener *listener) {
    json_decref(listener->outline);
    outliner_free(&listener->outliner);
    announcer_free(&listener->announcer);
    menu_fixture_destroy(listener->fixture);
    free(listener);
}

static void look(Listener *listener) {
    Canvas *canvas = &listener->fixture->context.canvas;
    run_frame(listener->fixture);
    canvas->listen = outliner_listen;
    canvas->listener = &listener->outliner;
    run_frame(listener->fixture);
    canvas->listen = NULL;
    json_decref(listener->outline);
    listener->outline = outliner_finish(&listener->outliner, &listener->announcer.board);
}

static const char *word_of(const json_t *item, const char *key) {
    return json_string_value(json_object_get(item, key));
}

static const json_t *find(Listener *listener, const char *kind, const char *name) {
    look(listener);
    const json_t *items = json_object_get(listener->outline, "items");
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        if (strcmp(word_of(item, "kind"), kind) == 0 && strcmp(word_of(item, "name"), name) == 0) {
            return item;
        }
    }
    fail_msg("there is no %s \"%s\" in %s", kind, name, json_dumps(listener->outline, 0));
    return NULL;
}

static void use(Listener *listener, const char *kind, const char *name, int step) {
    const json_t *number = json_object_get(find(listener, kind, name), "number");
    outline_use(&listener->fixture->screens, (int)json_integer_value(number), step);
    run_frame(listener->fixture);
}

static const char *first_detail(const json_t *item) {
    return json_string_value(json_array_get(json_object_get(item, "details"), 0));
}

TEST(widgets_have_their_kinds_and_states_and_can_be_used_when_out_of_sight) {
    Listener *listener = start();
    MenuFixture *fixture = listener->fixture;
    fixture->size = (SDL_Point){640, 360};
    find(listener, "heading", "Snakefold");
    use(listener, "button", "Settings", 0);
    assert_true(
        json_is_false(json_object_get(find(listener, "switch", "Reduced motion"), "is_on")));
    use(listener, "switch", "Reduced motion", 0);
    assert_true(fixture->context.preferences.reduced_motion);
    assert_true(json_is_true(json_object_get(find(listener, "switch", "Reduced motion"), "is_on")));
    Text before = text_of("%s", word_of(find(listener, "stepper", "Music volume"), "value"));
    use(listener, "stepper", "Music volume", -1);
    assert_string_not_equal(word_of(find(listener, "stepper", "Music volume"), "value"),
                            before.text);
    use(listener, "stepper", "Music volume", 1);
    assert_string_equal(word_of(find(listener, "stepper", "Music volume"), "value"), before.text);

    use(listener, "button", "Back", 0);
    use(listener, "button", "Quests", 0);
    wait_until_shown(fixture, "First Steps");
    assert_string_equal(first_detail(find(listener, "button", "First Steps")), "Not solved");
    finish(listener);
}

static int times_told(Listener *listener, const char *line) {
    announcer_update(&listener->announcer, &listener->fixture->screens);
    const Bytes *news = &listener->announcer.news;
    int count = 0;
    for (size_t i = 0; i + strlen(line) <= news->size; i++) {
        if (memcmp(news->data + i, line, strlen(line)) == 0) {
            count++;
        }
    }
    return count;
}

TEST(a_lobby_tells_of_a_friend_their_chat_a_toast_and_the_countdown_once_each) {
    Listener *listener = start();
    MenuFixture *fixture = listener->fixture;
    Context *context = &fixture->context;
    SDL_strlcpy(context->options.name, "Ada", NAME_CAPACITY);
    RemoteServer remote = {0};
    ServerSettings settings = server_settings_defaults();
    settings.per_address.players = 0;
    remote_server_start(&remote, settings);
    PlayRequest request = {.hello = {.opens_private_arena = true, .wants_lobby = true}};
    SDL_strlcpy(request.server.text, address_text(remote.address).text, SERVER_TEXT_CAPACITY);
    PlayScreen *play = play_screen_create(context, &request);
    screen_stack_show_game(&fixture->screens, &play->screen);
    RUN_FRAMES_UNTIL(fixture, strcmp(page_title(fixture), "Lobby") == 0);

    request.hello = (Hello){.name = "Bea"};
    SDL_strlcpy(request.hello.code, session_arena_code(play->connection->session),
                sizeof request.hello.code);
    KeyPair keys = key_pair_derive(&context->keys, 1);
    ChatLog heard_by_bea = {0};
    Connection *bea = connection_begin(&request, &keys, &context->local_servers,
                                       (SessionOptions){.chat = &heard_by_bea});
    RUN_FRAMES_UNTIL(fixture, (connection_update(bea, clock_now()),
                               bea->session && bea->session->state == SESSION_PLAYING &&
                                   play->connection->session->room->people_count == 2));
    typed_line_submit(bea->session, &heard_by_bea, "Hello", clock_now());
    RUN_FRAMES_UNTIL(fixture,
                     (connection_update(bea, clock_now()), times_told(listener, "Bea: Hello\n")));
    find(listener, "text", "Bea, not ready");
    find(listener, "field", "Say");
    const json_t *lines = json_object_get(find(listener, "log", "Chat"), "details");
    assert_string_equal(json_string_value(json_array_get(lines, json_array_size(lines) - 1)),
                        "Bea: Hello");

    toast_show(&context->toast, "Copied");
    session_command(play->connection->session, &(Command){.kind = COMMAND_START});
    RUN_FRAMES_UNTIL(fixture, times_told(listener, "Starting in"));
    run_frame(fixture);
    assert_int_equal(times_told(listener, "Bea joined.\n"), 1);
    assert_int_equal(times_told(listener, "Bea: Hello\n"), 1);
    assert_int_equal(times_told(listener, "Copied\n"), 1);
    assert_int_equal(times_told(listener, "Starting in"), 1);
    connection_end(bea);
    finish(listener);
    remote_server_stop(&remote);
}

RUN_TESTS(TEST_AT_HOME(widgets_have_their_kinds_and_states_and_can_be_used_when_out_of_sight),
          TEST_AT_HOME(a_lobby_tells_of_a_friend_their_chat_a_toast_and_the_countdown_once_each))
