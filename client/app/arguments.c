#include "app/arguments.h"

#include "ai/bot_ai.h"
#include "base/alloc.h"
#include "mapfile/map_load.h"
#include "player_data/link_request.h"
#include "scene/inside_camera.h"
#include "system/name.h"
#include "system/options.h"
#include "system/text.h"

#include <stdio.h>
#include <string.h>

enum { SMALLEST_WINDOW = 64, LARGEST_WINDOW = 8192 };

static void read_size(const CommandLine *line, const char *size, Arguments *given) {
    char width[16];
    size_t digits = strcspn(size, "xX");
    snprintf(width, sizeof width, "%.*s", (int)digits, size);
    if (!size[digits] ||
        !text_to_int(width, SMALLEST_WINDOW, LARGEST_WINDOW, &given->options.width) ||
        !text_to_int(size + digits + 1, SMALLEST_WINDOW, LARGEST_WINDOW, &given->options.height)) {
        options_refuse(line, "--size takes WIDTHxHEIGHT, each from %d to %d, not '%s'",
                       SMALLEST_WINDOW, LARGEST_WINDOW, size);
    }
}

// This is what was typed for the request. Text that was not given is NULL.
typedef struct {
    const char *connect;
    const char *map;
    const char *quest;
    const char *name;
    const char *code;
    const char *room;
    const char *server_key;
    const char *record;
    bool daily;
    const char *date;
    const char *language;
    int mode;
    RoomFlags local_game;
} Typed;

static bool asks_for_local_game(const Typed *typed, const PlayRequest *request) {
    for (int i = 0; i < ROOM_SETTING_COUNT; i++) {
        // The skill alone starts no game, and goes with any other flag.
        if (typed->local_game.values[i] && i != ROOM_SETTING_bot_skill) {
            return true;
        }
    }
    return typed->map || request->open_to_lan;
}

static void check_combination(const CommandLine *line, const Typed *typed, const Arguments *given) {
    const bool tasks_given[] = {given->replay,          given->status,          given->lan,
                                given->export_identity, given->import_identity, given->edit};
    int tasks = 0;
    for (int i = 0; i < COUNT_OF(tasks_given); i++) {
        if (tasks_given[i]) {
            tasks++;
        }
    }
    bool solo = asks_for_local_game(typed, &given->request);
    if (tasks > 1 || (tasks && (solo || typed->connect)) || (solo && typed->connect)) {
        options_refuse(line,
                       "choose one of --connect, --replay, --edit, --status, --lan, the identity "
                       "options, and playing alone with --map, --bots or --speed");
    }
    if (!typed->connect && (given->request.hello.opens_private_arena || typed->code ||
                            typed->room || typed->server_key || given->password_file)) {
        options_refuse(
            line, "--private, --code, --room, --server-key and --password-file need --connect");
    }
    if (given->request.hello.opens_private_arena && typed->code) {
        options_refuse(line, "--private opens a new room and --code joins one; choose one");
    }
    if (typed->room && (given->request.hello.opens_private_arena || typed->code || typed->quest)) {
        options_refuse(line, "--room goes with none of --private, --code and --quest");
    }
    if (typed->quest && (typed->map || typed->mode != ARGUMENT_UNSET)) {
        options_refuse(line, "--quest goes with neither --map nor --mode");
    }
    if (typed->daily && (tasks || solo || typed->connect || typed->quest ||
                         typed->mode != ARGUMENT_UNSET || given->request.hello.spectator)) {
        options_refuse(line, "--daily is played alone on this computer, and goes with no other "
                             "choice of game");
    }
    if (typed->date && !typed->daily) {
        options_refuse(line, "--date needs --daily");
    }
    if (!given->replay && (given->options.film || given->from_second)) {
        options_refuse(line, "--film and --from need --replay");
    }
    if (given->options.sound_file && !given->options.film) {
        options_refuse(line, "--sound-file saves the sound of a film, so it needs --film");
    }
    if (tasks && (typed->record || typed->quest || typed->mode != ARGUMENT_UNSET)) {
        options_refuse(line, "--record, --quest and --mode need a game");
    }
}

static void choose_day(const CommandLine *line, const char *date, PlayRequest *request) {
    Day today = day_in_local_zone(time(NULL));
    Day day = today;
    Error error;
    if (date && !day_parse(date, &day, &error)) {
        options_refuse(line, "--date: %s", error.text);
    }
    if (day > today) {
        options_refuse(line, "--date: %s is still to come, since today is %s", date,
                       day_text(today).text);
    }
    PlayRequest daily = play_request_for_day(day, today);
    request->daily = daily.daily;
    request->hello.mode = daily.hello.mode;
}

// A link has a mode of its own, but one that was typed comes first.
static void choose_link(const Typed *typed, Arguments *given) {
    PlayRequest *request = &given->request;
    request->map = (Path){0};
    if (link_request_read(typed->map, request, &given->link_fault) &&
        request->hello.mode != MODE_QUEST + 1 && typed->mode != ARGUMENT_UNSET) {
        request->hello.mode = typed->mode + 1;
        request->room = room_settings_defaults((Mode)typed->mode);
    }
}

static void make_request(const CommandLine *line, const Typed *typed, Arguments *given) {
    PlayRequest *request = &given->request;
    Hello *hello = &request->hello;
    options_copy_text(line, "connect", typed->connect ? typed->connect : "", request->server.text,
                      sizeof request->server.text);
    options_copy_text(line, "code", typed->code ? typed->code : "", hello->code,
                      sizeof hello->code);
    options_copy_text(line, "room", typed->room ? typed->room : "", hello->room,
                      sizeof hello->room);
    options_copy_text(line, "quest", typed->quest ? typed->quest : "", hello->quest,
                      sizeof hello->quest);
    request->map = path_of("%s", typed->map ? typed->map : "");
    request->record = path_of("%s", typed->record ? typed->record : "");
    request->room =
        room_settings_defaults(typed->mode == ARGUMENT_UNSET ? MODE_ARENA : (Mode)typed->mode);
    hello->mode = (typed->quest ? MODE_QUEST : typed->mode) + 1;
    if (typed->map && map_link_is_in(typed->map) && file_size(typed->map) < 0) {
        choose_link(typed, given);
    } else if (typed->map && !hello->mode) {
        hello->mode = map_file_mode(typed->map);
        request->room = room_settings_defaults(hello->mode ? (Mode)(hello->mode - 1) : MODE_ARENA);
    }
    room_flags_apply(&typed->local_game, line, &request->room);
    if (typed->daily) {
        choose_day(line, typed->date, request);
    }
    request->has_trusted = typed->server_key;
    if (given->options.view == VIEW_OF_MAP && given->options.lens != LENS_FLAT) {
        given->options.view = VIEW_UNFOLDED;
    }
    // A script has nobody to press Start.
    hello->wants_lobby = (hello->opens_private_arena || request->open_to_lan) &&
                         !given->options.autopilot && given->seconds == ARGUMENT_UNSET;
    if (typed->server_key && !key_from_text(typed->server_key, &request->trusted)) {
        options_refuse(line, "--server-key takes 64 hexadecimal digits");
    }
    Error error;
    if (typed->name && !name_tidy(typed->name, given->options.name, NAME_CAPACITY, &error)) {
        options_refuse(line, "--name: %s", error.text);
    }
    given->plays = !given->replay && !given->edit &&
                   (typed->connect || asks_for_local_game(typed, request) || typed->record ||
                    hello->mode || hello->spectator || given->options.autopilot);
}

static const Language *read_language(const CommandLine *line, const char *code) {
    const Language *language = code ? language_find(code) : NULL;
    if (code && !language) {
        Text codes = {0};
        for (int i = 0; i < LANGUAGE_COUNT; i++) {
            text_append(&codes, "%s%s", i > 0 ? ", " : "", LANGUAGES[i].code);
        }
        options_refuse(line, "--language takes one of %s, not '%s'", codes.text, code);
    }
    return language;
}

static const char *const QUALITIES[] = {"low", "medium", "high", NULL};

// This returns how many there are. The game has a --mode of its own, which also takes quests.
static int join_options(Option all[MOST_OPTIONS], const Option *own, int own_count,
                        RoomFlags *local_game) {
    Option settings[ROOM_SETTING_COUNT];
    int setting_count = room_flags_add_options(local_game, IN_LOCAL_GAME, settings);
    int count = 0;
    all[count++] = own[0];
    for (int i = 0; i < setting_count; i++) {
        if (strcmp(settings[i].name, "mode") != 0) {
            all[count++] = settings[i];
        }
    }
    for (int i = 1; i < own_count; i++) {
        all[count++] = own[i];
    }
    return count;
}

Arguments arguments_read(int argc, char **argv) {
    Arguments given = {
        .options = {.lan_port = DEFAULT_PORT, .view = VIEW_OF_MAP, .quality = QUALITY_OF_SETTINGS},
        .seconds = ARGUMENT_UNSET};
    Typed typed = {.mode = ARGUMENT_UNSET};
    Hello *hello = &given.request.hello;
    const char *size = "1280x720";
    // clang-format off
    const Option options[] = {
        {"map", "NAME|FILE|LINK", "play this arena or quest locally, at once", .text = &typed.map},
        {"open-to-lan", NULL, "let friends join a local game", .flag = &given.request.open_to_lan},
        {"mode", "MODE", "arena, territory, trails, survival or quest",
         .number = &typed.mode, .choices = MODE_NAMES},
        {"quest", "NAME", "play this quest of the campaign", .text = &typed.quest},
        {"daily", NULL, "play today's daily puzzle", .flag = &typed.daily},
        {"date", "YYYY-MM-DD", "with --daily, play the puzzle of that past day", .text = &typed.date},
        {"edit", "FILE", "open this map in the editor, or start it there", .text = &given.edit},
        {"connect", "HOST[:PORT]", "join a server", .text = &typed.connect},
        {"name", "NAME", "the name that others see", .text = &typed.name},
        {"private", NULL, "open a private room there", .flag = &hello->opens_private_arena},
        {"code", "CODE", "join a friend's private room or quest", .text = &typed.code},
        {"room", "NAME", "join one of its standing rooms", .text = &typed.room},
        {"spectate", NULL, "watch without playing", .flag = &hello->spectator},
        {"password-file", "FILE", "give the password in this file", .text = &given.password_file},
        {"server-key", "KEY", "trust this key for the server", .text = &typed.server_key},
        {"status", "HOST[:PORT]", "print how a server is, and exit", .text = &given.status},
        {"lan", NULL, "list the servers on the local network, and exit", .flag = &given.lan},
        {"lan-port", "N", "the port to look on (default 8642)",
         .number = &given.options.lan_port, .low = 1, .high = UINT16_MAX},
        {"export-identity", "FILE", "save your key, settings and progress", .text = &given.export_identity},
        {"import-identity", "FILE", "use a saved key, and merge the rest", .text = &given.import_identity},
        {"record", "FILE", "save a replay of the game", .text = &typed.record},
        {"replay", "FILE", "watch a replay", .text = &given.replay},
        {"from", "S", "start the replay here", .number = &given.from_second, .high = 10000000},
        {"film", "DIR", "save the replay there as pictures, 25 a second", .text = &given.options.film},
        {"sound-file", "FILE.wav", "with --film, save what would be heard", .text = &given.options.sound_file},
        {"view", "VIEW", "surface, unfolded, first-person or retro (default: the map's)",
         .number = &given.options.view, .choices = VIEW_NAMES},
        {"lens", "LENS", "flat, hyperbolic or elliptic, for the unfolded and first-person views",
         .number = &given.options.lens, .choices = LENS_NAMES},
        {"quality", "LEVEL", "low, medium or high (default: the best that is smooth)",
         .number = &given.options.quality, .choices = QUALITIES},
        {"language", "CODE", "speak this language, such as de or ja", .text = &typed.language},
        {"size", "WxH", "the window's size (default 1280x720)", .text = &size},
        {"autopilot", NULL, "let a bot steer", .flag = &given.options.autopilot},
        {"seconds", "S", "play this long, then exit", .number = &given.seconds, .high = 10000000},
        {"screenshot", "FILE.png", "save the last picture on exit", .text = &given.screenshot},
        {"uncapped", NULL, "draw as fast as possible", .flag = &given.options.uncapped},
        {"measure-sight", NULL, "add how far ahead the player could see to --json",
         .flag = &given.options.measures_sight},
        {"json", NULL, "print results as JSON; for a game, its rates on exit", .flag = &given.json},
        {"verbose", NULL, "log each page, map, fold, death and save", .flag = &given.options.verbose},
    };
    // clang-format on
    Option all[MOST_OPTIONS];
    const CommandLine line = {
        .program = "snakefold",
        .usage =
            "[OPTIONS]\n\nPlays Snakefold. With no options it shows the menu. The options from\n"
            "--map to --open-to-lan are for a game on this computer.",
        .options = all,
        .option_count = join_options(all, options, COUNT_OF(options), &typed.local_game)};
    options_parse(&line, argc, argv);
    check_combination(&line, &typed, &given);
    make_request(&line, &typed, &given);
    read_size(&line, size, &given);
    given.options.language = read_language(&line, typed.language);
    return given;
}
