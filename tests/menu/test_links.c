// Sending a map as a link, and playing, keeping and changing one that came in a link.
#include "app_support/menu_fixture.h"
#include "app_support/remote_server.h"
#include "mapfile/map_text.h"
#include "menu/pages.h"
#include "player_data/kept_maps.h"
#include "player_data/link_request.h"

static const char QUEST[] = "name = Two Steps\nauthor = Bea %s\nkind = quest\nlength = 1\n"
                            "[tiles]\n@.g\n...\n...\n";

static void send(MenuFixture *fixture, const char *map_text) {
    open_send_page(&fixture->screens.main_menu,
                   &(Bytes){.data = (uint8_t *)map_text, .size = strlen(map_text)});
    run_frame(fixture);
}

static Text copied_link(MenuFixture *fixture) {
    choose(fixture, "Copy the link");
    char *copied = SDL_GetClipboardText();
    Text link = text_of("%s", copied);
    SDL_free(copied);
    return link;
}

static Text link_to(MenuFixture *fixture, const char *map_text) {
    send(fixture, map_text);
    Text link = copied_link(fixture);
    choose(fixture, "Back");
    return link;
}

static bool mentions(const MenuFixture *fixture, const char *words) {
    return memmem(fixture->shown.data, fixture->shown.size, words, strlen(words)) != NULL;
}

// It starts on the Maps page.
static void paste_and_open(MenuFixture *fixture, const char *text) {
    focus_on(fixture, "Paste a link");
    SDL_SetClipboardText(text);
    SDL_PushEvent(&(SDL_Event){.key = {SDL_KEYDOWN, .keysym = {.sym = SDLK_v, .mod = KMOD_CTRL}}});
    run_frame(fixture);
    choose(fixture, "Open");
}

static PlayScreen *await_game(MenuFixture *fixture, PlayState state) {
    RUN_FRAMES_UNTIL(fixture, fixture->screens.game && fixture->screens.game->play->state == state);
    return fixture->screens.game->play;
}

// This returns the best from before, or 0.
static int win(MenuFixture *fixture) {
    const PlayScreen *play = await_game(fixture, PLAY_QUEST);
    for (int i = 0; i < 2; i++) {
        session_send_quest_command(
            play->connection->session,
            (QuestCommand){.kind = QUEST_MOVE_ON_MAP, .move.side = SIDE_EAST});
    }
    RUN_FRAMES_UNTIL(fixture, play->quest.win.value != 0);
    return play->quest.win.before;
}

static size_t count_own_maps(void) {
    json_t *maps = kept_maps_export();
    size_t count = json_object_size(maps);
    json_decref(maps);
    return count;
}

TEST(a_linked_quest_is_won_sent_on_and_kept_with_its_best) {
    MenuFixture *fixture = menu_fixture_create();
    // Another map has the name that its file would get.
    Path other = path_for_user(USER_DATA, "maps/two-steps.map");
    assert_true(directory_create(path_folder(other.text).text, &(Error){0}));
    write_text(other, "[tiles]\n...\n...\n...\n");
    Text link = link_to(fixture, QUEST);
    menu_open(&fixture->screens.main_menu, &MAPS_PAGE);
    paste_and_open(fixture, text_of("Look:\n> %.30s\n> %s.", link.text, link.text + 30).text);
    const PlayScreen *play = await_game(fixture, PLAY_QUEST);
    assert_string_equal(play->match_view.hud.feed.captions.items[0].caption.text.text,
                        "“Two Steps”, by Bea %s");
    assert_int_equal(win(fixture), 0);
    tap(fixture, SDL_CONTROLLER_BUTTON_A);
    wait_until_shown(fixture, "Two Steps\nA quest by Bea %s");
    choose(fixture, "Send it");
    assert_string_equal(copied_link(fixture).text, link.text);
    choose(fixture, "Back");
    assert_int_equal(count_own_maps(), 1);

    choose(fixture, "Keep it");
    context_flush_storage(&fixture->context);
    assert_int_equal(count_own_maps(), 2);
    choose(fixture, "More quests");
    wait_until_shown(fixture, "First Steps");
    screen_stack_show_title(&fixture->screens);
    Bytes text = {0};
    Space *space = space_from_text(QUEST);
    map_write_canonical(&space->map, &text);
    PlayRequest request = {.map = kept_maps_place("Two Steps", &text),
                           .room = room_settings_defaults(MODE_ARENA)};
    screen_stack_show_game(&fixture->screens,
                           &play_screen_create(&fixture->context, &request)->screen);
    assert_int_equal(win(fixture), 2);
    bytes_free(&text);
    space_destroy(space);
    menu_fixture_destroy(fixture);
}

TEST(a_linked_arena_is_played_from_play_online_in_its_mode_with_bots) {
    MenuFixture *fixture = menu_fixture_create();
    Space *space = open_space(TOPOLOGY_KLEIN, 20, 20, "name = Yard\nmode = territory\n");
    MapLink link;
    assert_true(map_link_write(&space->map, &link, &(Error){0}));
    space_destroy(space);
    choose(fixture, "Play online");
    SDL_strlcpy(fixture->context.typed_server.text, link.text, sizeof(PastedText));
    choose(fixture, "Join");
    const Match *match = &await_game(fixture, PLAY_ROUND)->connection->session->replica->match;
    assert_string_equal(match->world.space->map.name, "Yard");
    assert_int_equal(match->mode, MODE_TERRITORY);
    RUN_FRAMES_UNTIL(fixture, match_headcount(match).sides_alive == 3);
    menu_fixture_destroy(fixture);
}

TEST(a_cut_link_and_an_unfinished_map_each_say_why) {
    MenuFixture *fixture = menu_fixture_create();
    Text link = link_to(fixture, QUEST);
    menu_open(&fixture->screens.main_menu, &MAPS_PAGE);
    paste_and_open(fixture, text_of("%.40s", link.text).text);
    run_frame(fixture);
    assert_true(mentions(fixture, "cut short"));
    choose(fixture, "Close");
    paste_and_open(fixture, link.text);
    await_game(fixture, PLAY_QUEST);

    screen_stack_show_title(&fixture->screens);
    send(fixture, "name = Draft\nkind = quest\n[tiles]\n..g\n...\n...\n");
    assert_true(mentions(fixture, "Draft") && mentions(fixture, "spawn"));
    assert_false(mentions(fixture, "Copy the link"));
    choose(fixture, "Back");
    send(fixture, "[tiles]\nxxx\nx.x\nxxx\n");
    assert_true(mentions(fixture, "cannot be played"));
    assert_false(mentions(fixture, "Copy the link"));
    menu_fixture_destroy(fixture);
}

// The command is read before anything carries it out.
static MapToEdit change_played_map(MenuFixture *fixture, const PlayRequest *request) {
    screen_stack_show_game(&fixture->screens,
                           &play_screen_create(&fixture->context, request)->screen);
    await_game(fixture, PLAY_QUEST);
    Menu *menu = &fixture->screens.game_menu;
    leave_game(menu, MENU_EDIT_MAP);
    assert_int_equal(menu->command, MENU_EDIT_MAP);
    MapToEdit edit = menu->map_to_edit;
    menu->map_to_edit = (MapToEdit){0};
    return edit;
}

TEST(the_players_own_map_is_changed_itself_and_any_other_as_a_copy) {
    MenuFixture *fixture = menu_fixture_create();
    PlayRequest request = {0};
    assert_true(link_request_read(link_to(fixture, QUEST).text, &request, &(Error){0}));
    MapToEdit edit = change_played_map(fixture, &request);
    assert_string_equal(edit.file.text, "");
    assert_non_null(memmem(edit.copy.data, edit.copy.size, "Two Steps", strlen("Two Steps")));

    request = (PlayRequest){.room = request.room, .returns_to_page = true};
    assert_true(kept_maps_add("Mine", &edit.copy, &request.map, &(Error){0}));
    bytes_free(&edit.copy);
    edit = change_played_map(fixture, &request);
    assert_string_equal(edit.file.text, request.map.text);
    assert_int_equal(edit.copy.size, 0);
    menu_fixture_destroy(fixture);
}

TEST(a_desktops_link_leads_to_the_page_of_the_last_server) {
    MenuFixture *fixture = menu_fixture_create();
    Text bare = link_to(fixture, QUEST);
    assert_memory_equal(bare.text, "#map=", strlen("#map="));
    RemoteServer remote = {0};
    ServerSettings settings = server_settings_defaults();
    SDL_strlcpy(settings.page.url, "https://example.org/snake/", sizeof settings.page.url);
    remote_server_start(&remote, settings);
    PlayRequest request = {0};
    SDL_strlcpy(request.server.text, address_text(remote.address).text, SERVER_TEXT_CAPACITY);
    screen_stack_show_game(&fixture->screens,
                           &play_screen_create(&fixture->context, &request)->screen);
    RUN_FRAMES_UNTIL(fixture, fixture->context.preferences.last_page.text[0]);
    screen_stack_show_title(&fixture->screens);
    assert_string_equal(link_to(fixture, QUEST).text,
                        text_of("https://example.org/snake/%s", bare.text).text);
    menu_fixture_destroy(fixture);
    remote_server_stop(&remote);
}

RUN_TESTS(TEST_AT_HOME(a_linked_quest_is_won_sent_on_and_kept_with_its_best),
          TEST_AT_HOME(a_linked_arena_is_played_from_play_online_in_its_mode_with_bots),
          TEST_AT_HOME(a_cut_link_and_an_unfinished_map_each_say_why),
          TEST_AT_HOME(the_players_own_map_is_changed_itself_and_any_other_as_a_copy),
          TEST_AT_HOME(a_desktops_link_leads_to_the_page_of_the_last_server))
