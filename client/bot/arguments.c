#include "bot/arguments.h"

#include "base/alloc.h"
#include "rules/match.h"
#include "system/options.h"

enum { MOST_BOTS = 16384, MOST_PROGRAMS = 256, MOST_THINKING_HARD = 32 };

static const char USAGE[] =
    "[OPTIONS]\n       snakefold-bot tournament [OPTIONS] [MIND...]\n"
    "       snakefold-bot battlesnake URL    (as a COMMAND, for a Battlesnake server)\n\n"
    "Plays on a server with bots, each on its own connection. Fails if any is refused, dropped\n"
    "or out of step, or if a --max is passed. A tournament has a --help of its own.";

static const BotArguments DEFAULTS = {.server = "127.0.0.1",
                                      .settings = {.count = 1},
                                      .seconds = NO_LIMIT,
                                      .rounds = NO_LIMIT,
                                      .most_round_trip_ms = NO_LIMIT,
                                      .most_frame_delay_ms = NO_LIMIT,
                                      .most_late_percent = NO_LIMIT};

static void choose_bot_controller(const CommandLine *line, LoadTestSettings *settings, int ai) {
    BotController *controller = &settings->bot.controller;
    if (controller->command && settings->bot.always_boosts) {
        options_refuse(line, "--boost is for the built-in bots, and not for --exec");
    }
    if (controller->command && ai != NO_LIMIT) {
        options_refuse(line, "give --exec or --mind, not both");
    }
    if (controller->command && settings->count > MOST_PROGRAMS) {
        options_refuse(line, "--exec starts a process for each bot, and at most %d", MOST_PROGRAMS);
    }

    if (controller->command) {
        controller->kind = BOT_CONTROLLER_PROGRAM;
    } else if (ai != NO_LIMIT) {
        controller->kind = (BotControllerKind)ai;
    } else if (settings->count <= MOST_THINKING_HARD) {
        controller->kind = BOT_CONTROLLER_HARD;
    } else {
        controller->kind = BOT_CONTROLLER_CHEAP;
    }
}

static void apply_identity(const CommandLine *line, BotArguments *given, const char *server_key) {
    BotSettings *bot = &given->settings.bot;
    bot->has_keys = given->key_file;
    bot->hello.on_ladder = bot->has_keys && bot->hello.bot;
    bot->knows_server = server_key;
    if (server_key && !key_from_text(server_key, &bot->server_key)) {
        options_refuse(line, "--server-key takes 64 hexadecimal digits");
    }
    if (bot->hello.opens_private_arena && (bot->hello.code[0] || bot->hello.room[0])) {
        options_refuse(line, "--private opens a new arena, so it takes no --code or --room");
    }
}

BotArguments bot_arguments_read(int argc, char **argv) {
    BotArguments given = DEFAULTS;
    LoadTestSettings *settings = &given.settings;
    LinkFaults *faults = &settings->bot.faults;
    const char *name = "Bot";
    const char *code = "";
    const char *room = "";
    const char *server_key = NULL;
    int ai = NO_LIMIT;
    int mode = -1;
    bool as_people = false;
    const Option options[] = {
        {"connect", "HOST[:PORT]", "the server, or its ws:// URL (default 127.0.0.1:8642)",
         .text = &given.server},
        {"count", "N", "how many bots (default 1)", .number = &settings->count, .low = 1,
         .high = MOST_BOTS},
        {"exec", "COMMAND", "steer each bot by this program, in JSON lines",
         .text = &settings->bot.controller.command},
        {"mind", "MIND", "easy, normal, hard or cheap (default hard; cheap for over 32 bots)",
         .number = &ai, .choices = BOT_CONTROLLER_NAMES},
        {"boost", NULL, "hold the boost key down", .flag = &settings->bot.always_boosts},
        {"seconds", "S", "stop this long after all have joined", .number = &given.seconds,
         .high = 10000000},
        {"rounds", "N", "stop when all have seen N rounds end", .number = &given.rounds, .low = 1,
         .high = 1000000},
        {"name", "NAME", "the bots' name, before their numbers (default Bot)", .text = &name},
        {"mode", "MODE", "arena, survival, territory or trails (default: the server's)",
         .number = &mode, .choices = ROUND_MODE_NAMES},
        {"as-people", NULL, "join as people, whose progress is kept", .flag = &as_people},
        {"code", "CODE", "join this private room", .text = &code},
        {"private", NULL, "open a private room, and log its code",
         .flag = &settings->bot.hello.opens_private_arena},
        {"room", "NAME", "join this standing room", .text = &room},
        {"password-file", "FILE", "give the server the password in this file",
         .text = &given.password_file},
        {"key-file", "FILE", "keep a key here, and with it a place on the ladder of bots",
         .text = &given.key_file},
        {"server-key", "KEY", "refuse a server with any other key", .text = &server_key},
        {"record", "FILE", "save a replay of the first bot", .text = &settings->record},
        {"ramp", "S", "start the bots over this many seconds (default: 400 a second)",
         .number = &settings->ramp_seconds, .high = 86400},
        {"churn", "N", "replace this many bots a minute with new ones", .number = &settings->churn,
         .high = 12000},
        {"lag", "MS", "add this much to the round trip", .number = &faults->lag_ms, .high = 5000},
        {"jitter", "MS", "vary each datagram's delay by up to this, either way",
         .number = &faults->jitter_ms, .high = 5000},
        {"loss", "PERCENT", "lose this share of datagrams in each direction",
         .number = &faults->loss_percent, .high = 100},
        {"max-round-trip", "MS", "fail if its 99th percentile is over this",
         .number = &given.most_round_trip_ms, .high = PERCENTILES_MOST_MS},
        {"max-frame-delay", "MS", "fail if its 99th percentile is over this",
         .number = &given.most_frame_delay_ms, .high = PERCENTILES_MOST_MS},
        {"max-late-turns", "PERCENT", "fail if more turns miss their cell",
         .number = &given.most_late_percent, .high = 100},
        {"strict", NULL, "fail if a program crashes, is late or prints rubbish",
         .flag = &given.strict},
        {"status", NULL, "only ask the server how it is", .flag = &given.status},
        {"json", NULL, "print the totals as JSON, in place of the standings", .flag = &given.json},
    };
    const CommandLine line = {"snakefold-bot", USAGE, options, COUNT_OF(options)};
    options_parse(&line, argc, argv);
    options_copy_text(&line, "name", name, settings->bot.hello.name, NAME_CAPACITY - 16);
    options_copy_text(&line, "code", code, settings->bot.hello.code, CODE_CAPACITY);
    options_copy_text(&line, "room", room, settings->bot.hello.room, ROOM_NAME_CAPACITY);
    settings->bot.hello.bot = !as_people;
    settings->bot.hello.mode = mode + 1;
    choose_bot_controller(&line, settings, ai);
    apply_identity(&line, &given, server_key);
    return given;
}
