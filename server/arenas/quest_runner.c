#include "arenas/quest_runner.h"

#include "arenas/results.h"
#include "base/alloc.h"

#include <stdlib.h>
#include <string.h>

enum { MOVES_PER_TICK = 4, LOADING_TICKS = TICKS_PER_SECOND / 2 };

void quest_runner_take_command(Arena *arena, int seat, QuestCommand command) {
    QuestRunner *runner = &arena->runner;
    if (runner->command_count < MOST_WAITING_COMMANDS) {
        runner->commands[runner->command_count++] = (SeatCommand){.seat = seat, .command = command};
    }
}

void quest_runner_save_checkpoint(Arena *arena, Store *store) {
    const Match *match = &arena->referee.match;
    if (arena->runner.checkpoints_saved == match->quest.checkpoints_reached) {
        return;
    }
    arena->runner.checkpoints_saved = match->quest.checkpoints_reached;
    arena->runner.next_save = match->world.tick + TICKS_PER_SECOND;
    for (int seat = 0; seat < QUEST_MOST_SNAKES; seat++) {
        if (arena->seats[seat].person) {
            Bytes moves = {0};
            moves_write(&match->quest.checkpoint, &moves);
            StoreRequest request = {
                .kind = SAVE_CHECKPOINT,
                .save_checkpoint = {.player = results_named_key(arena, seat),
                                    .moves = (char *)moves.data,
                                    .move_count = match->quest.checkpoint.count}};
            memcpy(request.save_checkpoint.quest, arena->map->id, QUEST_ID_CAPACITY);
            store_add(store, &request);
        }
    }
}

static StoreRequest quest_win(const Arena *arena, int seat) {
    StoreRequest request = {.kind = SAVE_QUEST,
                            .save_quest = {.player = results_named_key(arena, seat),
                                           .moves = arena->referee.match.quest.moves.count,
                                           .helped = arena->runner.helped}};
    memcpy(request.save_quest.quest, arena->map->id, QUEST_ID_CAPACITY);
    return request;
}

static StoreRequest daily_win(const Arena *arena, int seat) {
    const MoveList *moves = &arena->referee.match.quest.moves;
    SaveDaily win = {.player = results_named_key(arena, seat),
                     .day = arena->map->daily.day,
                     .moves = moves->count,
                     .par = arena->map->space->map.par,
                     .helped = arena->runner.helped,
                     .won_unix = time(NULL),
                     .is_on_its_day = arena->map->daily.is_on_its_day};
    memcpy(win.quest, arena->map->id, QUEST_ID_CAPACITY);
    Bytes letters = {0};
    moves_write(moves, &letters);
    if (letters.size <= SOLUTION_CAPACITY) {
        win.solution = alloc_text((const char *)letters.data);
    }
    bytes_free(&letters);
    return (StoreRequest){.kind = SAVE_DAILY, .save_daily = win};
}

static void count_brought_help(Arena *arena) {
    for (int seat = 0; seat < QUEST_MOST_SNAKES; seat++) {
        if (arena->seats[seat].person && arena->runner.brought_help[seat]) {
            arena->runner.helped = true;
            arena->runner.checkpoint_was_helped = true;
        }
        arena->runner.brought_help[seat] = false;
    }
}

static void save_win(Arena *arena, Store *store) {
    const Match *match = &arena->referee.match;
    count_brought_help(arena);
    int moves = match->quest.moves.count;
    AchievementSet achievements = 0;
    if (moves <= match->world.space->map.par && !arena->runner.helped) {
        achievements |= (AchievementSet)1 << ACHIEVEMENT_PAR;
    }
    if (arena->clients > 1) {
        achievements |= (AchievementSet)1 << ACHIEVEMENT_COMPANY;
    }
    // Winning clears the saved checkpoint, so none may follow it.
    arena->runner.checkpoints_saved = match->quest.checkpoints_reached;
    arena->runner.next_save = match->world.tick + TICKS_PER_SECOND;
    for (int seat = 0; seat < QUEST_MOST_SNAKES; seat++) {
        if (arena->seats[seat].person) {
            StoreRequest request =
                arena->map->daily.is_chosen ? daily_win(arena, seat) : quest_win(arena, seat);
            store_add(store, &request);
            results_award(arena, seat, achievements, store);
        }
    }
}

// It is stored at once, so that leaving and coming back does not undo it.
static void take_help(Arena *arena, Store *store) {
    if (arena->runner.helped || !arena->referee.match.playing) {
        return;
    }
    arena->runner.helped = true;
    for (int seat = 0; seat < QUEST_MOST_SNAKES; seat++) {
        if (arena->seats[seat].person) {
            StoreRequest request = {.kind = SAVE_HELP,
                                    .save_help.player = results_named_key(arena, seat)};
            memcpy(request.save_help.quest, arena->map->id, QUEST_ID_CAPACITY);
            store_add(store, &request);
        }
    }
}

static bool go_back(Arena *arena, QuestCommand command, Store *store) {
    const Match *match = &arena->referee.match;
    Event event = {.type = EVENT_REWIND, .rewind = (Rewind)(command.kind - QUEST_UNDO)};
    if (command.kind == QUEST_UNDO && command.extra > 0) {
        event = (Event){.type = EVENT_UNDO_MOVES,
                        .moves_undone = min_int(1 + command.extra, QUEST_MOST_MOVES)};
    }
    bool was_won = !match->playing;
    bool was_helped = arena->runner.helped;
    bool happened = referee_try(&arena->referee, &event);
    // A win clears the help that is stored, so an attempt that goes on has to store it again.
    if (was_won && match->playing) {
        arena->runner.helped = false;
    }
    bool is_fresh_try = match->quest.moves.count == 0 && !arena->map->daily.is_chosen;
    if ((was_helped && !is_fresh_try) ||
        (command.kind == QUEST_CHECKPOINT && arena->runner.checkpoint_was_helped)) {
        take_help(arena, store);
    }
    return happened;
}

static void make_move(Arena *arena, SeatCommand given, Store *store) {
    const Match *match = &arena->referee.match;
    Move move = given.command.move;
    if (!match->playing || !match_lets_steer(match, given.seat, move.snake)) {
        return;
    }
    if (given.command.kind == QUEST_MOVE) {
        move.side = (uint8_t)board_side_on_screen(&match->quest.board, &match->world, move.snake,
                                                  move.side);
    }
    int checkpoints_before = match->quest.checkpoints_reached;
    if (!referee_try(&arena->referee, &(Event){.type = EVENT_MOVE, .move = move})) {
        referee_try(&arena->referee, &(Event){.type = EVENT_REFUSED_MOVE, .move = move});
        return;
    }
    if (match->quest.checkpoints_reached != checkpoints_before) {
        arena->runner.checkpoint_was_helped = arena->runner.helped;
    }
    if (!match->playing) {
        save_win(arena, store);
    }
}

// This returns whether another command may follow in this tick.
static bool carry_out(Arena *arena, SeatCommand given, Store *store) {
    const Match *match = &arena->referee.match;
    if (given.command.kind == QUEST_NEXT) {
        arena->runner.quests_ahead = match->playing ? 0 : 1 + given.command.extra;
        return false;
    }
    if (given.command.kind == QUEST_TAKE_HELP) {
        take_help(arena, store);
        return true;
    }
    if (!quest_command_is_move(given.command)) {
        return !go_back(arena, given.command, store);
    }
    make_move(arena, given, store);
    return match->playing;
}

void quest_runner_tick(Arena *arena, Store *store) {
    QuestRunner *runner = &arena->runner;
    const Match *match = &arena->referee.match;
    // Commands wait for a moment after a win, which limits how often anyone can make the server
    // write.
    bool more = !quest_runner_is_loading(arena) &&
                (match->playing || match->world.tick >= runner->next_save);
    int taken = 0;
    while (more && taken < runner->command_count && taken < MOVES_PER_TICK) {
        more = carry_out(arena, runner->commands[taken++], store);
    }
    runner->command_count -= taken;
    memmove(runner->commands, runner->commands + taken,
            (size_t)runner->command_count * sizeof(SeatCommand));
    if (match->world.tick >= runner->next_save) {
        quest_runner_save_checkpoint(arena, store);
    }
}

static void request_progress(Arena *arena, int seat, bool resumes, Store *store) {
    StoreRequest request = {.kind = READ_CHECKPOINT,
                            .read_checkpoint = {.player = arena->seats[seat].key,
                                                .arena = arena->number,
                                                .resumes = resumes}};
    memcpy(request.read_checkpoint.quest, arena->map->id, QUEST_ID_CAPACITY);
    store_add(store, &request);
    arena->runner.brought_help[seat] = false;
}

void quest_runner_request_checkpoint(Arena *arena, Store *store) {
    if (!MODE_RULES[arena_mode(arena)]->goes_by_moves) {
        return;
    }
    bool is_first = true;
    for (int seat = 0; seat < QUEST_MOST_SNAKES; seat++) {
        if (arena->seats[seat].person) {
            request_progress(arena, seat, is_first, store);
            arena->runner.loading_until = arena->referee.match.world.tick + LOADING_TICKS;
            is_first = false;
        }
    }
}

void quest_runner_note_arrival(Arena *arena, int seat, Store *store) {
    if (MODE_RULES[arena_mode(arena)]->goes_by_moves && seat != SNAKE_NONE &&
        arena->seats[seat].person) {
        request_progress(arena, seat, false, store);
    }
}

void quest_runner_resume(Arena *arena, int seat, const ReadCheckpoint *answer) {
    Match *match = &arena->referee.match;
    if (answer->arena != arena->number || strcmp(answer->quest, arena->map->id) != 0 ||
        !match_rules(match)->goes_by_moves) {
        return;
    }
    if (!answer->resumes) {
        if (seat != SNAKE_NONE) {
            arena->runner.brought_help[seat] = answer->result.help_taken;
        }
        return;
    }
    arena->runner.loading_until = 0;
    if (answer->result.help_taken) {
        arena->runner.helped = true;
    }
    MoveList moves = {0};
    Error error;
    if (match->quest.moves.count == 0 && answer->result.moves &&
        moves_parse(answer->result.moves, &moves, &error)) {
        // A quest that has changed since may not allow the moves any more, and then starts afresh.
        if (quest_replay(&match->quest, &match->world, &moves)) {
            moves_copy(&match->quest.checkpoint, &moves);
            arena->runner.checkpoint_was_helped = answer->result.help_taken;
        }
        match->playing = !match->quest.board.won;
        arena->generation++;
    }
    free(moves.items);
}
