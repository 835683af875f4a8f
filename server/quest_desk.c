#include "server/quest_desk.h"

#include "server/results.h"

#include <stdlib.h>
#include <string.h>

enum { MOVES_PER_TICK = 4, LOADING_TICKS = TICKS_PER_SECOND / 2 };

void quest_desk_take_order(Arena *arena, int seat, Order order) {
    QuestDesk *desk = &arena->desk;
    if (arena_mode(arena) == MODE_QUEST && seat != SNAKE_NONE &&
        desk->order_count < MOST_WAITING_ORDERS) {
        desk->orders[desk->order_count++] = (SeatOrder){seat, order};
    }
}

void quest_desk_save_checkpoint(Arena *arena, Store *store) {
    const Match *match = &arena->referee.match;
    if (arena->desk.checkpoints_saved == match->quest.checkpoints_reached) {
        return;
    }
    arena->desk.checkpoints_saved = match->quest.checkpoints_reached;
    arena->desk.next_save = match->world.tick + TICKS_PER_SECOND;
    for (int seat = 0; seat < QUEST_MOST_SNAKES; seat++) {
        if (arena->seats[seat].person) {
            Errand errand =
                results_errand(arena, seat, SAVE_CHECKPOINT, match->quest.checkpoint.count);
            moves_write(&match->quest.checkpoint, &errand.text);
            store_add(store, &errand);
        }
    }
}

static void save_win(Arena *arena, Store *store) {
    const Match *match = &arena->referee.match;
    int moves = match->quest.moves.count;
    FeatSet feats = (FeatSet)(moves <= match->world.space->map.par) << FEAT_PAR |
                    (FeatSet)(arena->guests > 1) << FEAT_COMPANY;
    // Winning clears the saved checkpoint, so none may follow it.
    arena->desk.checkpoints_saved = match->quest.checkpoints_reached;
    arena->desk.next_save = match->world.tick + TICKS_PER_SECOND;
    for (int seat = 0; seat < QUEST_MOST_SNAKES; seat++) {
        if (arena->seats[seat].person) {
            Errand errand = results_errand(arena, seat, SAVE_QUEST, moves);
            store_add(store, &errand);
            results_award(arena, seat, feats, store);
        }
    }
}

// Returns whether another order may follow in this tick.
static bool carry_out(Arena *arena, SeatOrder given, Store *store) {
    const Match *match = &arena->referee.match;
    Move move = given.order.move;
    if (given.order.kind == ORDER_NEXT_QUEST) {
        arena->desk.wants_next = !match->playing;
        return false;
    }
    if (given.order.kind != ORDER_MOVE) {
        bool allowed = given.order.kind != ORDER_UNDO || arena->guests == 1;
        return !allowed ||
               !referee_try(
                   &arena->referee,
                   &(Event){EVENT_REWIND, 0, .rewind = (Rewind)(given.order.kind - ORDER_UNDO)});
    }
    if (match->playing && match_lets_steer(match, given.seat, move.snake)) {
        move.side = (uint8_t)board_side_on_screen(&match->quest.board, &match->world, move.snake,
                                                  move.side);
        if (referee_try(&arena->referee, &(Event){EVENT_MOVE, 0, .move = move}) &&
            !match->playing) {
            save_win(arena, store);
        }
    }
    return match->playing;
}

void quest_desk_tick(Arena *arena, Store *store) {
    QuestDesk *desk = &arena->desk;
    const Match *match = &arena->referee.match;
    // Orders wait for a moment after a win, which limits how often anyone can make the server
    // write.
    bool more =
        !quest_desk_is_loading(arena) && (match->playing || match->world.tick >= desk->next_save);
    int taken = 0;
    while (more && taken < desk->order_count && taken < MOVES_PER_TICK) {
        more = carry_out(arena, desk->orders[taken++], store);
    }
    desk->order_count -= taken;
    memmove(desk->orders, desk->orders + taken, (size_t)desk->order_count * sizeof(SeatOrder));
    if (match->world.tick >= desk->next_save) {
        quest_desk_save_checkpoint(arena, store);
    }
}

void quest_desk_request_checkpoint(Arena *arena, Store *store) {
    for (int seat = 0; arena_mode(arena) == MODE_QUEST && seat < QUEST_MOST_SNAKES; seat++) {
        if (arena->seats[seat].person) {
            Errand errand = results_errand(arena, seat, READ_CHECKPOINT, arena->number);
            store_add(store, &errand);
            arena->desk.loading_until = arena->referee.match.world.tick + LOADING_TICKS;
            return;
        }
    }
}

void quest_desk_resume(Arena *arena, const Errand *answer) {
    Match *match = &arena->referee.match;
    if (strcmp(answer->subject, arena->venue->id) != 0) {
        return;
    }
    arena->desk.loading_until = 0;
    MoveList moves = {0};
    Error error;
    if (match->quest.moves.count == 0 && answer->text.size > 1 &&
        moves_parse((const char *)answer->text.data, &moves, &error)) {
        // A quest that has changed since may not allow the moves any more, and then starts afresh.
        if (quest_replay(&match->quest, &match->world, &moves)) {
            moves_copy(&match->quest.checkpoint, &moves);
        }
        match->playing = !match->quest.board.won;
        arena->edition++;
    }
    free(moves.items);
}
