// This is how a room is played. Every flag, config key, settings key, menu row, /set and
// description of a room comes from the table here, so a new setting is one row and the code that
// obeys it.
#pragma once

#include "ai/bot_ai.h"
#include "base/marks.h"
#include "config/setting.h"
#include "rules/mode.h"
#include "rules/speed.h"
#include "system/options.h"
#include "system/text.h"

#include <jansson.h>

// This says where a setting can be given.
typedef enum {
    // It goes under [game] in the server's config file. This and the next also give it a key under
    // [room NAME], and a flag of snakefold-server.
    IN_GAME_SECTION = 1,
    // It goes under each mode's own section.
    IN_MODE_SECTIONS = 2,
    // A room's host sets it, with a row in the lobby or with /set.
    IN_LOBBY = 4,
    // It is for a game on this computer, and has a flag of snakefold, a key under [local] in the
    // player's settings, and a row in Custom game.
    IN_LOCAL_GAME = 8,
    // It is a flag of snakefold-bot tournament.
    IN_TOURNAMENT = 16,
    IN_SERVER_CONFIG = IN_GAME_SECTION | IN_MODE_SECTIONS,
} SettingPlaces;

// Each row has the type and name of a field of RoomSettings, and then that field's RoomSetting.
// A bool is a switch, an int with `choices` is one of those words, and any other int is a number.
// The lobby shows them in this order.
// clang-format off
#define EACH_ROOM_SETTING(ROW) \
    ROW(int, mode, .name = "mode", .label = NC_("room setting", "Mode"), .argument = "MODE", .choices = ROUND_MODE_NAMES, \
        .in_words = mode_in_words, .help = "what is played", \
        .places = IN_GAME_SECTION | IN_LOBBY | IN_LOCAL_GAME | IN_TOURNAMENT) \
    ROW(int, first_to, .name = "first-to", .label = NC_("room setting", "Match"), .high = 99, .usual = 3, \
        .in_words = first_to_in_words, .zero_label = NC_("room setting", "No end"), .steps = STEPS(0, 1, 2, 3, 4, 5, 7, 10), \
        .help = "the wins that take a match", \
        .places = IN_LOBBY) \
    ROW(int, round_seconds, .name = "round-seconds", .label = NC_("room setting", "Round"), .low = 1, .high = 86400, \
        .in_words = time_in_words, .steps = STEPS(15, 30, 60, 90, 120, 180, 300, 600), \
        .help = "the length of a round", \
        .places = IN_MODE_SECTIONS | IN_LOBBY | IN_TOURNAMENT) \
    ROW(int, speed, .name = "speed", .label = NC_("room setting", "Speed"), .argument = "SPEED", .choices = SPEED_NAMES, \
        .in_words = speed_in_words, .usual = SPEED_NORMAL, .help = "how fast snakes move", \
        .places = IN_GAME_SECTION | IN_LOBBY | IN_LOCAL_GAME, .custom_game_row = 3) \
    /* With a lobby, and in the player's settings, it counts the bots beside the people. */ \
    ROW(int, bots, .name = "bots", .label = NC_("room setting", "Bots"), .high = WORLD_MOST_SNAKES, .usual = 8, \
        .steps = STEPS(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 19, 23, 27, 31, 35, 39, 43, 47, 51, 55, 59, 63), \
        .help = "fill an arena to N snakes", \
        .places = IN_GAME_SECTION | IN_LOBBY | IN_LOCAL_GAME, .custom_game_row = 1) \
    ROW(int, bot_skill, .name = "bot-skill", .settings_key = "skill", .label = NC_("room setting", "Skill"), .argument = "SKILL", \
        .choices = SKILL_NAMES, .in_words = skill_in_words, .usual = SKILL_NORMAL, .help = "how well bots play", \
        .places = IN_GAME_SECTION | IN_LOBBY | IN_LOCAL_GAME, .custom_game_row = 2) \
    ROW(int, teams, .name = "teams", .label = NC_("room setting", "Teams"), .choices = TEAM_COUNT_NAMES, .zero_label = NC_("number of teams", "None"), \
        .help = "play in this many teams", \
        .summary = N_("Your colour shares one score. Team-mates still collide."), \
        .places = IN_MODE_SECTIONS | IN_LOBBY | IN_LOCAL_GAME | IN_TOURNAMENT, .custom_game_row = 6) \
    ROW(bool, cutting, .name = "cutting", .label = NC_("room setting", "Cutting"), \
        .help = "folds are carried, fired, and cut snakes", \
        .summary = N_("Pick up a fold and fire it. It cuts any snake that lies across a seam."), \
        .places = IN_MODE_SECTIONS | IN_LOBBY | IN_LOCAL_GAME | IN_TOURNAMENT, .custom_game_row = 4) \
    ROW(bool, handed_fruit, .name = "handed-fruit", .label = NC_("room setting", "Handed fruit"), \
        .help = "add fruit that only one hand can eat", \
        .summary = N_("Fruit is five bites, for a snake of its hand. A mirror changes yours."), \
        .places = IN_MODE_SECTIONS | IN_LOBBY | IN_LOCAL_GAME | IN_TOURNAMENT, .custom_game_row = 5) \
    ROW(int, seats, .name = "arena-size", .low = 1, .high = WORLD_MOST_SNAKES, .usual = 24, \
        .help = "the most snakes in one arena", \
        .places = IN_GAME_SECTION)
// clang-format on

#define ROOM_SETTING_FIELD(type, field, ...) type field;
typedef struct {
    EACH_ROOM_SETTING(ROOM_SETTING_FIELD)
} RoomSettings;

#define ROOM_SETTING_INDEX(type, field, ...) ROOM_SETTING_##field,
enum { EACH_ROOM_SETTING(ROOM_SETTING_INDEX) ROOM_SETTING_COUNT };

typedef struct {
    // This is its name in flags, config files and /set.
    const char *name;
    // This is its key in the player's settings, if that is not the name.
    const char *settings_key;
    // These are SettingPlaces, joined with |.
    int places;

    // This ends with NULL.
    const char *const *choices;
    int low;
    int high;
    // This is the default, unless the mode has its own.
    int usual;

    // These are for --help. The argument is N unless one is given.
    const char *argument;
    const char *help;

    // These are for menus, and the texts are marked for translation. A value is shown as a bare
    // number unless `in_words` or `zero_label` has words for it.
    const char *label;
    Text (*in_words)(int value);
    const char *zero_label;
    // This is a sentence that explains it to a player, or NULL.
    const char *summary;
    // These are the numbers that a menu steps through. They rise, and end with -1. NULL is for all
    // of them.
    const int *steps;
    // Custom game shows these first, from 1, and then the rest in the table's order.
    int custom_game_row;

    // These come from the field. Its name is the setting's name in JSON.
    const char *field;
    size_t offset;
    bool is_switch;
} RoomSetting;

extern const RoomSetting ROOM_SETTINGS[ROOM_SETTING_COUNT];

// This returns NULL if no setting in those places has the name. Case does not matter.
const RoomSetting *room_setting_find(const char *name, int places);
int room_setting_get(const RoomSetting *setting, const RoomSettings *room);
// The value is one that the setting allows.
void room_setting_set(const RoomSetting *setting, RoomSettings *room, int value);
bool room_setting_allows(const RoomSetting *setting, int value);
// This returns its key in a section of a file. The key points into `room`.
Setting room_setting_key(const RoomSetting *setting, RoomSettings *room, const char *section);
// This returns the next value in a menu, for a step of 1 or -1. Choices go round, and numbers stop
// at the ends.
int room_setting_step(const RoomSetting *setting, int value, int step);
// This returns the value as a menu shows it, in the player's language.
Text room_setting_label(const RoomSetting *setting, int value);

RoomSettings room_settings_defaults(Mode mode);
// This copies the settings that belong in any of the places.
void room_settings_copy(RoomSettings *to, const RoomSettings *from, int places);
MatchOptions room_settings_match_options(const RoomSettings *room);
// This returns the names of those in the places, with commas between them.
Text room_settings_names(int places);

// This adds a field to the object for each setting.
void room_settings_to_json(const RoomSettings *room, json_t *object);
// A setting keeps its value if its field is missing or not allowed.
void room_settings_from_json(RoomSettings *room, const json_t *object);

// This is what a command line gave. It starts as {0}.
typedef struct {
    // These are borrowed from argv, and are NULL where no flag was given.
    const char *values[ROOM_SETTING_COUNT];
    Text help[ROOM_SETTING_COUNT];
} RoomFlags;

// This writes an option for each setting in the places, and returns how many. They point into
// `flags`.
int room_flags_add_options(RoomFlags *flags, int places, Option options[ROOM_SETTING_COUNT]);
// This changes the settings that were given. It exits if one has a wrong value.
void room_flags_apply(const RoomFlags *flags, const CommandLine *line, RoomSettings *room);
