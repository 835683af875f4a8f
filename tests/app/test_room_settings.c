// Each row of the table of a room's settings works, with the same bounds, in each of its places.
#include "app_support/home.h"
#include "daemon/setup.h"
#include "player_data/preferences.h"
#include "support/talking.h"

// What is typed, and the value that it means, or -1 if it is to be refused.
typedef struct {
    Text typed;
    int value;
} Trial;

typedef struct {
    Trial items[16];
    int count;
} Trials;

static void add_trial(Trials *trials, Text typed, int value) {
    assert_true(trials->count < COUNT_OF(trials->items));
    trials->items[trials->count++] = (Trial){.typed = typed, .value = value};
}

// `most_bots` is how many fit in that place, which is the only bound that the table leaves open.
static Trials trials_of(const RoomSetting *setting, int most_bots) {
    Trials trials = {0};
    if (setting->is_switch) {
        add_trial(&trials, text_of("yes"), 1);
        add_trial(&trials, text_of("no"), 0);
    } else if (setting->choices) {
        for (int i = 0; setting->choices[i]; i++) {
            if (setting->choices[i][0]) {
                add_trial(&trials, text_of("%s", setting->choices[i]), i);
            }
        }
    } else {
        int high = setting == &ROOM_SETTINGS[ROOM_SETTING_bots] ? most_bots : setting->high;
        add_trial(&trials, text_of("%d", setting->low), setting->low);
        add_trial(&trials, text_of("%d", setting->low - 1), -1);
        add_trial(&trials, text_of("%d", high), high);
        add_trial(&trials, text_of("%d", high + 1), -1);
    }
    add_trial(&trials, text_of("nonsense"), -1);
    return trials;
}

// `found` is -1 for a refusal.
static void assert_trial(const RoomSetting *setting, const Trial *trial, bool belongs, int found,
                         const char *place) {
    int wanted = belongs ? trial->value : -1;
    if (found != wanted) {
        fail_msg("%s = %s in %s gives %d, not %d", setting->name, trial->typed.text, place, found,
                 wanted);
    }
}

TEST(json_carries_each_value_that_is_allowed_and_no_other) {
    for (const RoomSetting *setting = ROOM_SETTINGS; setting < ROOM_SETTINGS + ROOM_SETTING_COUNT;
         setting++) {
        Trials trials = trials_of(setting, setting->high);
        for (const Trial *trial = trials.items; trial < trials.items + trials.count; trial++) {
            RoomSettings sent = room_settings_defaults(MODE_TRAILS);
            RoomSettings received = room_settings_defaults(MODE_ARENA);
            if (trial->value >= 0) {
                room_setting_set(setting, &sent, trial->value);
            }
            json_t *json = json_object();
            room_settings_to_json(&sent, json);
            room_settings_from_json(&received, json);
            json_object_set_new(json, setting->field, json_integer(INT32_MAX));
            room_settings_from_json(&received, json);
            json_decref(json);
            for (int i = 0; i < ROOM_SETTING_COUNT; i++) {
                assert_int_equal(room_setting_get(&ROOM_SETTINGS[i], &received),
                                 room_setting_get(&ROOM_SETTINGS[i], &sent));
            }
        }
    }
}

static int read_from_config(const RoomSetting *setting, const char *section, const char *typed) {
    Path file = home_path("snakefold.conf");
    write_text(file, text_of("[%s]\n%s = %s\n", section, setting->name, typed).text);
    Setup *setup = alloc_zeroed(1, sizeof *setup);
    int value = -1;
    if (setup_load(setup, &(Arguments){file.text}, &(Error){0})) {
        const ServerSettings *settings = &setup->config.settings;
        RoomTemplate room = server_settings_template(settings, "Pit", (Mode)settings->game.mode);
        value = room_setting_get(setting, &room.settings);
    }
    setup_free(setup);
    free(setup);
    return value;
}

TEST(the_config_file_has_the_tables_bounds) {
    static const struct {
        const char *name;
        int places;
    } SECTIONS[] = {
        {"game", IN_GAME_SECTION}, {"arena", IN_MODE_SECTIONS}, {"room Pit", IN_SERVER_CONFIG}};
    for (const RoomSetting *setting = ROOM_SETTINGS; setting < ROOM_SETTINGS + ROOM_SETTING_COUNT;
         setting++) {
        Trials trials = trials_of(setting, setting->high);
        for (const Trial *trial = trials.items; trial < trials.items + trials.count; trial++) {
            for (int i = 0; i < COUNT_OF(SECTIONS); i++) {
                assert_trial(setting, trial, setting->places & SECTIONS[i].places,
                             read_from_config(setting, SECTIONS[i].name, trial->typed.text),
                             SECTIONS[i].name);
            }
        }
    }
}

TEST(the_players_settings_have_the_tables_bounds) {
    for (const RoomSetting *setting = ROOM_SETTINGS; setting < ROOM_SETTINGS + ROOM_SETTING_COUNT;
         setting++) {
        const char *key = setting->settings_key ? setting->settings_key : setting->name;
        Trials trials = trials_of(setting, MOST_LOBBY_SEATS - 1);
        for (const Trial *trial = trials.items; trial < trials.items + trials.count; trial++) {
            write_text(path_for_user(USER_CONFIG, "settings.ini"),
                       text_of("[local]\n%s = %s\n", key, trial->typed.text).text);
            Preferences loaded;
            bool is_good = preferences_load(&loaded, &(Error){0});
            assert_trial(setting, trial, setting->places & IN_LOCAL_GAME,
                         is_good ? room_setting_get(setting, &loaded.room) : -1, "the settings");
        }
    }
}

// The host is the first client. Each member must have the server's value, changed or not.
static int set_in_lobby(Simulation *simulation, const RoomSetting *setting, const char *typed) {
    SimulatedClient *host = &simulation->clients[0];
    const RoomSettings *own = &simulation->server->rooms.items[0]->arena->settings;
    int before = room_setting_get(setting, own);
    host->chat.count = 0;
    say(simulation, host, text_of("/set %s %s", setting->name, typed).text);
    int after = room_setting_get(setting, own);
    for (int i = 0; i < simulation->client_count; i++) {
        assert_int_equal(room_setting_get(setting, &simulation->clients[i].session->room->settings),
                         after);
    }
    // Only a refusal is answered.
    if (host->chat.count > 0) {
        assert_int_equal(after, before);
        return -1;
    }
    return after;
}

TEST(a_hosts_set_has_the_tables_bounds_and_reaches_every_member) {
    enum { SEATS = 8 };
    Simulation *simulation =
        simulation_create(stock_space("torus"), (ServerSettings){.game.seats = SEATS, .seed = 1});
    SimulatedClient *host =
        join_as(simulation, "Host",
                (Joiner){.options.hello = {.opens_private_arena = true, .wants_lobby = true}});
    Joiner friend = {0};
    memcpy(friend.options.hello.code, session_arena_code(host->session), CODE_CAPACITY);
    join_as(simulation, "Player", friend);
    friend.options.hello.spectator = true;
    join_as(simulation, "Watcher", friend);
    for (const RoomSetting *setting = ROOM_SETTINGS; setting < ROOM_SETTINGS + ROOM_SETTING_COUNT;
         setting++) {
        Trials trials = trials_of(setting, SEATS - 1);
        for (const Trial *trial = trials.items; trial < trials.items + trials.count; trial++) {
            assert_trial(setting, trial, setting->places & IN_LOBBY,
                         set_in_lobby(simulation, setting, trial->typed.text), "a lobby");
        }
        // The server has to check too, since any program can send a command.
        Command command = {.kind = COMMAND_SET, .value = INT32_MAX};
        text_copy_printable(command.name, sizeof command.name, setting->name);
        host->chat.count = 0;
        assert_true(session_command(host->session, &command));
        simulation_run(simulation, SECOND);
        assert_int_equal(
            times_heard(host, setting->places & IN_LOBBY ? " takes " : "The settings are"), 1);
    }
    simulation_destroy(simulation);
}

RUN_TESTS(cmocka_unit_test(json_carries_each_value_that_is_allowed_and_no_other),
          TEST_AT_HOME(the_config_file_has_the_tables_bounds),
          TEST_AT_HOME(the_players_settings_have_the_tables_bounds),
          cmocka_unit_test(a_hosts_set_has_the_tables_bounds_and_reaches_every_member))
