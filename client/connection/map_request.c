#include "connection/map_request.h"

#include "ai/bot_ai.h"
#include "base/numbers.h"

enum { FLOOR_PER_SNAKE = 120, MOST_SNAKES = 8 };

void map_request_choose_game(PlayRequest *request, MapKind kind, Mode mode, int floor_count) {
    request->hello.mode = (kind == MAP_QUEST ? MODE_QUEST : (int)mode) + 1;
    request->room = room_settings_defaults(kind == MAP_QUEST ? MODE_ARENA : mode);
    request->room.bots = clamp_int(floor_count / FLOOR_PER_SNAKE, 2, MOST_SNAKES);
    request->room.bot_skill = SKILL_EASY;
}
