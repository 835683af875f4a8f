// The text of a game fits in every language. test_layout.c does the same for the pages.
#include "app_support/remote_server.h"
#include "app_support/text_check.h"
#include "mapfile/map_load.h"
#include "menu/pages.h"
#include "play/play_quest.h"
#include "screens/replay_screen.h"

#include <glob.h>

static PlayScreen *start(MenuFixture *fixture, const PlayRequest *request, PlayState state) {
    PlayScreen *play = play_screen_create(&fixture->context, request);
    screen_stack_show_game(&fixture->screens, &play->screen);
    RUN_FRAMES_UNTIL(fixture, play->state == state && play->screen.started);
    return play;
}

static void press(MenuFixture *fixture, Action action) {
    SDL_Scancode key = controls_key(&fixture->context.controls, action);
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.scancode = key}});
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYUP, .keysym.scancode = key}});
    run_frame(fixture);
}

// No time passes in these frames, so one caption would keep all the others waiting.
static void check_each_caption(MenuFixture *fixture, const char *name) {
    Captions *captions = &fixture->screens.game->play->match_view.hud.feed.captions;
    walk_check_screen(fixture, name);
    while (captions->count > 0) {
        captions->count--;
        walk_check_screen(fixture, name);
    }
}

static void check_lessons(MenuFixture *fixture) {
    PlayRequest request = lessons_request();
    PlayScreen *play = play_screen_create(&fixture->context, &request);
    screen_stack_show_game(&fixture->screens, &play->screen);
    walk_check_screen(fixture, "Loading");
    RUN_FRAMES_UNTIL(fixture, play->state == PLAY_ROUND && play->screen.started);
    // This is past the end of the countdown, which would only take time.
    play->countdown.beats = 4;
    RUN_FRAMES_UNTIL(fixture, play->connection->session->prediction.alive);
    for (int lesson = 0; lesson < LESSON_COUNT; lesson++) {
        play->lessons = (Lessons){.current = (Lesson)lesson};
        walk_check_screen(fixture, "Lesson");
        // This one leads straight on to the next.
        if (lesson != LESSON_PICK_UP) {
            play->lessons = (Lessons){.current = (Lesson)(lesson + 1), .pause_ticks = 1};
            walk_check_screen(fixture, "Lesson done");
        }
    }
}

static void check_modes_and_results(MenuFixture *fixture) {
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        if (mode == MODE_QUEST) {
            continue;
        }
        PlayRequest request = {.hello.mode = (int)mode + 1, .room = room_settings_defaults(mode)};
        request.room.bots = 4;
        request.room.teams = mode == MODE_SURVIVAL ? 2 : 0;
        request.room.handed_fruit = mode == MODE_ARENA;
        PlayScreen *play = start(fixture, &request, PLAY_ROUND);
        play->countdown.beats = 4;
        RUN_FRAMES_UNTIL(fixture, play->connection->session->prediction.alive);
        check_each_caption(fixture, MODE_NAMES[mode]);
        if (mode == MODE_ARENA) {
            chat_box_open(&play->chat);
            SDL_strlcpy(play->chat.draft, "Bea, مرحبا 日本語", sizeof play->chat.draft);
            walk_check_screen(fixture, "Typing");
            play->chat.typing = false;
        }
        // The game takes no more frames, so its own copy of the round can be ended early.
        play->connection->session->replica->match.playing = false;
        play->state = PLAY_RESULTS;
        walk_check_screen(fixture, "Results");
    }
}

static void ask_for_help(MenuFixture *fixture) {
    const PlayScreen *play = fixture->screens.game->play;
    press(fixture, ACTION_HINT);
    RUN_FRAMES_UNTIL(fixture, play->quest.help.step == HELP_IDEA ||
                                  play->quest.help.advice.kind != ADVICE_PENDING);
    walk_check_screen(fixture, "Help");
}

static void check_quest(MenuFixture *fixture) {
    PlayRequest request = {.hello = {.mode = MODE_QUEST + 1, .quest = "first-steps"},
                           .room = room_settings_defaults(MODE_ARENA)};
    const PlayScreen *play = start(fixture, &request, PLAY_QUEST);
    const MoveList *moves = &play->connection->session->replica->match.quest.moves;
    check_each_caption(fixture, "Quest");
    for (int step = HELP_IDEA; step <= HELP_MOVE; step++) {
        ask_for_help(fixture);
    }
    static const char SIDES[] = "NESW";
    for (const char *way = "SSSEEEENNNNEEEEE"; *way; way++) {
        int count = moves->count;
        press(fixture, (Action)(strchr(SIDES, *way) - SIDES));
        RUN_FRAMES_UNTIL(fixture, moves->count == count + 1);
    }
    RUN_FRAMES_UNTIL(fixture, play->quest.win.value != 0);
    check_each_caption(fixture, "Win");
    // What follows a win depends on where the quest came from.
    PlayRequest *played = &play->connection->request;
    played->is_trial = played->returns_to_page = true;
    walk_check_screen(fixture, "Win of a trial");
    *played = play_request_for_day(context_today(&fixture->context), 0);
    walk_check_screen(fixture, "Win of the day");
}

static void keep_longer(MenuFixture *fixture, Text *longest, int *most_columns,
                        const char *english) {
    const Language *walked_in = fixture->context.canvas.language;
    for (int i = 0; i < LANGUAGE_COUNT && english[0]; i++) {
        use_language(fixture, &LANGUAGES[i]);
        int columns = text_columns(translated_map_text(english));
        if (columns > *most_columns) {
            *most_columns = columns;
            *longest = text_of("%s", english);
        }
    }
    use_language(fixture, walked_in);
}

// Gives the longest name and the longest hint that a stock quest has in any language.
static void find_longest_words(MenuFixture *fixture, Text *name, Text *hint) {
    int name_columns = 0;
    int hint_columns = 0;
    glob_t files;
    assert_int_equal(
        glob(path_of("%s/*.map", map_stock_directory(MAP_QUEST).text).text, 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        Map map;
        assert_true(map_load(files.gl_pathv[i], &map, &(MapWarnings){0}, &(Error){0}));
        keep_longer(fixture, name, &name_columns, map.name);
        keep_longer(fixture, hint, &hint_columns, map.hint);
        map_free(&map);
    }
    globfree(&files);
}

// It has two snakes, a box, a flag, food for one hand and every fold, and so every button and card.
static void check_crowded_quest(MenuFixture *fixture) {
    Text name = {0};
    Text hint = {0};
    find_longest_words(fixture, &name, &hint);
    Bytes text = {0};
    bytes_print(&text,
                "name = %s\nhint = %s\nkind = quest\nview = unfolded\nlength = 1\npar = 100\n"
                "[tiles]\n@c.b.o\n.@..<g\n.STKP.\n......\n......\n......\n",
                name.text, hint.text);
    PlayRequest request = {.hello.mode = MODE_QUEST + 1,
                           .map = home_path("crowded.map"),
                           .room = room_settings_defaults(MODE_ARENA)};
    assert_true(file_replace(request.map.text, text.data, text.size, &(Error){0}));
    bytes_free(&text);
    const PlayScreen *play = start(fixture, &request, PLAY_QUEST);
    press(fixture, ACTION_RIGHT);
    RUN_FRAMES_UNTIL(fixture, play->connection->session->replica->match.quest.checkpoint.count > 0);
    check_each_caption(fixture, "Crowded quest");
    ask_for_help(fixture);
    // The game takes no more frames, so its own copy can be given the surfaces with the longest
    // names.
    for (Topology topology = TOPOLOGY_KLEIN; topology <= TOPOLOGY_PROJECTIVE; topology++) {
        play->connection->session->replica->match.world.fold.to = topology;
        walk_check_screen(fixture, "Folded quest");
    }
}

static void check_online_game(MenuFixture *fixture) {
    RemoteServer remote = {0};
    remote_server_start(&remote, server_settings_defaults());
    PlayRequest request = {.hello.spectator = true};
    SDL_strlcpy(request.server.text, address_text(remote.address).text, SERVER_TEXT_CAPACITY);
    start(fixture, &request, PLAY_ROUND);
    walk_check_screen(fixture, "Watching");
    request.hello.spectator = false;
    PlayScreen *play = start(fixture, &request, PLAY_ROUND);
    RUN_FRAMES_UNTIL(fixture, play->connection->session->seat != SNAKE_NONE);
    play->vote_question = text_of(_("Play %s next?"), translated_map_text("Message in a Bottle"));
    play->is_reconnecting = true;
    walk_check_screen(fixture, "Reconnecting");
    screen_stack_show_title(&fixture->screens);
    remote_server_stop(&remote);
}

static void check_replay(MenuFixture *fixture) {
    Playback playback;
    assert_true(
        playback_load(&playback, RELEASED_DIRECTORY "/eaceb9d/replays/quest.replay", &(Error){0}));
    screen_stack_show_game(&fixture->screens, replay_screen_create(&fixture->context, &playback));
    run_frame(fixture);
    walk_check_screen(fixture, "Replay");
    tap(fixture, SDL_CONTROLLER_BUTTON_A);
    walk_check_screen(fixture, "Replay paused");
}

TEST(each_lesson_each_mode_a_quest_and_a_replay_fit) {
    MenuFixture *fixture = walk_begin();
    check_lessons(fixture);
    check_modes_and_results(fixture);
    check_quest(fixture);
    check_crowded_quest(fixture);
    check_online_game(fixture);
    check_replay(fixture);
    walk_end(fixture);
}

// Draws the text on a card, wrapped in a box of this size, and returns the faults that are found.
static Text faults_of(MenuFixture *fixture, const char *text, Box box) {
    Canvas *canvas = &fixture->context.canvas;
    TextCheck *check = alloc_zeroed(1, sizeof *check);
    check->wants_marks = true;
    canvas->observe = text_check_observe;
    canvas->observer = check;
    canvas_begin(canvas, 1280, 720);
    canvas_card(canvas, (Box){0, 0, 400, 400});
    canvas_label(canvas, (Box){0, 0, 400, 20}, plain_text(), "%s", _("Language"));
    canvas_wrapped(canvas, &box, plain_text(), 0, text);
    canvas->observe = NULL;
    bytes_print(&check->faults, "%s", check->layout.fault.text);
    Text faults = text_of("%.*s", (int)check->faults.size,
                          check->faults.size ? (const char *)check->faults.data : "");
    bytes_free(&check->faults);
    free(check);
    return faults;
}

TEST(the_check_finds_each_kind_of_fault) {
    MenuFixture *fixture = walk_begin();
    use_language(fixture, &PSEUDO_LANGUAGE);
    const char *marked = _("As the system");
    assert_int_equal(SDL_utf8strlen(marked), 18);
    Box room = {0, 100, 300, 100};
    assert_string_equal(faults_of(fixture, marked, room).text, "");
    assert_non_null(strstr(faults_of(fixture, "As the system", room).text, "never marked"));
    assert_non_null(strstr(faults_of(fixture, "\U000E1234", room).text, "no font"));
    assert_non_null(strstr(faults_of(fixture, marked, (Box){0, 100, 60, 21}).text, "cut short"));
    assert_non_null(
        strstr(faults_of(fixture, marked, (Box){0, 100, 40, 200}).text, "inside a word"));
    assert_non_null(strstr(faults_of(fixture, marked, (Box){0, 4, 300, 100}).text, "is under"));
    assert_non_null(strstr(faults_of(fixture, marked, (Box){380, 100, 300, 100}).text, "leaves"));
    walk_end(fixture);
}

RUN_TESTS(TEST_AT_HOME(the_check_finds_each_kind_of_fault),
          TEST_AT_HOME(each_lesson_each_mode_a_quest_and_a_replay_fit))
