#include "player_data/preferences.h"

#include "ai/bot_ai.h"
#include "base/alloc.h"
#include "config/ini_file.h"
#include "rules/match.h"
#include "system/name.h"
#include "system/translate.h"
#include "system/words.h"

#include <unistd.h>

enum {
    FILE_VERSION = 1,
    NOT_IN_FILE = -1,
    MOST_SETTINGS = 128 + ROOM_SETTING_COUNT,
    KEY_COUNT = ACTION_COUNT * KEYS_PER_ACTION
};

// These are the settings as the file has them. The table points into this, so it stays at one
// address.
typedef struct {
    int version;
    Preferences values;
    char keys[KEY_COUNT][32];
    char buttons[ACTION_COUNT][32];
    char names[MOST_SETTINGS][24];
    const char *views[VIEW_COUNT + 2];
    Setting settings[MOST_SETTINGS];
    int count;
} Table;

// These are in the order of snake_colour.
const char *const COLOUR_NAMES[] = {"any",  "green",  "red",  "sky",  "orange", "pink",    "white",
                                    "mint", "violet", "lime", "blue", "peach",  "crimson", NULL};
_Static_assert(COUNT_OF(COLOUR_NAMES) == COLOUR_COUNT + 2, "each colour has a name");

static Preferences defaults(void) {
    RoomSettings room = room_settings_defaults(MODE_ARENA);
    // The player takes the place of one.
    room.bots--;
    return (Preferences){.vsync = true,
                         .interface_scale = 100,
                         .volume = 70,
                         .music_volume = 70,
                         .magnification = 100,
                         .camera_distance = 100,
                         .record_games = true,
                         .bindings = bindings_default(),
                         .map = {"shift"},
                         .room = room};
}

// The first of a name has no number.
static void add_text(Table *table, const char *section, const char *name, int number, char *text,
                     size_t capacity) {
    char *full = table->names[table->count];
    snprintf(full, sizeof table->names[0], number ? "%s-%d" : "%s", name, number + 1);
    table->settings[table->count] =
        (Setting){.section = section, .name = full, .capacity = capacity};
    table->settings[table->count++].text = text;
}

static void add_room_settings(Table *table) {
    for (const RoomSetting *setting = ROOM_SETTINGS; setting < ROOM_SETTINGS + ROOM_SETTING_COUNT;
         setting++) {
        if (setting->places & IN_LOCAL_GAME) {
            Setting key = room_setting_key(setting, &table->values.room, "local");
            if (setting->settings_key) {
                key.name = setting->settings_key;
            }
            // A custom game has no more seats than a lobby, and the player needs one.
            if (setting == &ROOM_SETTINGS[ROOM_SETTING_bots]) {
                key.high = MOST_LOBBY_SEATS - 1;
            }
            table->settings[table->count++] = key;
        }
    }
}

static void add_bindings(Table *table) {
    const Bindings *bindings = &table->values.bindings;
    for (int action = 0; action < ACTION_COUNT; action++) {
        for (int slot = 0; slot < KEYS_PER_ACTION; slot++) {
            char *key = table->keys[action * KEYS_PER_ACTION + slot];
            SDL_strlcpy(key, SDL_GetScancodeName(bindings->keys[action][slot]),
                        sizeof table->keys[0]);
            add_text(table, "keys", ACTIONS[action].name, slot, key, sizeof table->keys[0]);
        }
    }
    for (int i = 0; i < ACTION_COUNT; i++) {
        const char *name = SDL_GameControllerGetStringForButton(bindings->buttons[i]);
        SDL_strlcpy(table->buttons[i], name ? name : "", sizeof table->buttons[i]);
        add_text(table, "buttons", ACTIONS[i].name, 0, table->buttons[i], sizeof table->buttons[i]);
    }
}

static void add_servers(Table *table, const char *name, ServerText *list) {
    for (int i = 0; i < SERVERS_KEPT; i++) {
        add_text(table, "servers", name, i, list[i].text, SERVER_TEXT_CAPACITY);
    }
}

static void lay_out(Table *table, const Preferences *preferences) {
    static const char *const QUALITIES[] = {"automatic", "low", "medium", "high", NULL};
    *table = (Table){.version = FILE_VERSION, .values = *preferences};
    table->views[0] = "map";
    memcpy(table->views + 1, VIEW_NAMES, VIEW_COUNT * sizeof *VIEW_NAMES);
    Preferences *own = &table->values;
    const Setting fixed[] = {
        {"snakefold", "version", .number = &table->version, .low = 1, .high = FILE_VERSION},
        {"player", "name", .text = own->name, .capacity = sizeof own->name},
        {"player", "skin", .number = &own->skin, .high = ACHIEVEMENT_COUNT},
        {"player", "colour", .number = &own->colour, .choices = COLOUR_NAMES},
        {"player", "language", .text = own->language, .capacity = sizeof own->language},
        {"player", "record-games", .flag = &own->record_games},
        {"player", "last-played-online", .flag = &own->last_played_online},
        {"player", "daily-server", .text = own->daily_server.text,
         .capacity = SERVER_TEXT_CAPACITY},
        {"player", "last-page", .text = own->last_page.text, .capacity = SERVER_TEXT_CAPACITY},
        {"player", "mouse-steers", .flag = &own->mouse_steers},
        {"player", "volume", .number = &own->volume, .high = 100},
        {"player", "music-volume", .number = &own->music_volume, .high = 100},
        {"picture", "quality", .number = &own->quality, .choices = QUALITIES},
        {"picture", "fullscreen", .flag = &own->fullscreen},
        {"picture", "vsync", .flag = &own->vsync},
        {"picture", "frame-cap", .number = &own->frame_cap, .high = 1000},
        {"picture", "interface-scale", .number = &own->interface_scale, .low = 70, .high = 200},
        {"picture", "steady-camera", .flag = &own->steady_camera},
        {"picture", "reduced-motion", .flag = &own->reduced_motion},
        {"picture", "magnification", .number = &own->magnification, .high = 100},
        {"picture", "camera-distance", .number = &own->camera_distance, .low = 70, .high = 150},
        {"picture", "start-view", .number = &own->view, .choices = table->views},
        {"local", "map", .text = own->map.text, .capacity = sizeof own->map.text},
        {"local", "open-to-lan", .flag = &own->open_to_lan},
    };
    memcpy(table->settings, fixed, sizeof fixed);
    table->count = COUNT_OF(fixed);
    add_room_settings(table);
    add_bindings(table);
    add_servers(table, "favourite", own->favourites);
    add_servers(table, "recent", own->recent);
}

static Path file_path(void) {
    return path_for_user(USER_CONFIG, "settings.ini");
}

// Esc is the way to the menu, so nothing else may have it.
static bool take_keys(Table *table, Error *error) {
    bool good = true;
    for (int i = 0; i < KEY_COUNT; i++) {
        SDL_Scancode key = SDL_GetScancodeFromName(table->keys[i]);
        int action = i / KEYS_PER_ACTION;
        // A default must not take its key back from an action that the player gave it to.
        if (key != SDL_SCANCODE_UNKNOWN && (int)key == ACTIONS[action].keys[i % KEYS_PER_ACTION]) {
            continue;
        }
        if (key != SDL_SCANCODE_UNKNOWN && key != SDL_SCANCODE_ESCAPE) {
            bindings_set(&table->values.bindings, action, i % KEYS_PER_ACTION, key);
        } else if (table->keys[i][0]) {
            good = FAIL(error, _("%s: '%s' is not a key that '%s' can have"), file_path().text,
                        table->keys[i], ACTIONS[action].name);
        } else {
            table->values.bindings.keys[action][i % KEYS_PER_ACTION] = SDL_SCANCODE_UNKNOWN;
        }
    }
    return good;
}

// Start is the way to the menu.
static bool take_buttons(Table *table, Error *error) {
    bool good = true;
    for (int action = 0; action < ACTION_COUNT; action++) {
        const char *name = table->buttons[action];
        int button = SDL_GameControllerGetButtonFromString(name);
        if (name[0] && (button < 0 || button == SDL_CONTROLLER_BUTTON_START)) {
            good = FAIL(error, _("%s: '%s' is not a button that '%s' can have"), file_path().text,
                        name, ACTIONS[action].name);
        } else if (button != ACTIONS[action].button) {
            bindings_set_button(&table->values.bindings, (Action)action, button);
        }
    }
    return good;
}

static bool take_name(Preferences *preferences, Error *error) {
    if (!preferences->name[0]) {
        return true;
    }
    char tidy[NAME_CAPACITY];
    if (!name_tidy(preferences->name, tidy, sizeof tidy, error)) {
        preferences->name[0] = '\0';
        return FAIL(error, "%s: %s", file_path().text, error->text);
    }
    snprintf(preferences->name, sizeof preferences->name, "%s", tidy);
    return true;
}

// Without a volume of its own the music takes the sound's, so a player who has turned that off gets
// no music.
static void take_music_volume(Preferences *preferences) {
    if (preferences->music_volume == NOT_IN_FILE) {
        preferences->music_volume = preferences->volume;
    }
}

static void keep_copy(const Path *path) {
    Bytes copy = {0};
    Error ignored;
    if (file_read(path->text, INI_MOST_BYTES, &copy, &ignored)) {
        file_replace(path_of("%s.old", path->text).text, copy.data, copy.size, &ignored);
    }
    bytes_free(&copy);
}

bool preferences_load(Preferences *preferences, Error *error) {
    *preferences = defaults();
    Path path = file_path();
    if (access(path.text, F_OK) != 0) {
        return true;
    }
    Table table;
    lay_out(&table, preferences);
    table.values.music_volume = NOT_IN_FILE;
    bool good = ini_file_read(path.text, table.settings, table.count, error);
    take_music_volume(&table.values);
    // Every part is taken, whatever went wrong before it, but only the first fault is reported.
    Error later;
    if (!take_keys(&table, good ? error : &later)) {
        good = false;
    }
    if (!take_buttons(&table, good ? error : &later)) {
        good = false;
    }
    if (!take_name(&table.values, good ? error : &later)) {
        good = false;
    }
    *preferences = table.values;
    if (!good) {
        keep_copy(&path);
    }
    return good;
}

// This lays out what the file has now, with the changes made to it.
static void merge(Table *table, const Preferences *before, const Preferences *after) {
    Table old;
    Table changed;
    Preferences stored = *before;
    if (access(file_path().text, F_OK) == 0) {
        preferences_load(&stored, &(Error){0});
    }
    lay_out(table, &stored);
    lay_out(&old, before);
    lay_out(&changed, after);
    for (int i = 0; i < table->count; i++) {
        if (!setting_equals(&old.settings[i], &changed.settings[i])) {
            setting_copy(&changed.settings[i], &table->settings[i]);
        }
    }
}

bool preferences_save(const Preferences *before, const Preferences *after, Error *error) {
    Table table;
    merge(&table, before, after);
    return directory_create(path_for_user(USER_CONFIG, "").text, error) &&
           ini_file_write(file_path().text, table.settings, table.count, error);
}

bool preferences_write_edited(void (*edit)(void *context, const Setting *setting), void *context,
                              Error *error) {
    Table table;
    Preferences usual = defaults();
    lay_out(&table, &usual);
    for (int i = 0; i < table.count; i++) {
        edit(context, &table.settings[i]);
    }
    return directory_create(path_for_user(USER_CONFIG, "").text, error) &&
           ini_file_write(file_path().text, table.settings, table.count, error);
}

void preferences_print(const Preferences *preferences, Bytes *out) {
    Table table;
    lay_out(&table, preferences);
    ini_text_write("", 0, table.settings, table.count, out);
}

static void add_missing_servers(ServerText *list, const ServerText *more) {
    for (int i = 0; i < SERVERS_KEPT; i++) {
        int place = 0;
        while (place < SERVERS_KEPT && list[place].text[0] &&
               SDL_strcasecmp(list[place].text, more[i].text) != 0) {
            place++;
        }
        if (place < SERVERS_KEPT && !list[place].text[0]) {
            list[place] = more[i];
        }
    }
}

void preferences_adopt(Preferences *preferences, const char *text) {
    if (!text) {
        return;
    }
    const Preferences usual = defaults();
    Table theirs;
    lay_out(&theirs, &usual);
    ini_text_read(text, theirs.settings, theirs.count);
    take_keys(&theirs, &(Error){0});
    take_buttons(&theirs, &(Error){0});
    // A path on another computer leads nowhere on this one.
    if (strchr(theirs.values.map.text, '/')) {
        theirs.values.map = usual.map;
    }
    Table own;
    Table unchanged;
    lay_out(&own, preferences);
    lay_out(&unchanged, &usual);
    for (int i = 0; i < own.count; i++) {
        if (strcmp(own.settings[i].section, "servers") != 0 &&
            setting_equals(&own.settings[i], &unchanged.settings[i])) {
            setting_copy(&theirs.settings[i], &own.settings[i]);
        }
    }
    *preferences = own.values;
    // Controls come as a set, since a mixture could give one key to two actions.
    if (memcmp(&preferences->bindings, &usual.bindings, sizeof usual.bindings) == 0) {
        preferences->bindings = theirs.values.bindings;
    }
    add_missing_servers(preferences->favourites, theirs.values.favourites);
    add_missing_servers(preferences->recent, theirs.values.recent);
}

bool servers_forget(ServerText *list, const char *server) {
    for (int i = 0; i < SERVERS_KEPT; i++) {
        if (SDL_strcasecmp(list[i].text, server) == 0) {
            memmove(list + i, list + i + 1, (size_t)(SERVERS_KEPT - 1 - i) * sizeof *list);
            list[SERVERS_KEPT - 1] = (ServerText){0};
            return true;
        }
    }
    return false;
}

void servers_remember(ServerText *list, const char *server) {
    servers_forget(list, server);
    memmove(list + 1, list, (SERVERS_KEPT - 1) * sizeof *list);
    SDL_strlcpy(list[0].text, server, sizeof list[0].text);
}
