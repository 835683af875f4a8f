#include "editor/solution_player.h"

#include "base/alloc.h"

#include <stdlib.h>

#define MOVE_TIME (340 * MILLISECOND)
// The first and the last position stay for this long.
#define REST_TIME SECOND

SolutionPlayer *solution_player_create(const Map *map, const MoveList *moves, Nanos now) {
    SolutionPlayer *player = alloc_zeroed(1, sizeof *player);
    Map copy = map_copy(map);
    player->space = space_create(&copy);
    world_init(&player->world, player->space, QUEST_MOST_SNAKES);
    board_init(&player->board, &player->world);
    moves_copy(&player->moves, moves);
    player->next_move = now + REST_TIME / 2;
    return player;
}

void solution_player_destroy(SolutionPlayer *player) {
    if (player) {
        board_free(&player->board);
        world_free(&player->world);
        space_destroy(player->space);
        free(player->moves.items);
        free(player);
    }
}

bool solution_player_update(SolutionPlayer *player, Nanos now) {
    if (now < player->next_move || player->played == player->moves.count) {
        return false;
    }
    board_move(&player->board, &player->world, player->moves.items[player->played++]);
    player->next_move = now + (player->played == player->moves.count ? REST_TIME : MOVE_TIME);
    return true;
}

bool solution_player_has_ended(const SolutionPlayer *player, Nanos now) {
    return player->played == player->moves.count && now >= player->next_move;
}
