// The settings file.
#include "app_support/home.h"
#include "player_data/preferences.h"

#include <sys/stat.h>
#include <unistd.h>

static Path settings_path(const char *ending) {
    return path_of("%s%s", path_for_user(USER_CONFIG, "settings.ini").text, ending);
}

static Preferences load_good(void) {
    Preferences loaded;
    Error error;
    if (!preferences_load(&loaded, &error)) {
        fail_msg("%s", error.text);
    }
    return loaded;
}

static void assert_same(const Preferences *found, const Preferences *wanted) {
#define assert_same_number(field) assert_int_equal(found->field, wanted->field)
    assert_same_number(skin);
    assert_same_number(quality);
    assert_same_number(fullscreen);
    assert_same_number(vsync);
    assert_same_number(frame_cap);
    assert_same_number(interface_scale);
    assert_same_number(volume);
    assert_same_number(music_volume);
    assert_same_number(magnification);
    assert_same_number(camera_distance);
    assert_same_number(view);
    assert_same_number(steady_camera);
    assert_same_number(reduced_motion);
    assert_same_number(record_games);
    assert_same_number(last_played_online);
    assert_same_number(room.mode);
    assert_same_number(room.bots);
    assert_same_number(room.bot_skill);
    assert_same_number(room.speed);
    assert_same_number(open_to_lan);
#undef assert_same_number
    assert_string_equal(found->name, wanted->name);
    assert_string_equal(found->map.text, wanted->map.text);
    assert_memory_equal(&found->bindings, &wanted->bindings, sizeof(Bindings));
    for (int i = 0; i < SERVERS_KEPT; i++) {
        assert_string_equal(found->favourites[i].text, wanted->favourites[i].text);
        assert_string_equal(found->recent[i].text, wanted->recent[i].text);
    }
}

TEST(every_setting_comes_back_as_it_was_saved) {
    Preferences saved = {"Zoë #1",
                         .skin = 2,
                         .quality = 3,
                         .fullscreen = true,
                         .frame_cap = 144,
                         .interface_scale = 120,
                         .volume = 10,
                         .music_volume = 90,
                         .magnification = 30,
                         .camera_distance = 150,
                         .view = VIEW_RETRO + 1,
                         .steady_camera = true,
                         .reduced_motion = true,
                         .bindings = bindings_default(),
                         .map = {"/my maps/a ; b.map"},
                         .room = {.mode = 1, .bots = 31, .bot_skill = 2, .speed = SPEED_FAST},
                         .open_to_lan = true,
                         .last_played_online = true};
    // These would start a comment and a quotation.
    bindings_set(&saved.bindings, ACTION_LEFT, 0, SDL_SCANCODE_SEMICOLON);
    bindings_set(&saved.bindings, ACTION_RIGHT, 1, SDL_SCANCODE_APOSTROPHE);
    bindings_set(&saved.bindings, ACTION_UP, 0, SDL_SCANCODE_SPACE);
    saved.bindings.keys[ACTION_CHAT][0] = SDL_SCANCODE_UNKNOWN;
    for (int i = 0; i < SERVERS_KEPT + 2; i++) {
        servers_remember(saved.recent, path_of("127.0.0.1:%d", 1 + i).text);
    }
    servers_remember(saved.favourites, "localhost");
    Error error;
    assert_true(preferences_save(&saved, &saved, &error));
    Preferences loaded = load_good();
    assert_same(&loaded, &saved);
    assert_string_equal(loaded.recent[0].text, "127.0.0.1:10");
    assert_int_not_equal(access(settings_path(".old").text, F_OK), 0);
}

TEST(a_bad_line_costs_only_itself_and_the_file_is_kept) {
    static const char *const BAD[] = {"[picture]\ninterface-scale = 0",
                                      "[picture]\ninterface-scale = 99999999999999999999",
                                      "[picture]\nquality = superb",
                                      "[picture]\nframe-cap = -1",
                                      "[picture]\ncamera-distance = 60",
                                      "[picture]\nstart-view = sideways",
                                      "[picture]\nfullscreen = perhaps",
                                      "[player]\nskin = 1000",
                                      "[player]\nname = \xff\xfe",
                                      "[local]\nbots = 64",
                                      "[local]\nmode = quest",
                                      "[keys]\nleft = Escape",
                                      "[keys]\nleft = No such key",
                                      "[snakefold]\nversion = 2",
                                      "no equals sign"};
    Preferences wanted = load_good();
    wanted.volume = wanted.music_volume = 30;
    for (int i = 0; i < COUNT_OF(BAD); i++) {
        Path text = path_of("%s\n[player]\nvolume = 30\n", BAD[i]);
        write_text(settings_path(""), text.text);
        Preferences loaded;
        Error error;
        if (preferences_load(&loaded, &error)) {
            fail_msg("no fault was found in %s", BAD[i]);
        }
        assert_non_null(strstr(error.text, "settings.ini"));
        assert_same(&loaded, &wanted);
        assert_true(preferences_save(&loaded, &loaded, &error));
        loaded = load_good();
        assert_same(&loaded, &wanted);
        assert_file_holds(settings_path(".old"), text.text);
    }
}

TEST(a_released_file_opens_whole_and_keeps_every_line_when_it_is_saved) {
    Bytes released = {0};
    Error error;
    assert_true(file_read_text(RELEASED_DIRECTORY "/eaceb9d/config/snakefold/settings.ini", 1 << 20,
                               &released, &error));
    write_text(settings_path(""), (const char *)released.data);
    Preferences loaded = load_good();
    assert_true(loaded.steady_camera);
    assert_int_equal(loaded.magnification, 100);
    assert_int_equal(remove(settings_path("").text), 0);
    assert_true(preferences_save(&loaded, &loaded, &error));
    Bytes saved = {0};
    assert_true(file_read_text(settings_path("").text, 1 << 20, &saved, &error));
    char *rest = NULL;
    for (char *line = strtok_r((char *)released.data, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        if (!strstr((const char *)saved.data, text_of("%s\n", line).text)) {
            fail_msg("the saved file lacks '%s'", line);
        }
    }
    bytes_free(&saved);
    bytes_free(&released);
}

TEST(saving_keeps_comments_order_unknown_keys_and_line_endings) {
    write_text(settings_path(""), "\xEF\xBB\xBF# Mine\r\n[Picture]\r\nvsync : off ; it tears\r\n"
                                  "frame_cap=50  # quiet\r\nquality = superb\r\n\r\n"
                                  "[later]\r\nshine = 3\r\n"
                                  "[player]\r\nvolum = 3\r\nname = # none\r\n; The end");
    Preferences before;
    assert_false(preferences_load(&before, &(Error){0}));
    Preferences after = before;
    after.frame_cap = 60;
    memcpy(after.name, "Ada", 4);
    assert_true(preferences_save(&before, &after, &(Error){0}));
    Bytes saved = {0};
    assert_true(file_read(settings_path("").text, 1 << 20, &saved, &(Error){0}));
    bytes_put_fixed(&saved, 0, 1);
    const char *text = (const char *)saved.data;
    assert_ptr_equal(strstr(text, "\xEF\xBB\xBF# Mine\r\n[Picture]\r\nvsync : off ; it tears\r\n"
                                  "frame_cap=60  # quiet\r\n# quality = superb\r\n"
                                  "quality = automatic\r\n"),
                     text);
    assert_non_null(strstr(text, "\r\n\r\n[later]\r\nshine = 3\r\n[player]\r\nvolum = 3\r\n"
                                 "name = \"Ada\" # none\r\nskin = 0\r\n"));
    assert_non_null(strstr(text, "; The end\r\n\r\n[snakefold]\r\nversion = 1\r\n"));
    Preferences loaded;
    Error error;
    assert_false(preferences_load(&loaded, &error));
    assert_non_null(strstr(error.text, "unknown section 'later'"));
    assert_same(&loaded, &after);
    assert_true(preferences_save(&loaded, &loaded, &error));
    assert_file_holds(settings_path(""), text);
    bytes_free(&saved);
}

TEST(two_windows_each_keep_their_change) {
    Preferences before = load_good();
    Preferences first = before;
    Preferences second = before;
    first.volume = 10;
    bindings_set(&first.bindings, ACTION_BOOST, 0, SDL_SCANCODE_B);
    second.steady_camera = true;
    memcpy(second.name, "Ada", 4);
    assert_true(preferences_save(&before, &first, &(Error){0}));
    assert_true(preferences_save(&before, &second, &(Error){0}));
    second.volume = first.volume;
    second.bindings = first.bindings;
    Preferences loaded = load_good();
    assert_same(&loaded, &second);
}

TEST(a_symbolic_link_stays_one) {
    write_text(settings_path(".real"), "[player]\nvolume = 20\n");
    assert_int_equal(symlink("settings.ini.real", settings_path("").text), 0);
    Preferences before = load_good();
    Preferences after = before;
    after.vsync = false;
    assert_true(preferences_save(&before, &after, &(Error){0}));
    assert_int_equal(rename(settings_path(".real").text, settings_path("").text), 0);
    Preferences loaded = load_good();
    assert_same(&loaded, &after);
}

TEST(a_file_that_cannot_be_read_is_left_alone) {
    enum { NOBODY = 65534 };
    write_text(settings_path(""), "[player]\nvolume = 20\n");
    Preferences before = load_good();
    assert_int_equal(chmod(settings_path("").text, 0), 0);
    // Root can read anything, so it asks as someone else, who may still write in the folder.
    bool is_root = getuid() == 0;
    assert_true(chmod(home_path("").text, 0755) == 0 &&
                chmod(home_path(".config").text, 0755) == 0 &&
                chmod(path_for_user(USER_CONFIG, "").text, 0777) == 0);
    assert_true(!is_root || setresuid(NOBODY, NOBODY, 0) == 0);
    Error error;
    bool saved = preferences_save(&before, &before, &error);
    assert_true(!is_root || setresuid(0, 0, 0) == 0);
    assert_false(saved);
    assert_non_null(strstr(error.text, "left alone"));
    assert_int_equal(chmod(settings_path("").text, 0600), 0);
    assert_file_holds(settings_path(""), "[player]\nvolume = 20\n");
}

TEST(a_file_from_a_windows_editor_is_read) {
    write_text(settings_path(""),
               "\xEF\xBB\xBF[player]\r\nname = Ada\r\nvolume = 20\r\n\r\n[keys]\r\nboost = B\r\n");
    Preferences loaded = load_good();
    assert_string_equal(loaded.name, "Ada");
    assert_int_equal(loaded.volume, 20);
    assert_int_equal(loaded.bindings.keys[ACTION_BOOST][0], SDL_SCANCODE_B);
}

TEST(a_player_who_had_turned_the_sound_off_gets_no_music_until_they_ask) {
    write_text(settings_path(""), "[player]\nvolume = 0\n");
    Preferences silent = load_good();
    assert_int_equal(silent.music_volume, 0);
    Preferences with_effects = silent;
    with_effects.volume = 50;
    assert_true(preferences_save(&silent, &with_effects, &(Error){0}));
    assert_int_equal(load_good().music_volume, 0);
    write_text(settings_path(""), "[player]\nmusic-volume = 40\nvolume = 0\n");
    assert_int_equal(load_good().music_volume, 40);
}

TEST(taking_a_key_from_another_action_leaves_that_one_a_key) {
    write_text(settings_path(""), "[keys]\nview = M\n");
    Preferences loaded = load_good();
    assert_int_equal(loaded.bindings.keys[ACTION_VIEW][0], SDL_SCANCODE_M);
    assert_int_equal(loaded.bindings.keys[ACTION_OVERVIEW][0], SDL_SCANCODE_V);
    write_text(settings_path(""), "[keys]\noverview = V\n");
    loaded = load_good();
    assert_int_equal(loaded.bindings.keys[ACTION_OVERVIEW][0], SDL_SCANCODE_V);
    assert_int_equal(loaded.bindings.keys[ACTION_VIEW][0], SDL_SCANCODE_M);
}

RUN_TESTS(TEST_AT_HOME(every_setting_comes_back_as_it_was_saved),
          TEST_AT_HOME(a_bad_line_costs_only_itself_and_the_file_is_kept),
          TEST_AT_HOME(a_released_file_opens_whole_and_keeps_every_line_when_it_is_saved),
          TEST_AT_HOME(two_windows_each_keep_their_change),
          TEST_AT_HOME(saving_keeps_comments_order_unknown_keys_and_line_endings),
          TEST_AT_HOME(a_symbolic_link_stays_one),
          TEST_AT_HOME(a_file_that_cannot_be_read_is_left_alone),
          TEST_AT_HOME(a_file_from_a_windows_editor_is_read),
          TEST_AT_HOME(a_player_who_had_turned_the_sound_off_gets_no_music_until_they_ask),
          TEST_AT_HOME(taking_a_key_from_another_action_leaves_that_one_a_key))
