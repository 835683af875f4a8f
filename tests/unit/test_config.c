// The server's config file: what it means however it is saved, and how its mistakes are named.
#include "config/ini_file.h"
#include "daemon/setup.h"
#include "support/fixtures.h"

#include <unistd.h>

static Path write_temporary(const char *text, size_t size) {
    Path file = path_of("%s/snakefold-test-XXXXXX", P_tmpdir);
    close(mkstemp(file.text));
    assert_true(file_replace(file.text, text, size, &(Error){0}));
    return file;
}

// An error is left without the file's name, which it must start with.
static bool load_bytes(const char *text, size_t size, Config *config, Error *error) {
    Path file = write_temporary(text, size);
    Setup *setup = alloc_zeroed(1, sizeof *setup);
    bool good = setup_load(setup, &(Arguments){file.text}, error);
    *config = setup->config;
    setup_free(setup);
    free(setup);
    unlink(file.text);
    if (!good) {
        assert_memory_equal(error->text, file.text, strlen(file.text));
        error_format(error, "%s", error->text + strlen(file.text));
    }
    return good;
}

static Config load(const char *text) {
    Config config;
    Error error;
    if (!load_bytes(text, strlen(text), &config, &error)) {
        fail_msg("%s", error.text);
    }
    return config;
}

static void assert_same_settings(Config first, Config second) {
    ConfigTable tables[] = {config_table(&first), config_table(&second)};
    Bytes texts[2] = {0};
    for (int i = 0; i < 2; i++) {
        for (const Setting *key = tables[i].keys; key < tables[i].keys + tables[i].count; key++) {
            bytes_print(&texts[i], "\n%s = ", key->name);
            setting_print(key, &texts[i]);
        }
        bytes_put_fixed(&texts[i], 0, 1);
    }
    assert_string_equal(texts[0].data, texts[1].data);
    bytes_free(&texts[0]);
    bytes_free(&texts[1]);
}

static void assert_refused(const char *text, size_t size, const char *start) {
    Config config;
    Error error = {"no error"};
    if (load_bytes(text, size, &config, &error) || strncmp(error.text, start, strlen(start)) != 0) {
        fail_msg("expected \"%s\", got \"%s\"", start, error.text);
    }
}

TEST(each_mistake_is_named_at_its_line) {
    static const char *const CASES[][2] = {
        {"[limits]\n\nmax-player = 3", ":3: unknown key 'max-player'; did you mean 'max-players'?"},
        {"#\r\n[sever]\r\n#\r\nport = 1", ":2: unknown section 'sever'; did you mean 'server'?"},
        {"[server]\rbots = 1", ":2: 'bots' belongs under [game], not [server]"},
        {"[game]\nbots = 1\nBots = 2", ":3: 'bots' is already set on line 2"},
        {"[game]\nbots 4\nbats = 1", ":2: expected KEY = VALUE"},
        {"[game\nbots = 1", ":1: expected KEY = VALUE"},
        {"port = 65536", ":1: 'port' takes a whole number from 0 to 65535, not '65536'"},
        {"keep-megabytes = 1,000", ":1: 'keep-megabytes' takes a whole number"},
        {"version = 2", ":1: 'version' takes"},
        {"record = maybe", ":1: 'record' takes yes or no, not 'maybe'"},
        {"mode = quest", ":1: 'mode' takes one of arena, survival, territory, trails, not 'quest'"},
        {"motd = caf\xE9", ":1: 'motd' takes printable UTF-8 text"},
        {"motd = \"Hello", ":1: 'motd' has a value that starts with a quote"},
        {"password = #secret", ":1: 'password' has a # that may start a comment"},
        {"name = Server #1", ":1: 'name' has a # that may start a comment"},
        {"\nname =", ":2: A name needs"},
        {"state-dir =", ":1: 'state-dir' needs a folder"},
        {"arena-size = 4\nbots = 5", ":2: 5 bots do not fit in an arena-size of 4"},
        {"[arena]\nenabled = no", ":2: arena is the mode for players who ask for none"},
        {"password = a\npassword-file = b", ":2: set 'password' or 'password-file', not both"},
        {"password-file = /no/such", ":1: /no/such: No such file"},
        {"map-folders = /no/such", ":1: cannot use the folder /no/such"},
        {"[arena]\nmaps = ,", ":2: the list of maps for the arena mode is empty"},
        {"[room]\nbots = 1", ":1: write [room NAME]"},
        {"[room Pit]\n[Room \"PIT\"]", ":2: there is a room called 'PIT' already"},
        {"[room Pit]\nport = 1", ":2: 'port' belongs under [server]"},
        {"[room A]\n[room B.c*]\nmaps = absent", ":3: "},
        {"[room Pit]\narena-size = 2\nbots = 3", ":3: 3 bots do not fit"},
        {"[moderation]\nmoderators = abc", ":2: 'abc' is not a key"},
        {"[survival]\nmaps = second-thoughts", ":2: second-thoughts: this map is a quest"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        assert_refused(CASES[i][0], strlen(CASES[i][0]), CASES[i][1]);
    }
    static const char UTF16[] = "\xFF\xFE#\0\n\0";
    assert_refused(UTF16, sizeof UTF16 - 1, ":1: this is not UTF-8 text");
    char comment[INI_LONGEST_LINE + 1];
    memset(comment, '#', sizeof comment);
    assert_refused(comment, sizeof comment, ":1: the line is over the limit");
}

TEST(a_server_on_sqlite_backs_up_daily_unless_it_is_told_not_to) {
    assert_int_equal(load("").backups.seconds, 86400);
    assert_int_equal(load("[backups]\nevery =").backups.seconds, 0);
    assert_int_equal(load("database = postgresql:///snakefold").backups.seconds, 0);
}

TEST(files_as_people_save_them_mean_the_same) {
    static const char *const SAME[] = {
        ("\xEF\xBB\xBF[server]\r\nname = The Pit\r\n[game]\r\nbot-skill = hard\r\n[replays]\r\n"
         "record = true\r\n"),
        "# Old\r[server]\rname = The Pit\r[game]\rbot-skill = hard\r[replays]\rrecord = 1\r",
        "[SERVER]\nName=The Pit\n[ Game ]\nBOT_SKILL=Hard\n[Replays]\nRecord=ON",
        " [server]\n\tname = The Pit \n\t[game]\n  bot skill: hard\n [replays]\n   record\t=\tyes",
        "name = \"The Pit\" # was \"Pit\"\nbot-skill = 'hard'\nrecord = \"yes\"",
        "name\u00a0= The Pit\nbot-skill =\u00a0hard\u00a0\nrecord\u00a0=\u00a0yes",
        "; Mine\nname = The Pit ; for now\nbot-skill = hard #easy\nrecord = yes ;no",
    };
    Config plain =
        load("[server]\nname = The Pit\n[game]\nbot-skill = hard\n[replays]\nrecord = yes\n");
    assert_string_equal(plain.settings.name, "The Pit");
    assert_true(plain.settings.record);
    for (int i = 0; i < COUNT_OF(SAME); i++) {
        assert_same_settings(load(SAME[i]), plain);
    }
    Config marks = load("password = a#b;c\nmotd = \"We're \"it\", #1 ; come in\"");
    assert_string_equal(marks.settings.password, "a#b;c");
    assert_string_equal(marks.settings.greeting, "We're \"it\", #1 ; come in");
}

TEST(a_room_has_the_settings_of_its_mode_where_it_has_none) {
    Config config = load(
        "[Room  Light cycles ]\nMode = trails\nbots = 30\n[room B]\narena-size = 4\nmaps = klein\n"
        "[game]\nspeed = fast\n[trails]\nround-seconds = 44");
    const RoomTemplate *rooms = config.settings.standing_rooms;
    const RoomSettings *first = &rooms[0].settings;
    const RoomSettings *second = &rooms[1].settings;
    assert_string_equal(rooms[0].name, "Light cycles");
    assert_true(first->cutting && first->speed == SPEED_FAST && first->round_seconds == 44 &&
                first->seats == 30);
    assert_string_equal(config.maps.rotations[FIRST_ROOM_ROTATION], "grid");
    assert_true(second->mode == MODE_ARENA && second->bots == 4 && !second->cutting &&
                rooms[1].is_offered);
    assert_string_equal(config.maps.rotations[FIRST_ROOM_ROTATION + 1], "klein");
    assert_int_equal(config.settings.game.bots, ROOM_SETTINGS[ROOM_SETTING_bots].usual);
}

TEST(paths_are_taken_from_the_files_folder) {
    static const char SECRET[] = "sesame\n";
    Path secret = write_temporary(SECRET, strlen(SECRET));
    Config config =
        load(path_of("state-dir = state\npassword-file = %s", path_stem(secret.text).text).text);
    unlink(secret.text);
    assert_string_equal(config.state_directory.text, P_tmpdir "/state");
    assert_string_equal(config.settings.password, "sesame");
}

TEST(the_shipped_file_shows_every_key_with_its_real_default) {
    setenv("HOME", "/home/operator", true);
    unsetenv("XDG_DATA_HOME");
    Error error;
    Bytes shipped = {0};
    assert_true(file_read_text(RELEASED_DIRECTORY "/../../deploy/snakefold.conf", INI_MOST_BYTES,
                               &shipped, &error));
    char *text = (char *)shipped.data;
    assert_same_settings(load(text), load(""));
    for (char *line = text; (line = strstr(line, "\n#")); line++) {
        line[1] = line[2] >= 'a' && line[2] <= 'z' ? ' ' : '#';
    }
    assert_same_settings(load(text), load(""));

    Config config = config_defaults();
    ConfigTable table = config_table(&config);
    Path file = write_temporary(text, strlen(text));
    assert_true(ini_file_read(file.text, table.keys, table.count, &error));
    unlink(file.text);
    bytes_free(&shipped);
    for (const Setting *key = table.keys; key < table.keys + table.first_room_key; key++) {
        if (!key->line) {
            fail_msg("'%s' is missing from [%s]", key->name, key->section);
        }
    }
}

RUN_TESTS(cmocka_unit_test(each_mistake_is_named_at_its_line),
          cmocka_unit_test(files_as_people_save_them_mean_the_same),
          cmocka_unit_test(a_server_on_sqlite_backs_up_daily_unless_it_is_told_not_to),
          cmocka_unit_test(a_room_has_the_settings_of_its_mode_where_it_has_none),
          cmocka_unit_test(paths_are_taken_from_the_files_folder),
          cmocka_unit_test(the_shipped_file_shows_every_key_with_its_real_default))
