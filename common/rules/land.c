#include "rules/land.h"

#include "base/alloc.h"
#include "base/numbers.h"

#include <stdlib.h>

enum { CONTESTED = UINT16_MAX };

void claim_list_add(ClaimList *claims, Cell cell, int seat) {
    claims->items =
        alloc_reserve(claims->items, &claims->capacity, claims->count + 1, sizeof(Claim));
    claims->items[claims->count++] = (Claim){.cell = cell, .snake = seat};
}

static uint64_t hash_of(Cell cell, int seat) {
    return mix64((uint64_t)cell | (uint64_t)seat << 20 | 1ULL << 58);
}

static void take_away(World *world, Cell cell) {
    int owner = land_owner(world, cell);
    if (owner != SNAKE_NONE) {
        world->land->holdings[owner].count--;
        world->land->owners[cell] = 0;
        world->board_hash -= hash_of(cell, owner);
    }
}

// A cell that was lost and won again is in the list twice, so each is unowned once it is kept.
static void forget_lost_cells(Land *land, int seat) {
    CellList *list = &land->holdings[seat].cells;
    int kept = 0;
    for (int i = 0; i < list->count; i++) {
        if (land->owners[list->cells[i]] == seat + 1) {
            land->owners[list->cells[i]] = 0;
            list->cells[kept++] = list->cells[i];
        }
    }
    list->count = kept;
    for (int i = 0; i < kept; i++) {
        land->owners[list->cells[i]] = (uint16_t)(seat + 1);
    }
}

void land_give(World *world, Cell cell, int seat) {
    Holding *holding = &world->land->holdings[seat];
    if (holding->cells.count > 2 * holding->count + 64) {
        forget_lost_cells(world->land, seat);
    }
    take_away(world, cell);
    holding->count++;
    cell_list_add(&holding->cells, cell);
    world->land->owners[cell] = (uint16_t)(seat + 1);
    world->board_hash += hash_of(cell, seat);
}

void land_clear_seat(World *world, int seat) {
    CellList *list = &world->land->holdings[seat].cells;
    for (; list->count > 0; list->count--) {
        if (land_owner(world, list->cells[list->count - 1]) == seat) {
            take_away(world, list->cells[list->count - 1]);
        }
    }
}

static bool has_head(const World *world, Cell cell) {
    int occupant = world_occupant(world, cell);
    return occupant != SNAKE_NONE && snake_head(&world->snakes[occupant]).cell == cell;
}

// A snake's claims lie together, so its capture is the latest if it has one yet.
static void count_capture(Land *land, CaptureKind kind, int seat) {
    for (int i = land->capture_count - 1; i >= 0; i--) {
        if (land->captures[i].snake == seat && land->captures[i].kind == kind) {
            land->captures[i].cells++;
            return;
        }
    }
    land->captures[land->capture_count++] = (Capture){.kind = kind, .snake = seat, .cells = 1};
}

// Of team-mates who claim one cell, the first has it.
static void resolve_claims(World *world, CaptureKind kind) {
    Land *land = world->land;
    const Claim *claims = land->claims.items;
    for (int i = 0; i < land->claims.count; i++) {
        land->marks[claims[i].cell] = (uint16_t)(claims[i].snake + 1);
    }
    for (int i = land->claims.count - 1; i >= 0; i--) {
        uint16_t *mark = &land->marks[claims[i].cell];
        if (*mark != CONTESTED && world_are_allies(world, *mark - 1, claims[i].snake)) {
            *mark = (uint16_t)(claims[i].snake + 1);
        } else {
            *mark = CONTESTED;
        }
    }
    for (int i = 0; i < land->claims.count; i++) {
        if (land->marks[claims[i].cell] == claims[i].snake + 1 &&
            !has_head(world, claims[i].cell)) {
            land_give(world, claims[i].cell, claims[i].snake);
            count_capture(land, kind, claims[i].snake);
        }
    }
    land->claims.count = 0;
}

void land_resolve_fold(World *world) {
    land_find_fold_claims(world, world->fold.to, &world->land->claims);
    resolve_claims(world, CAPTURE_BY_FOLD);
}

void land_resolve_steps(World *world) {
    Land *land = world->land;
    Step *end = world->steps + world->step_count;
    for (const Step *step = world->steps; step < end; step++) {
        if (step->death != DEATH_NONE) {
            land_clear_seat(world, step->snake);
        }
    }
    for (Step *step = world->steps; step < end; step++) {
        step->painted =
            step->death == DEATH_NONE && !land_belongs_to(world, step->head.cell, step->snake);
        if (step->painted) {
            land_give(world, step->head.cell, step->snake);
        }
    }
    for (const Step *step = world->steps; step < end; step++) {
        CaptureKind kind = CAPTURE_BY_LOOP;
        if (step->painted && land_find_loop_claims(world, step->snake, &land->claims, &kind) &&
            kind != CAPTURE_BY_LOOP) {
            land->captures[land->capture_count++] = (Capture){.kind = kind, .snake = step->snake};
        }
    }
    resolve_claims(world, CAPTURE_BY_LOOP);
}
