#include "errands.h"

#include "chance.h"
#include "gestures.h"
#include "session/typed_line.h"

#include <string.h>

enum { MOST_WAITS = 15, MOST_TRIES = 60 };

// Returns whether it appeared.
static bool choose(Monkey *monkey, const char *label) {
    for (int i = 0; i < MOST_WAITS && find_widget(monkey, label) < 0; i++) {
        monkey_wait(monkey, 150 * MILLISECOND);
    }
    int widget = find_widget(monkey, label);
    if (widget >= 0) {
        press_widget(monkey, widget);
    }
    return widget >= 0;
}

// Returns whether the game has begun.
static bool await_game(Monkey *monkey) {
    for (int i = 0; i < MOST_WAITS && monkey_play(monkey); i++) {
        monkey_wait(monkey, 150 * MILLISECOND);
        if (monkey_play(monkey) && monkey_play(monkey)->state != PLAY_LOADING) {
            return true;
        }
    }
    return false;
}

static void play(Monkey *monkey) {
    choose(monkey, "Play");
}

static void play_custom_game(Monkey *monkey) {
    if (choose(monkey, "Custom game")) {
        choose(monkey, "Start");
    }
}

static void solve_first_quest(Monkey *monkey) {
    static const char SIDES[] = "NESW";
    static const char ROUTE[] = "SSSEEEENNNNEEEEE";
    if (!choose(monkey, "Quests") || !choose(monkey, "First Steps") || !await_game(monkey)) {
        return;
    }
    for (int i = 0; ROUTE[i] && monkey_session(monkey); i++) {
        Move move = {.side = (uint8_t)(strchr(SIDES, ROUTE[i]) - SIDES)};
        session_send_quest_command(monkey_session(monkey),
                                   (QuestCommand){.kind = QUEST_MOVE, .move = move});
        monkey_wait(monkey, 150 * MILLISECOND);
    }
    monkey_wait(monkey, 2 * SECOND);
}

static void play_any_quest(Monkey *monkey) {
    if (choose(monkey, "Quests")) {
        monkey_wait(monkey, 1500 * MILLISECOND);
        press_any_widget(monkey);
    }
}

static void play_daily_puzzle(Monkey *monkey) {
    if (!choose(monkey, "Daily puzzle")) {
        return;
    }
    monkey_wait(monkey, 1500 * MILLISECOND);
    press_any_widget(monkey);
    choose(monkey, "Play");
}

// Starts a short match from a lobby, or stays there.
static void fill_lobby(Monkey *monkey) {
    if (!await_game(monkey)) {
        return;
    }
    for (int i = random_below(&monkey->random, MOST_FRIENDS + 2); i > 0; i--) {
        monkey_bring_friend(monkey);
    }
    Session *session = monkey_session(monkey);
    typed_line_submit(session, &monkey_play(monkey)->chat.log, "/set round-seconds 3", clock_now());
    typed_line_submit(session, &monkey_play(monkey)->chat.log, "/set first-to 1", clock_now());
    monkey_wait(monkey, 500 * MILLISECOND);
    if (!one_in(&monkey->random, 3) && choose(monkey, "Start")) {
        monkey_wait(monkey, 3 * SECOND);
    }
}

static void play_split_screen(Monkey *monkey) {
    if (!choose(monkey, "Split screen")) {
        return;
    }
    tap_key(monkey, SDL_SCANCODE_W, KMOD_NONE);
    for (int pad = random_below(&monkey->random, MOST_VIRTUAL_PADS); pad >= 0; pad--) {
        tap_button(monkey, pad, SDL_CONTROLLER_BUTTON_X);
    }
    if (choose(monkey, "Play here")) {
        fill_lobby(monkey);
    }
}

static void host(Monkey *monkey) {
    if (choose(monkey, "Host a game")) {
        fill_lobby(monkey);
    }
}

static void fill_in(Monkey *monkey, const char *label, const char *text) {
    monkey->hand = HAND_MOUSE;
    if (choose(monkey, label)) {
        tap_key(monkey, SDL_SCANCODE_U, KMOD_CTRL);
        devices_type(text);
        monkey_run_frame(monkey);
    }
}

// Returns whether the server's page is up.
static bool visit_server(Monkey *monkey) {
    if (!choose(monkey, "Play online")) {
        return false;
    }
    fill_in(monkey, "Address", SERVER_HOST);
    if (!choose(monkey, "Join")) {
        return false;
    }
    if (monkey->internet->settings.password[0] && !one_in(&monkey->random, 3)) {
        fill_in(monkey, "Password", SERVER_PASSWORD);
    }
    return true;
}

static void play_online(Monkey *monkey) {
    if (!visit_server(monkey)) {
        return;
    }
    if (one_in(&monkey->random, 2)) {
        choose(monkey, "Play");
    } else {
        press_any_widget(monkey);
    }
    if (await_game(monkey)) {
        monkey_bring_friend(monkey);
    }
}

static void open_private_room(Monkey *monkey) {
    if (visit_server(monkey) && choose(monkey, "Private room")) {
        fill_lobby(monkey);
    }
}

static void join_friend(Monkey *monkey) {
    Hello hello = {.wants_lobby = true, .opens_private_arena = true};
    memcpy(hello.password, monkey->internet->settings.password, PASSWORD_CAPACITY);
    const Friend *friend =
        friends_send_one(&monkey->friends, &monkey->random, &monkey->internet->network, hello);
    monkey_wait(monkey, 500 * MILLISECOND);
    if (one_in(&monkey->random, 2)) {
        friend_send_map(friend);
    }
    if (friend->session && choose(monkey, "Play online") && friend->session) {
        fill_in(monkey, "Address",
                text_of(SERVER_HOST "#%s", session_arena_code(friend->session)).text);
        choose(monkey, "Join");
    }
}

// The link is to a quest that two steps east win, and now and then it is cut short.
static void open_link(Monkey *monkey) {
    Text link = text_of("#map=1h00hEGMI5fS8GZMX7oFmefyaC7EAQ8dbIidKcEXN4tO1XJ00000");
    if (one_in(&monkey->random, 4)) {
        link.text[random_below(&monkey->random, (int)strlen(link.text))] = '\0';
    }
    if (!choose(monkey, "Play online")) {
        return;
    }
    fill_in(monkey, "Address", link.text);
    if (!choose(monkey, "Join") || !await_game(monkey)) {
        return;
    }
    for (int i = 0; i < 2 && monkey_session(monkey); i++) {
        session_send_quest_command(monkey_session(monkey), (QuestCommand){.kind = QUEST_MOVE_ON_MAP,
                                                                          .move.side = SIDE_EAST});
        monkey_wait(monkey, 500 * MILLISECOND);
    }
    tap_key(monkey, SDL_SCANCODE_RETURN, KMOD_NONE);
}

static void watch_replay(Monkey *monkey) {
    // A game is needed to make one, and it may be that the settings record none.
    monkey->app.context.preferences.record_games = true;
    play_online(monkey);
    monkey_wait(monkey, 12 * SECOND);
    find_way_out(monkey);
    if (choose(monkey, "Replays")) {
        monkey_wait(monkey, 1200 * MILLISECOND);
        choose(monkey, "20");
        monkey_wait(monkey, 1200 * MILLISECOND);
    }
}

static void drop(const char *name, const char *text) {
    if (file_replace(name, text, strlen(text), &(Error){0})) {
        SDL_PushEvent(&(SDL_Event){.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(name)}});
    }
} // NOLINT(clang-analyzer-unix.Malloc): whoever takes the event frees the name.

static void drop_files(Monkey *monkey) {
    static const char *const FILES[][2] = {
        {"short.map", "kind = quest\npar = 2\n[tiles]\n.@.g\n....\n....\n"},
        {"draft.map", "kind = quest\n[tiles]\n.@..\n....\n....\n"},
        {"ring.map", "topology = torus\n[tiles]\n........\n........\n........\n........\n"},
        {"set.sok", "#####\n#@$.#\n#####\n\n#####\n# $.#\n#####\n"},
        {"notes.txt", "Buy milk."}};
    for (int i = random_number(&monkey->random, 1, 4); i > 0; i--) {
        int file = random_below(&monkey->random, COUNT_OF(FILES));
        monkey_say(monkey, "drop %s", FILES[file][0]);
        drop(FILES[file][0], FILES[file][1]);
    }
    SDL_PushEvent(&(SDL_Event){.type = SDL_DROPCOMPLETE});
    monkey_run_frame(monkey);
}

// The tools and tiles are among the widgets.
static void draw_map(Monkey *monkey) {
    static const char *const KINDS[] = {"Quest", "Quest", "Arena", "Cave", "Cube"};
    if (!choose(monkey, "Make a map") || !choose(monkey, "New map") ||
        !choose(monkey, KINDS[random_below(&monkey->random, COUNT_OF(KINDS))])) {
        return;
    }
    for (int i = random_number(&monkey->random, 4, 24); i > 0 && monkey_menu(monkey); i--) {
        vec2s places[2];
        for (int end = 0; end < 2; end++) {
            places[end].x = (float)random_number(&monkey->random, 10, 90) / 100;
            places[end].y = (float)random_number(&monkey->random, 15, 75) / 100;
        }
        monkey_say(monkey, "draw");
        swipe(monkey, places[0], places[1]);
        monkey_run_frame(monkey);
        if (one_in(&monkey->random, 2)) {
            press_any_widget(monkey);
        }
    }
}

void run_errand(Monkey *monkey, uint64_t number) {
    static void (*const ERRANDS[])(Monkey *) = {
        play,        play_custom_game, solve_first_quest, play_split_screen,
        host,        play_online,      open_private_room, watch_replay,
        join_friend, play_any_quest,   play_daily_puzzle, open_link,
        drop_files,  draw_map,         press_any_widget};
    monkey_run_frame(monkey);
    ERRANDS[number % COUNT_OF(ERRANDS)](monkey);
}

// Returns -1 if no widget says that it leads out. A key can have the name of one, but comes
// earlier.
static int find_exit(const Menu *menu) {
    static const char *const EXITS[] = {"Leave", "Main menu", "Back", "Menu"};
    for (int i = 0; menu && i < COUNT_OF(EXITS); i++) {
        for (int widget = menu->form.count - 1; widget >= 0; widget--) {
            if (strcmp(menu->form.widgets[widget].label, EXITS[i]) == 0) {
                return widget;
            }
        }
    }
    return -1;
}

void find_way_out(Monkey *monkey) {
    const ScreenStack *screens = &monkey->app.screens;
    monkey_say(monkey, "find the way out");
    release_everything(monkey);
    for (int tries = 0; !monkey->app.quit && (screens->game || screens->main_menu.depth > 1);
         tries++) {
        if (tries == MOST_TRIES) {
            monkey_fail(monkey,
                        text_of("there is no way out by %s", HAND_NAMES[monkey->hand]).text);
        }
        int exit = find_exit(monkey_menu(monkey));
        // A page may have other words for it, or be waiting for a key.
        if (tries > MOST_TRIES / 2 && monkey_menu(monkey) && one_in(&monkey->random, 2)) {
            press_any_widget(monkey);
        } else if (exit >= 0 && tries % 8 != 7) {
            press_widget(monkey, exit);
        } else {
            press_back(monkey);
        }
    }
}
