// These make the lines that a tester's program is sent. docs/bots.md has the fields. Each call
// appends one.
#pragma once

#include "base/bytes.h"
#include "rules/forecast.h"
#include "rules/match.h"

#include <jansson.h>

// This is what a program calls each turn, in what it is sent and in its answers.
extern const char *const MOVE_NAMES[3];

// This takes over the line.
void bot_messages_add_line(Bytes *out, json_t *line);
void bot_messages_add_map(Bytes *out, const Match *match, uint32_t seed);
void bot_messages_add_links(Bytes *out, const Space *space, Topology topology);
// This asks for the step that follows the forecast. `view_size` is 0 for no view.
void bot_messages_add_step(Bytes *out, const Match *match, const Forecast *forecast, int time_ms,
                           int view_size);
