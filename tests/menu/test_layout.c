// Every page keeps the rule for layouts on each kind of screen and in each language, and what is
// too long scrolls.
#include "app_support/remote_server.h"
#include "app_support/text_check.h"
#include "editor/editor_pages.h"
#include "menu/pages.h"
#include "player_data/link_request.h"
#include "player_data/local_progress.h"
#include "player_data/replay_recorder.h"

static const Display DESKTOP = {{1280, 720}, .zoom = 1};
static const Display PHONE = {{360, 640}, .is_touched = true, .zoom = 1};
static const Display SMALL_BROWSER = {{800, 450}, .is_touched = true, .zoom = 1};

// Returns the text that was cut short on any display, if there was some.
static Text check_on_every_display(MenuFixture *fixture, const char *title) {
    // The two lowest are phones with their keyboards up.
    const Display displays[] = {PHONE,
                                {{640, 340}, .is_touched = true, .zoom = 1},
                                {{360, 330}, .is_touched = true, .zoom = 1},
                                {{640, 170}, .is_touched = true, .zoom = 1},
                                {{390, 664}, .is_touched = true, .zoom = 2},
                                SMALL_BROWSER,
                                {{1280, 720}, .zoom = 2},
                                DESKTOP};
    Canvas *canvas = &fixture->context.canvas;
    LayoutCheck *check = alloc_zeroed(1, sizeof *check);
    canvas->observe = layout_check_observe;
    canvas->observer = check;
    assert_string_equal(untranslated(page_title(fixture)), title);
    for (int i = 0; i < COUNT_OF(displays); i++) {
        use_display(fixture, displays[i]);
        canvas_begin(canvas, fixture->size.x, fixture->size.y);
        screen_stack_run_menu(&fixture->screens);
        layout_check_form(check, &screen_stack_menu(&fixture->screens)->form);
        if (check->fault.text[0]) {
            fail_msg("on the page \"%s\": %s", title, check->fault.text);
        }
    }
    Text cut_text = check->cut_text;
    canvas->observe = NULL;
    free(check);
    return cut_text;
}

static void check_page(MenuFixture *fixture, const char *title) {
    const Language *walked_in = fixture->context.canvas.language;
    // The game takes news only here, so that it is put into the words of the walk.
    run_frame(fixture);
    use_language(fixture, &LANGUAGES[0]);
    assert_string_equal(check_on_every_display(fixture, title).text, "");
    use_language(fixture, walked_in);
    walk_check_screen(fixture, title);
}

static void go_back(MenuFixture *fixture) {
    tap(fixture, SDL_CONTROLLER_BUTTON_B);
}

// `awaited` is text that the page shows once it is complete, or NULL.
static void visit(MenuFixture *fixture, const Page *page, const char *awaited) {
    menu_open(screen_stack_menu(&fixture->screens), page);
    if (awaited) {
        wait_until_shown(fixture, awaited);
    }
    check_page(fixture, untranslated(page->title));
    go_back(fixture);
}

static void add_replay(void) {
    Bytes bytes = {0};
    Error error;
    Path from = path_of("%s/eaceb9d/replays/quest.replay", RELEASED_DIRECTORY);
    Path to = path_of("%s/auto-20240131-235900-First_Steps.replay", replay_directory().text);
    assert_true(directory_create(replay_directory().text, &error));
    assert_true(file_read(from.text, 1 << 20, &bytes, &error));
    assert_true(file_replace(to.text, bytes.data, bytes.size, &error));
    bytes_free(&bytes);
}

TEST(every_page_under_the_title_fits_every_display) {
    MenuFixture *fixture = walk_begin();
    add_replay();
    check_page(fixture, "Title");
    visit(fixture, &LOCAL_PAGE, NULL);
    visit(fixture, &SETTINGS_PAGE, NULL);
    visit(fixture, &KEYS_PAGE, NULL);
    visit(fixture, &HELP_PAGE, NULL);
    servers_remember(fixture->context.preferences.recent, "wss://games.example.org/snakefold/");
    visit(fixture, &SERVER_ADDRESS_PAGE, NULL);
    servers_forget(fixture->context.preferences.recent, "wss://games.example.org/snakefold/");
    visit(fixture, &SKINS_PAGE, NULL);
    visit(fixture, &QUESTS_PAGE, translated_map_text("First Steps"));
    visit(fixture, &PROFILE_PAGE, _("Latest rounds"));
    visit(fixture, &LEADERBOARDS_PAGE, _("Quests solved"));
    Text summary = text_of("%s · ", C_("game mode", "Quest"));
    text_append(&summary, ngettext("left after %d move", "left after %d moves", 0), 0);
    visit(fixture, &REPLAYS_PAGE, summary.text);
    menu_open(&fixture->screens.main_menu, &IDENTITY_PAGE);
    check_page(fixture, "Identity");
    choose(fixture, _("File"));
    check_page(fixture, "Type");
    menu_open(&fixture->screens.main_menu, &SPLIT_SCREEN_PAGE);
    tap(fixture, SDL_CONTROLLER_BUTTON_X);
    check_page(fixture, "Split screen");
    walk_end(fixture);
}

TEST(every_page_of_the_players_maps_fits_every_display) {
    MenuFixture *fixture = walk_begin();
    choose(fixture, _("Make a map"));
    check_page(fixture, "Your maps");
    visit(fixture, &STOCK_MAPS_PAGE, translated_map_text("Cavern"));
    drop_text(fixture, "draft.map", "kind = quest\n[tiles]\n.@..\n....\n....\n");
    drop_text(fixture, "mine.map", "author = Ada\nkind = quest\n[tiles]\n.@g.\n....\n....\n");
    drop_text(fixture, "notes.txt", "Buy milk.");
    finish_dropping(fixture);
    wait_until_shown(fixture, _("Unfinished"));
    check_page(fixture, "Your maps");
    choose(fixture, "mine");
    check_page(fixture, "Map");
    choose(fixture, _("Delete"));
    check_page(fixture, "Map");
    drop_text(fixture, "set.sok", "#####\n#@$.#\n#####\n");
    finish_dropping(fixture);
    wait_until_shown(fixture, "set 1");
    check_page(fixture, "Sokoban");
    walk_end(fixture);
}

TEST(every_page_of_the_editor_fits_every_display) {
    MenuFixture *fixture = walk_begin();
    Menu *menu = &fixture->screens.main_menu;
    choose(fixture, _("Make a map"));
    choose(fixture, _("New map"));
    check_page(fixture, "New map");
    choose(fixture, C_("kind of map", "Quest"));
    wait_until_shown(fixture, C_("editor button", "Watch"));
    check_page(fixture, "Editor");
    Editor *editor = editor_in(menu);
    tools_edit(&editor->tools, EDIT_SELECT_ALL);
    check_page(fixture, "Editor");
    visit(fixture, &MAP_SETTINGS_PAGE, _("Folds cut snakes"));
    visit(fixture, &MAP_SIZE_PAGE, NULL);
    open_choices_page(menu, &TILE_CHOICES);
    check_page(fixture, "Tiles");
    go_back(fixture);
    open_choices_page(menu, &TOOL_CHOICES);
    check_page(fixture, "Tools");
    go_back(fixture);
    menu_open(menu, &NEW_MAP_PAGE);
    choose(fixture, C_("kind of map", "Cave"));
    visit(fixture, &MAP_SETTINGS_PAGE, _("Walls are deadly"));
    visit(fixture, &CAVE_PAGE, _("The rock makes walls"));
    menu_open(menu, &NEW_MAP_PAGE);
    choose(fixture, C_("kind of map", "Cube"));
    visit(fixture, &MAP_LOOK_PAGE, _("Curved rooms"));
    walk_end(fixture);
}

TEST(the_daily_page_fits_with_a_month_of_six_weeks_a_win_and_a_board) {
    enum { NOON_OF_30_AUGUST_2027 = 1819627200 };
    MenuFixture *fixture = walk_begin();
    fixture->context.given_time = NOON_OF_30_AUGUST_2027;
    Day today = context_today(&fixture->context);
    choose(fixture, _("Daily puzzle"));
    wait_until_shown(fixture, _("Best streak"));
    check_page(fixture, "Daily puzzle");
    go_back(fixture);

    json_t *progress = json_pack("{s[[iiisiis]]}", "days", today - 1, 1000, 1, "", 100, 1, "");
    assert_true(local_progress_import(&fixture->context.keys.public, "Ada", progress, &(Error){0}));
    json_decref(progress);
    // The server's own date is another, so its refusal takes the place of the board.
    RemoteServer remote = {0};
    remote_server_start(&remote, server_settings_defaults());
    SDL_strlcpy(fixture->context.preferences.daily_server.text, address_text(remote.address).text,
                SERVER_TEXT_CAPACITY);
    open_daily_page(&fixture->screens.main_menu, today - 1);
    wait_until_shown(fixture, _("Play again"));
    RUN_FRAMES_UNTIL(fixture, !shows(fixture, _("Asking the server…")));
    check_page(fixture, "Daily puzzle");
    walk_end(fixture);
    remote_server_stop(&remote);
}

TEST(the_pages_of_a_link_fit_with_the_longest_name_and_author) {
    MenuFixture *fixture = walk_begin();
    Menu *menu = &fixture->screens.main_menu;
    Bytes text = {0};
    bytes_print(&text, "name = %0160d\nauthor = %080d\nkind = quest\n[tiles]\n..g\n...\n...\n", 1,
                2);
    open_send_page(menu, &text);
    check_page(fixture, "Send");
    go_back(fixture);
    bytes_print(&text, "@..\n");
    open_send_page(menu, &text);
    check_page(fixture, "Send");
    bytes_free(&text);
    choose(fixture, _("Copy the link"));

    PlayRequest request = {0};
    Error error;
    char *link = SDL_GetClipboardText();
    assert_true(link_request_read(link, &request, &error));
    SDL_free(link);
    assert_false(link_request_read("#map=1", &request, &error));
    menu_open_with(menu, &BAD_LINK_PAGE, &error, sizeof error);
    check_page(fixture, BAD_LINK_PAGE.title);
    PlayScreen *play = play_screen_create(&fixture->context, &request);
    screen_stack_show_game(&fixture->screens, &play->screen);
    RUN_FRAMES_UNTIL(fixture, play->state == PLAY_QUEST);
    menu_open(&fixture->screens.game_menu, &PAUSE_PAGE);
    check_page(fixture, "Menu");
    visit(fixture, &THIS_MAP_PAGE, C_("add the map to mine", "Keep it"));
    walk_end(fixture);
}

// Draws two buttons in a body of 300 by 100, and returns the fault that the check finds.
static Text fault_of(MenuFixture *fixture, Box first, Box second) {
    Canvas *canvas = &fixture->context.canvas;
    LayoutCheck *check = alloc_zeroed(1, sizeof *check);
    Form *form = alloc_zeroed(1, sizeof *form);
    form->canvas = canvas;
    canvas->observe = layout_check_observe;
    canvas->observer = check;
    canvas_begin(canvas, 800, 450);
    form_begin(form);
    form_begin_body(form, (Box){0, 0, 300, 100});
    form_button(form, first, "First");
    form_button(form, second, "Second");
    form_end(form);
    layout_check_form(check, form);
    Text fault = check->fault;
    canvas->observe = NULL;
    free(form);
    free(check);
    return fault;
}

TEST(the_check_finds_each_kind_of_fault) {
    MenuFixture *fixture = menu_fixture_create();
    use_display(fixture, SMALL_BROWSER);
    Box first = {0, 0, 300, 44};
    assert_string_equal(fault_of(fixture, first, (Box){0, 52, 300, 44}).text, "");
    assert_non_null(strstr(fault_of(fixture, first, (Box){0, 10, 300, 44}).text, "is under"));
    assert_non_null(strstr(fault_of(fixture, first, (Box){0, 36, 300, 44}).text, "lies over"));
    assert_non_null(strstr(fault_of(fixture, first, (Box){0, 52, 300, 40}).text, "smaller"));
    assert_non_null(strstr(fault_of(fixture, first, (Box){0, 152, 300, 44}).text, "reached"));
    menu_fixture_destroy(fixture);
}

static MenuFixture *open_server_page(MenuFixture *fixture, RemoteServer *remote) {
    SDL_strlcpy(fixture->context.preferences.name, "Ada", NAME_CAPACITY);
    ServerSettings settings = server_settings_defaults();
    SDL_strlcpy(settings.page.url, "https://example.org/snake/", sizeof settings.page.url);
    remote_server_start(remote, settings);
    PlayRequest request = {0};
    SDL_strlcpy(request.server.text, address_text(remote->address).text, SERVER_TEXT_CAPACITY);
    menu_open_with(&fixture->screens.main_menu, &SERVER_PAGE, &request, sizeof request);
    return fixture;
}

static PlayScreen *open_private_room(MenuFixture *fixture) {
    choose(fixture, _("Private room"));
    wait_until_shown(fixture, _("Code for friends"));
    return fixture->screens.game->play;
}

// The line has 160 characters, and its last word tells it from the others.
static void hear_long_line(PlayScreen *play, int number) {
    Chat chat = {.speaker = 1, .name = "Bea"};
    Text words = {0};
    for (int i = 0; i < 25; i++) {
        text_append(&words, "words ");
    }
    text_append(&words, "ending%04d", number);
    SDL_strlcpy(chat.text, words.text, sizeof chat.text);
    chat_log_hear(&play->chat.log, &chat, clock_now());
}

static void finish_match(RoomDescription *room) {
    room->state = LOBBY_FINISHED;
    room->tally_count = 2;
    room->tally[0] = (RoomTallyLine){.profile = {.name = "Ada"}, .wins = 3};
    room->tally[1] = (RoomTallyLine){.profile = {.name = "Bea", .colour = 1}, .wins = 1};
}

// The other player takes over as the host, and sends a map. It starts on that player's page.
static void check_pages_of_a_guest(MenuFixture *fixture, Connection *other) {
    const Session *session = fixture->screens.game->play->connection->session;
    choose(fixture, _("Make host"));
    RUN_FRAMES_UNTIL(fixture,
                     (connection_update(other, clock_now()),
                      session_is_running(other->session) && other->session->room->own.host));
    Space *space = open_space(TOPOLOGY_KLEIN, 30, 20, "name = Pond\nauthor = B. Fish\n");
    session_send_map(other->session, &space->map);
    space_destroy(space);
    RUN_FRAMES_UNTIL(fixture, (connection_update(other, clock_now()),
                               session_is_running(session) && shows(fixture, _("Keep the map"))));
    check_page(fixture, "Lobby");
    visit(fixture, &PAUSE_PAGE, _("Report the host's map"));
    visit(fixture, &REPORT_MAP_PAGE, NULL);
}

TEST(every_page_of_an_online_game_fits_every_display) {
    RemoteServer remote = {0};
    MenuFixture *fixture = open_server_page(walk_begin(), &remote);
    Context *context = &fixture->context;
    PlayRequest request = *(PlayRequest *)menu_state(&fixture->screens.main_menu);
    request.guest = 1;
    SDL_strlcpy(request.hello.name, "Bea", NAME_CAPACITY);
    Connection *guest =
        connection_begin(&request, &context->keys, &context->local_servers, (SessionOptions){0});
    RUN_FRAMES_UNTIL(fixture, (connection_update(guest, clock_now()),
                               guest->session && guest->session->replica->has_match));
    choose(fixture, _("Refresh"));
    wait_until_shown(fixture, _("Public room"));
    assert_string_equal(focused_label(fixture), _("Refresh"));
    check_page(fixture, "Server");
    connection_end(guest);

    PlayScreen *play = open_private_room(fixture);
    Session *session = play->connection->session;
    SDL_strlcpy(request.hello.code, session_arena_code(session), CODE_CAPACITY);
    KeyPair keys = key_pair_derive(&context->keys, 2);
    SDL_strlcpy(request.hello.name, "Cy", NAME_CAPACITY);
    guest = connection_begin(&request, &keys, &context->local_servers, (SessionOptions){0});
    RUN_FRAMES_UNTIL(fixture,
                     (connection_update(guest, clock_now()), session->room->people_count == 2));
    hear_long_line(play, 0);
    check_page(fixture, "Lobby");
    finish_match(session->room);
    check_page(fixture, "Lobby");
    visit(fixture, &PAUSE_PAGE, NULL);
    play->vote_question = text_of(_("Play %s next?"), translated_map_text("Message in a Bottle"));
    visit(fixture, &PAUSE_PAGE, _("Vote no"));
    visit(fixture, &CHAT_PAGE, NULL);
    visit(fixture, &NAME_PAGE, NULL);
    visit(fixture, &IDENTITY_PAGE, NULL);
    visit(fixture, &INVITE_PAGE, NULL);
    visit(fixture, &ROOM_MAPS_PAGE, NULL);
    visit(fixture, &MAP_CHOICE_PAGE, NULL);
    visit(fixture, &LEAVE_PAGE, NULL);
    visit(fixture, &WELCOME_PAGE, NULL);
    choose(fixture, _("Players"));
    check_page(fixture, "Players");
    choose(fixture, "Cy");
    check_page(fixture, "Player");
    check_pages_of_a_guest(fixture, guest);
    error_format(&play->screen.failure, "%s",
                 _("The server has stopped. You will rejoin when it starts again."));
    run_frame(fixture);
    check_page(fixture, "Not connected");
    connection_end(guest);
    walk_end(fixture);
    remote_server_stop(&remote);
}

// This notes whether a line that has the words was drawn wholly in sight.
typedef struct {
    const char *words;
    Box clip;
    bool is_seen;
} Search;

static void search_marks(void *observer, const Mark *mark) {
    Search *search = observer;
    if (mark->kind == MARK_CLIP) {
        search->clip = mark->box;
    } else if (mark->kind == MARK_TEXT && strstr(mark->text, search->words) &&
               box_shared(mark->box, search->clip).height > mark->box.height - 1) {
        search->is_seen = true;
    }
}

static bool can_read(MenuFixture *fixture, const char *words) {
    Search search = {.words = words};
    fixture->context.canvas.observe = search_marks;
    fixture->context.canvas.observer = &search;
    run_frame(fixture);
    fixture->context.canvas.observe = NULL;
    return search.is_seen;
}

// Returns the middle of the widget that has the focus, in shares of the window.
static vec2s place_of_focus(MenuFixture *fixture) {
    const Form *form = &screen_stack_menu(&fixture->screens)->form;
    vec2s middle = box_middle(form->widgets[form->focus].box);
    return v2(middle.x / form->canvas->width, (middle.y - form->scroll) / form->canvas->height);
}

static void scroll_up_by_key(MenuFixture *fixture) {
    tap(fixture, SDL_CONTROLLER_BUTTON_DPAD_UP);
}

static void scroll_up_by_wheel(MenuFixture *fixture) {
    vec2s at = glms_vec2_mul(place_of_focus(fixture), window_size(&fixture->context.window));
    SDL_PushEvent(&(SDL_Event){.motion = {SDL_MOUSEMOTION, .x = (int)at.x, .y = (int)at.y}});
    SDL_PushEvent(&(SDL_Event){.wheel = {SDL_MOUSEWHEEL, .y = 1}});
}

static void scroll_up_by_finger(MenuFixture *fixture) {
    vec2s at = place_of_focus(fixture);
    SDL_PushEvent(&(SDL_Event){.tfinger = {SDL_FINGERDOWN, .x = at.x, .y = at.y}});
    SDL_PushEvent(&(SDL_Event){.tfinger = {SDL_FINGERMOTION, .x = at.x, .y = at.y + 0.15f}});
    SDL_PushEvent(&(SDL_Event){.tfinger = {SDL_FINGERUP, .x = at.x, .y = at.y + 0.15f}});
}

static void assert_chat_scrolls(MenuFixture *fixture, void (*scroll_up)(MenuFixture *)) {
    // Sending a line, even an empty one, brings the list back to its end.
    SDL_PushEvent(&(SDL_Event){.text = {SDL_TEXTINPUT, .text = " "}});
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_RETURN}});
    run_frame(fixture);
    run_frame(fixture);
    assert_true(can_read(fixture, "ending0003") && can_read(fixture, "Say"));
    assert_false(can_read(fixture, "ending0000"));
    focus_on(fixture, "Chat");
    for (int step = 0; !can_read(fixture, "ending0000"); step++) {
        assert_in_range(step, 0, 12);
        scroll_up(fixture);
    }
}

TEST(long_chat_can_be_read_beside_the_podium_and_scrolls_by_key_wheel_and_finger) {
    RemoteServer remote = {0};
    MenuFixture *fixture = open_server_page(menu_fixture_create(), &remote);
    PlayScreen *play = open_private_room(fixture);
    finish_match(play->connection->session->room);
    for (int i = 0; i < 4; i++) {
        hear_long_line(play, i);
    }
    use_display(fixture, PHONE);
    assert_chat_scrolls(fixture, scroll_up_by_finger);
    use_display(fixture, SMALL_BROWSER);
    assert_chat_scrolls(fixture, scroll_up_by_wheel);
    assert_chat_scrolls(fixture, scroll_up_by_key);

    // Nothing has to scroll out of sight for the sake of the field.
    use_display(fixture, DESKTOP);
    focus_on(fixture, "Rematch");
    use_display(fixture, SMALL_BROWSER);
    run_frame(fixture);
    SDL_PushEvent(&(SDL_Event){.text = {SDL_TEXTINPUT, .text = " "}});
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_RETURN}});
    SDL_PushEvent(&(SDL_Event){.text = {SDL_TEXTINPUT, .text = "well played"}});
    RUN_FRAMES_UNTIL(fixture, can_read(fixture, "well played"));
    assert_true(can_read(fixture, "Ada wins") && can_read(fixture, "ending0002") &&
                can_read(fixture, "ending0003") && can_read(fixture, "well played"));
    menu_fixture_destroy(fixture);
    remote_server_stop(&remote);
}

TEST(a_phones_lobby_opens_on_start_mode_and_map) {
    RemoteServer remote = {0};
    MenuFixture *fixture = open_server_page(menu_fixture_create(), &remote);
    use_display(fixture, PHONE);
    open_private_room(fixture);
    assert_true(can_read(fixture, "Start") && can_read(fixture, "Mode") &&
                can_read(fixture, "Map"));
    assert_true(can_read(fixture, "Code ") && can_read(fixture, "Copy the link") &&
                can_read(fixture, "Say"));
    assert_false(can_read(fixture, "Link for friends"));
    menu_fixture_destroy(fixture);
    remote_server_stop(&remote);
}

RUN_TESTS(TEST_AT_HOME(the_check_finds_each_kind_of_fault),
          TEST_AT_HOME(every_page_under_the_title_fits_every_display),
          TEST_AT_HOME(every_page_of_the_players_maps_fits_every_display),
          TEST_AT_HOME(every_page_of_the_editor_fits_every_display),
          TEST_AT_HOME(the_daily_page_fits_with_a_month_of_six_weeks_a_win_and_a_board),
          TEST_AT_HOME(the_pages_of_a_link_fit_with_the_longest_name_and_author),
          TEST_AT_HOME(every_page_of_an_online_game_fits_every_display),
          TEST_AT_HOME(long_chat_can_be_read_beside_the_podium_and_scrolls_by_key_wheel_and_finger),
          TEST_AT_HOME(a_phones_lobby_opens_on_start_mode_and_map))
