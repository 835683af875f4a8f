#include "rules/quest.h"

#include "base/alloc.h"
#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

static const char MOVE_LETTERS[] = "NESWnesw";

void quest_init(Quest *quest, World *world) {
    *quest = (Quest){0};
    board_init(&quest->board, world);
}

void quest_free(Quest *quest) {
    board_free(&quest->board);
    free(quest->moves.items);
    free(quest->checkpoint.items);
}

bool quest_move(Quest *quest, World *world, Move move) {
    if (quest->moves.count == QUEST_MOST_MOVES || !board_move(&quest->board, world, move)) {
        return false;
    }
    moves_add(&quest->moves, move);
    if (world->space->map.tiles[snake_head(&world->snakes[move.snake]).cell] == TILE_CHECKPOINT) {
        moves_copy(&quest->checkpoint, &quest->moves);
        quest->checkpoints_reached++;
    }
    return true;
}

bool quest_note_refusal(Quest *quest, const World *world, Move move) {
    MovePlan plan;
    board_plan(&quest->board, world, move, &plan);
    if (plan.refusal == REFUSAL_NONE || plan.refusal == REFUSAL_NOT_IN_PLAY) {
        return false;
    }
    quest->refused = plan;
    quest->refusals++;
    return true;
}

bool quest_replay(Quest *quest, World *world, const MoveList *moves) {
    quest->rewinds++;
    board_restart(&quest->board, world);
    for (int i = 0; i < moves->count; i++) {
        if (!board_move(&quest->board, world, moves->items[i])) {
            board_restart(&quest->board, world);
            quest->moves.count = 0;
            return false;
        }
    }
    moves_copy(&quest->moves, moves);
    return true;
}

void quest_undo(Quest *quest, World *world, int moves) {
    quest->moves.count = max_int(quest->moves.count - moves, 0);
    quest_replay(quest, world, &quest->moves);
}

void quest_rewind(Quest *quest, World *world, Rewind rewind) {
    if (rewind == REWIND_TO_CHECKPOINT) {
        quest_replay(quest, world, &quest->checkpoint);
    } else {
        quest_undo(quest, world, rewind == REWIND_ONE_MOVE ? 1 : quest->moves.count);
    }
}

uint64_t quest_hash(const Quest *quest) {
    uint64_t hash = mix64((uint64_t)quest->moves.count << 20 | (uint64_t)quest->checkpoint.count);
    for (int i = 0; i < quest->board.crate_count; i++) {
        hash += mix64((uint64_t)quest->board.crates[i].cell | 1ULL << 59);
    }
    return hash;
}

void moves_add(MoveList *moves, Move move) {
    moves->items = alloc_reserve(moves->items, &moves->capacity, moves->count + 1, sizeof move);
    moves->items[moves->count++] = move;
}

void moves_copy(MoveList *to, const MoveList *from) {
    to->items = alloc_reserve(to->items, &to->capacity, from->count, sizeof(Move));
    to->count = from->count;
    for (int i = 0; i < from->count; i++) {
        to->items[i] = from->items[i];
    }
}

int moves_in_common(const MoveList *first, const MoveList *second) {
    int count = 0;
    while (count < first->count && count < second->count &&
           memcmp(&first->items[count], &second->items[count], sizeof(Move)) == 0) {
        count++;
    }
    return count;
}

bool moves_are_equal(const MoveList *first, const MoveList *second) {
    return first->count == second->count && moves_in_common(first, second) == first->count;
}

void moves_write(const MoveList *moves, Bytes *text) {
    uint8_t snake = 0;
    for (int i = 0; i < moves->count; i++) {
        Move move = moves->items[i];
        if (move.snake != snake) {
            snake = move.snake;
            bytes_print(text, "%d", move.snake + 1);
        }
        bytes_append(text, &MOVE_LETTERS[move.side + (move.grab ? SIDE_COUNT : 0)], 1);
    }
    bytes_put_fixed(text, 0, 1);
}

bool moves_parse(const char *text, MoveList *moves, Error *error) {
    uint8_t snake = 0;
    for (const char *next = text; *next; next++) {
        const char *letter = strchr(MOVE_LETTERS, *next);
        if (letter && moves->count == QUEST_MOST_MOVES) {
            return FAIL(error, "there are more than %d moves", QUEST_MOST_MOVES);
        }
        if (letter) {
            int number = (int)(letter - MOVE_LETTERS);
            moves_add(moves, (Move){.snake = snake,
                                    .side = (uint8_t)(number % SIDE_COUNT),
                                    .grab = number >= SIDE_COUNT});
        } else if (*next >= '1' && *next < '1' + QUEST_MOST_SNAKES) {
            snake = (uint8_t)(*next - '1');
        } else if (*next != ' ') {
            return FAIL(error, "character %td of the moves is not one of %s or a snake's number",
                        next - text + 1, MOVE_LETTERS);
        }
    }
    return true;
}
