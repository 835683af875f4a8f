#include "clients/lobby_commands.h"

#include "arenas/arena_play.h"
#include "base/alloc.h"
#include "clients/chat.h"
#include "clients/presence.h"
#include "config/setting.h"

#include <string.h>
#include <strings.h>

enum {
    START_SECONDS = 3,
    MOST_FIRST_TO = 99,
    SHORTEST_ROUND_SECONDS = 5,
    LONGEST_ROUND_SECONDS = 3600
};

bool command_ready(ChatCommand *command) {
    command->client->ready ^= true;
    command->arena->lobby->revision++;
    return true;
}

bool command_start(ChatCommand *command) {
    Arena *arena = command->arena;
    Lobby *lobby = arena->lobby;
    const Match *match = &arena->referee.match;
    if (lobby->state == LOBBY_PLAYING) {
        return FAIL(&command->answer, "The match is under way.");
    }
    if (match_rules(match)->one_life && arena->clients + arena->settings.bots < 2) {
        return FAIL(&command->answer, "%s takes two snakes. Add a bot, or wait for a friend.",
                    match_rules(match)->title);
    }
    bool is_decided = lobby->first_to && lobby->tally[0].wins >= lobby->first_to;
    if (lobby->state == LOBBY_FINISHED || is_decided) {
        lobby->tally_count = 0;
        lobby->tally[0] = (TallyLine){0};
    }
    lobby->state = LOBBY_PLAYING;
    lobby->revision++;
    for (int peer = 0; peer < command->clients->capacity; peer++) {
        command->clients->items[peer].ready &= command->clients->items[peer].arena != arena;
    }
    arena_begin_break(arena, START_SECONDS * match_ticks_per_second(match),
                      command->clients->store);
    return true;
}

static void wait_in_lobby(ChatCommand *command) {
    Lobby *lobby = command->arena->lobby;
    if (lobby->state == LOBBY_PLAYING) {
        lobby->state = LOBBY_WAITING;
        arena_begin_break(command->arena, 0, command->clients->store);
    }
    lobby->revision++;
}

bool command_lobby(ChatCommand *command) {
    if (command->arena->referee.match.playing) {
        chat_announce(command->clients, command->arena, "The host has stopped the round.");
    }
    wait_in_lobby(command);
    return true;
}

// Takes over the holds.
static void change_maps(ChatCommand *command, const Rotation *maps) {
    Arena *arena = command->arena;
    rotation_clear(&arena->lobby->maps);
    arena->lobby->maps = *maps;
    arena->map_number = 0;
    arena->map_was_chosen = true;
    if (arena->map != maps->maps[0]) {
        arena_change_map(arena, maps->maps[0], command->clients->store);
    }
}

static bool set_maps(ChatCommand *command) {
    Rotation maps = {0};
    for (Path item; path_list_next(&command->rest, &item);) {
        LoadedMap *loaded = chat_command_map(command, item.text);
        if (!loaded || maps.count == MOST_LOBBY_MAPS) {
            rotation_clear(&maps);
            return loaded && FAIL(&command->answer, "A room has at most %d maps.", MOST_LOBBY_MAPS);
        }
        rotation_add(&maps, loaded_map_hold(loaded));
    }
    if (maps.count == 0) {
        return FAIL(&command->answer, "A room needs a map.");
    }
    wait_in_lobby(command);
    change_maps(command, &maps);
    return true;
}

static bool parse_setting(ChatCommand *command, const char *name, RoomSettings *room,
                          int *first_to) {
    const Setting settings[] = {
        {"", "mode", .number = &room->mode, .choices = ROUND_MODE_NAMES},
        {"", "cutting", &room->options.cutting},
        {"", "handed-fruit", &room->options.handed_fruit},
        {"", "teams", .number = &room->options.teams, .choices = TEAM_COUNT_NAMES},
        {"", "speed", .number = &room->speed, .choices = SPEED_NAMES},
        {"", "bots", .number = &room->bots, .high = room->arena_size - 1},
        {"", "bot-skill", .number = &room->bot_skill, .choices = SKILL_NAMES},
        {"", "round-seconds", .number = &room->round_seconds, SHORTEST_ROUND_SECONDS,
         LONGEST_ROUND_SECONDS},
        {"", "first-to", .number = first_to, .high = MOST_FIRST_TO}};
    Error *answer = &command->answer;
    Error names = {"maps"};
    for (int i = 0; i < COUNT_OF(settings); i++) {
        if (strcasecmp(name, settings[i].name) == 0) {
            return setting_parse(&settings[i], command->rest, answer) ||
                   FAIL(answer, "%s %s.", settings[i].name, answer->text);
        }
        error_format(&names, "%s, %s", names.text, settings[i].name);
    }
    return FAIL(answer, "The settings are %s.", names.text);
}

bool command_set(ChatCommand *command) {
    Arena *arena = command->arena;
    const ArenaManager *arenas = command->clients->arenas;
    Path name = chat_command_word(command);
    RoomSettings room = arena->settings;
    int first_to = arena->lobby->first_to;
    if (arena->referee.match.playing) {
        return FAIL(&command->answer, "Settings change between rounds. /lobby stops this one.");
    }
    if (strcasecmp(name.text, "maps") == 0 || strcasecmp(name.text, "map") == 0) {
        return set_maps(command);
    }
    if (!parse_setting(command, name.text, &room, &first_to)) {
        return false;
    }
    // Each mode starts with the maps, the time and the cutting that were made for it.
    RoomSettings usual = server_settings_for_mode(arenas->settings, (Mode)room.mode);
    const Rotation *made_for_it =
        room.mode != arena->settings.mode ? arena_manager_rotation(arenas, &usual) : NULL;
    if (made_for_it && (usual.closed || made_for_it->count == 0)) {
        return FAIL(&command->answer, "This server does not offer that mode.");
    }
    room.options.cutting = made_for_it ? usual.options.cutting : room.options.cutting;
    room.round_seconds = made_for_it ? usual.round_seconds : room.round_seconds;
    if (!chat_command_check_version(
            command, max_int(match_rules_version((Mode)room.mode, room.options, (Speed)room.speed),
                             made_for_it ? rotation_version(made_for_it) : 1))) {
        return false;
    }
    wait_in_lobby(command);
    arena->lobby->first_to = first_to;
    arena_change_rules(arena, &room);
    if (made_for_it) {
        Rotation maps = lobby_hold_maps(made_for_it);
        change_maps(command, &maps);
    }
    return true;
}

bool command_host(ChatCommand *command) {
    NamedPlayer heir;
    if (!chat_command_player(command, &heir)) {
        return false;
    }
    if (!heir.client || heir.client->arena != command->arena || !presence_can_host(heir.client)) {
        return FAIL(&command->answer, "%s cannot be this room's host.", heir.name);
    }
    presence_make_host(command->clients, heir.client);
    return true;
}
