#include "arenas/settings.h"

#include "ai/bot_ai.h"

ServerSettings server_settings_defaults(void) {
    ServerSettings settings = {.name = "Snakefold server",
                               .bots = DEFAULT_BOTS,
                               .bot_skill = SKILL_NORMAL,
                               .arena_size = DEFAULT_ARENA_SIZE,
                               .max_players = 256,
                               .per_address = {16}};
    for (int mode = 0; mode < MODE_COUNT; mode++) {
        settings.round_seconds[mode] = MODE_RULES[mode]->round_seconds;
        settings.options[mode] = MODE_RULES[mode]->options;
    }
    return settings;
}
