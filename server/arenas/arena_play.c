#include "arenas/arena_play.h"

#include "arenas/looks.h"
#include "arenas/quest_runner.h"
#include "arenas/results.h"
#include "protocol/frame_codec.h"

// A client further behind than this gets a snapshot.
enum { STREAM_KEPT_BYTES_PER_SEAT = 256, STREAM_KEPT_BYTES_LEAST = 4096 };

static void steer_seat(Arena *arena, int id, BotAi *ai) {
    const World *world = &arena->referee.match.world;
    const Snake *snake = &world->snakes[id];
    Seat *seat = &arena->seats[id];
    Tick tick = world->tick + 1;
    int length = snake->alive ? snake_length(snake) : 0;
    Decision decision = intents_take(&seat->intents, tick, length, seat->boosting);
    if (seat->filler && snake->alive && steps_on_tick(tick, seat->boosting, length)) {
        Forecast forecast;
        forecast_start(&forecast, world, id);
        ai->speed = arena->referee.match.speed;
        decision = bot_ai_decide(ai, &forecast, (BotSkill)arena->settings.bot_skill, &seat->plan);
        if (!tick_is_ordinary_step(tick)) {
            decision.boost = seat->boosting;
        }
    }
    seat->boosting = decision.boost;
    referee_steer(&arena->referee, id, decision);
}

static void add_frame_to_stream(Arena *arena) {
    size_t kept = STREAM_KEPT_BYTES_LEAST +
                  STREAM_KEPT_BYTES_PER_SEAT * (size_t)arena->referee.match.world.snake_capacity;
    if (arena->stream.size > 2 * kept) {
        arena->stream_start += (int64_t)(arena->stream.size - kept);
        bytes_drop_front(&arena->stream, arena->stream.size - kept);
    }
    frame_encode(&arena->last_frame, &arena->stream);
}

static void note_quietness(Arena *arena) {
    const World *world = &arena->referee.match.world;
    arena->was_quiet = !tick_is_ordinary_step(world->tick) && world->step_count == 0;
    for (int i = 0; i < arena->last_frame.count; i++) {
        const Event *event = &arena->last_frame.events[i];
        if (event->type == EVENT_SPAWN) {
            arena->seats[event->snake].spawned = world->tick;
        } else if (event->type != EVENT_FOOD) {
            arena->was_quiet = false;
        }
    }
}

void arena_tick(Arena *arena, BotAi *ai, Store *store) {
    const Match *match = &arena->referee.match;
    if (match_rules(match)->goes_by_moves) {
        quest_runner_tick(arena, store);
        referee_tick(&arena->referee, &arena->last_frame);
        add_frame_to_stream(arena);
        note_quietness(arena);
        return;
    }
    bool was_playing = match->playing;
    arena_fill_with_bots(arena);
    looks_tell_team_mates_apart(&arena->referee);
    for (int seat = 0; seat < match->world.snake_capacity; seat++) {
        steer_seat(arena, seat, ai);
    }
    referee_tick(&arena->referee, &arena->last_frame);
    add_frame_to_stream(arena);
    note_quietness(arena);
    results_note_steps(arena, store);
    if (match->playing && !was_playing) {
        arena->round_started = match->world.tick;
    } else if (was_playing && !match->playing) {
        results_save_round(arena, store, ROUND_COMPLETE);
    }
}

void arena_finish(Arena *arena, Store *store, RoundEnding ending) {
    if (MODE_RULES[arena_mode(arena)]->goes_by_moves) {
        quest_runner_save_checkpoint(arena, store);
    } else if (arena->referee.match.playing) {
        results_save_round(arena, store, ending);
    }
    recorder_stop(&arena->recorder, store);
}

void arena_stop(Arena *arena, Store *store) {
    arena_finish(arena, store, ROUND_STOPPED);
    // Those who are sent away now must not count as leaving the round.
    arena->referee.match.playing = false;
}

void arena_change_map(Arena *arena, LoadedMap *loaded, Store *store) {
    arena_finish(arena, store, ROUND_STOPPED);
    referee_change_map(&arena->referee, loaded->space);
    loaded_map_hold(loaded);
    loaded_map_release(arena->map);
    arena->map = loaded;
    arena->runner = (QuestRunner){0};
    arena->generation++;
}

void arena_change_rules(Arena *arena, const RoomSettings *room) {
    referee_change_rules(&arena->referee, arena->map->space, (Mode)room->mode,
                         room_settings_match_options(room), (Speed)room->speed);
    arena->settings = *room;
    arena_apply_settings(arena, room);
    arena->generation++;
}

void arena_begin_break(Arena *arena, int ticks, Store *store) {
    arena_finish(arena, store, ROUND_STOPPED);
    referee_try(&arena->referee, &(Event){.type = EVENT_ROUND_END, .ticks = ticks});
}
