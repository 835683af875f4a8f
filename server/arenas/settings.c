#include "arenas/settings.h"

#include "ai/bot_ai.h"
#include "system/name.h"

ServerSettings server_settings_defaults(void) {
    ServerSettings settings = {.name = "Snakefold server",
                               .bots = DEFAULT_BOTS,
                               .bot_skill = SKILL_NORMAL,
                               .arena_size = DEFAULT_ARENA_SIZE,
                               .max_players = 256,
                               .per_address = {16},
                               .votes = true};
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        settings.round_seconds[mode] = MODE_RULES[mode]->round_seconds;
        settings.options[mode] = MODE_RULES[mode]->options;
    }
    return settings;
}

// A quest waits for its players' moves, so it has no use for bots or another speed.
RoomSettings server_settings_for_mode(const ServerSettings *settings, Mode mode) {
    bool quest = mode == MODE_QUEST;
    return (RoomSettings){"",
                          (int)mode,
                          settings->options[mode],
                          quest ? SPEED_NORMAL : settings->speed,
                          quest ? 0 : settings->bots,
                          settings->bot_skill,
                          settings->arena_size,
                          settings->round_seconds[mode],
                          settings->withheld[mode]};
}

int server_settings_find_room(const ServerSettings *settings, const char *name) {
    for (int i = 0; name[0] && i < settings->room_count; i++) {
        if (names_match(settings->rooms[i].name, name)) {
            return i;
        }
    }
    return -1;
}
