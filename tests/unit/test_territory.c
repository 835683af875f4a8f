// Land and cuts against a plain reading of the rules, which searches the whole map every time.
#include "protocol/snapshot_codec.h"
#include "rules/cutting.h"
#include "support/fixtures.h"

enum { SEATS = 4, MOST_CELLS = 16 * 16, ANYONE = -2, DISPUTED = -3 };

typedef struct {
    const World *world;
    Topology topology;
    int owners[MOST_CELLS];
    int claims[MOST_CELLS];
    // CELL_NONE for the dead.
    Cell heads[SEATS];
    int cells_claimed;
} Reference;

// For each cell, the lowest cell of its piece, or CELL_NONE. `sizes` is indexed by those.
typedef struct {
    Cell of[MOST_CELLS];
    int sizes[MOST_CELLS];
} Pieces;

static int cell_count(const Reference *reference) {
    return map_cell_count(&reference->world->space->map);
}

static bool is_own(const Reference *reference, Cell cell, int seat) {
    int owner = reference->owners[cell];
    return seat != ANYONE && owner != SNAKE_NONE && world_are_allies(reference->world, owner, seat);
}

static Cell beyond(const Reference *reference, Cell cell, int side) {
    Link link = space_link(reference->world->space, reference->topology, cell, side);
    return space_blocks(reference->world->space, link) ? CELL_NONE : link.cell;
}

static Pieces find_pieces(const Reference *reference, int seat) {
    Pieces pieces = {0};
    for (Cell cell = 0; cell < cell_count(reference); cell++) {
        bool solid = tile_is_solid(reference->world->space->map.tiles[cell]);
        pieces.of[cell] = solid || is_own(reference, cell, seat) ? CELL_NONE : cell;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < SIDE_COUNT * cell_count(reference); i++) {
            Cell cell = i / SIDE_COUNT;
            Cell next = beyond(reference, cell, i % SIDE_COUNT);
            if (next != CELL_NONE && pieces.of[cell] != CELL_NONE &&
                pieces.of[next] > pieces.of[cell]) {
                pieces.of[next] = pieces.of[cell];
                changed = true;
            }
        }
    }
    for (Cell cell = 0; cell < cell_count(reference); cell++) {
        if (pieces.of[cell] != CELL_NONE) {
            pieces.sizes[pieces.of[cell]]++;
        }
    }
    return pieces;
}

static void claim_all_but_largest(Reference *reference, int seat, const Pieces *pieces,
                                  const bool *compared) {
    int largest = 0;
    for (Cell piece = 0; piece < cell_count(reference); piece++) {
        largest = max_int(largest, compared[piece] ? pieces->sizes[piece] : 0);
    }
    for (Cell cell = 0; cell < cell_count(reference); cell++) {
        Cell piece = pieces->of[cell];
        int *claim = &reference->claims[cell];
        if (piece != CELL_NONE && compared[piece] && pieces->sizes[piece] < largest) {
            bool shared = *claim >= 0 && world_are_allies(reference->world, *claim, seat);
            if (*claim == SNAKE_NONE) {
                *claim = seat;
            } else if (!shared) {
                *claim = DISPUTED;
            }
        }
    }
}

static void settle(Reference *reference) {
    for (int seat = 0; seat < SEATS; seat++) {
        if (reference->heads[seat] != CELL_NONE) {
            reference->claims[reference->heads[seat]] = SNAKE_NONE;
        }
    }
    for (Cell cell = 0; cell < cell_count(reference); cell++) {
        if (reference->claims[cell] >= 0) {
            reference->owners[cell] = reference->claims[cell];
            reference->cells_claimed++;
        }
        reference->claims[cell] = SNAKE_NONE;
    }
}

static void look_at_heads(Reference *reference) {
    for (int seat = 0; seat < SEATS; seat++) {
        const Snake *snake = &reference->world->snakes[seat];
        reference->heads[seat] = snake->alive ? snake_head(snake).cell : CELL_NONE;
    }
}

// Takes the land as it is before the coming tick.
static Reference reference_of(const World *world) {
    Reference reference = {world, fold_topology_on(world->fold, world->tick + 1)};
    for (Cell cell = 0; cell < cell_count(&reference); cell++) {
        reference.owners[cell] = land_owner(world, cell);
        reference.claims[cell] = SNAKE_NONE;
    }
    look_at_heads(&reference);
    return reference;
}

static void claim_by_fold(Reference *reference) {
    Pieces regions = find_pieces(reference, ANYONE);
    for (int seat = 0; seat < SEATS; seat++) {
        Pieces pieces = find_pieces(reference, seat);
        for (Cell region = 0; region < cell_count(reference); region++) {
            bool compared[MOST_CELLS] = {0};
            for (Cell cell = 0; reference->heads[seat] != CELL_NONE && cell < cell_count(reference);
                 cell++) {
                compared[cell] = regions.of[cell] == region;
            }
            claim_all_but_largest(reference, seat, &pieces, compared);
        }
    }
    settle(reference);
}

static void claim_by_steps(Reference *reference) {
    const World *world = reference->world;
    bool painted[SEATS] = {0};
    look_at_heads(reference);
    for (Cell cell = 0; cell < cell_count(reference); cell++) {
        int owner = reference->owners[cell];
        reference->owners[cell] = owner >= 0 && world->snakes[owner].alive ? owner : SNAKE_NONE;
    }
    for (const Step *step = world->steps; step < world->steps + world->step_count; step++) {
        if (step->death == DEATH_NONE && !is_own(reference, step->head.cell, step->snake)) {
            painted[step->snake] = true;
            reference->owners[step->head.cell] = step->snake;
        }
    }
    for (int seat = 0; seat < SEATS; seat++) {
        if (painted[seat]) {
            Pieces pieces = find_pieces(reference, seat);
            bool compared[MOST_CELLS] = {0};
            for (int side = 0; side < SIDE_COUNT; side++) {
                Cell next = beyond(reference, reference->heads[seat], side);
                if (next != CELL_NONE && pieces.of[next] != CELL_NONE) {
                    compared[pieces.of[next]] = true;
                }
            }
            claim_all_but_largest(reference, seat, &pieces, compared);
        }
    }
    settle(reference);
}

static void steer_at_random(Match *match, Random *random) {
    for (int seat = 0; seat < SEATS; seat++) {
        Cell cell = random_below(random, map_cell_count(&match->world.space->map));
        const Event events[] = {
            {EVENT_SPAWN, seat, .spawn = {cell, (Side)random_below(random, SIDE_COUNT)}},
            {EVENT_TURN, seat, .turn = (Turn)(1 + random_below(random, 2))},
            {EVENT_BOOST, seat, .boost = random_below(random, 4) == 0},
            {EVENT_FIRE, seat}};
        match_apply_event(match, &events[random_below(random, COUNT_OF(events))]);
    }
    if (random_below(random, 40) == 0) {
        match_apply_event(
            match, &(Event){EVENT_FOLD, .fold = (Topology)random_below(random, TOPOLOGY_COUNT)});
    }
}

static void start_match(Match *match, const Space *space, MatchOptions options) {
    match_init(match, space, SEATS);
    match_set_mode(match, MODE_TERRITORY, options);
    world_serve_map_food(&match->world);
    for (int seat = 0; seat < SEATS; seat++) {
        match_apply_event(match, &(Event){EVENT_JOIN, seat, .join = {{"Tester"}}});
        match_apply_event(match, &(Event){EVENT_TEAM, seat, .team = 1 + seat % 2});
    }
}

TEST(land_changes_hands_as_a_search_of_the_whole_map_says) {
    Random random = {3};
    int by_folds = 0;
    int by_loops = 0;
    for (int round = 0; round < 60; round++) {
        Space *space = random_space(&random);
        Match match;
        start_match(&match, space, (MatchOptions){round % 2, .teams = round % 3 ? 0 : 2});
        for (int tick = 0; tick < 250; tick++) {
            steer_at_random(&match, &random);
            Reference reference = reference_of(&match.world);
            if (world_links_change_on(&match.world, match.world.tick + 1)) {
                claim_by_fold(&reference);
            }
            int folded = reference.cells_claimed;
            match_play_tick(&match);
            claim_by_steps(&reference);
            by_folds += folded;
            by_loops += reference.cells_claimed - folded;
            int held[SEATS + 1] = {0};
            for (Cell cell = 0; cell < cell_count(&reference); cell++) {
                assert_int_equal(land_owner(&match.world, cell), reference.owners[cell]);
                held[reference.owners[cell] + 1]++;
            }
            for (int seat = 0; seat < SEATS; seat++) {
                assert_int_equal(match.world.land->holdings[seat].count, held[seat + 1]);
            }
        }
        match_free(&match);
        space_destroy(space);
    }
    assert_at_most(200, by_folds);
    assert_at_most(200, by_loops);
}

static void assert_body_follows_links(const World *world, const Snake *snake) {
    for (int number = snake_tail_number(snake); snake->alive && number < snake->head_number;
         number++) {
        Segment part = snake_segment(snake, number);
        Segment next = snake_segment(snake, number + 1);
        Link link = world_link_on(world, world->tick, part.cell, part.left_by);
        assert_int_equal(link.cell, next.cell);
        assert_int_equal(link.entry, next.entered_by);
        assert_int_equal(link.mirrored, part.mirrored != next.mirrored);
    }
}

TEST(with_cutting_no_body_spans_a_lost_link_and_a_snapshot_plays_on_the_same) {
    Random random = {5};
    int cuts = 0;
    for (int round = 0; round < 60; round++) {
        Space *space = random_space(&random);
        Match match;
        start_match(&match, space, (MatchOptions){true, .teams = round % 2 * 2});
        for (int tick = 0; tick < 250; tick++) {
            Bytes bytes = {0};
            snapshot_encode(&match, &bytes);
            Reader reader = reader_of(bytes.data, bytes.size);
            Match copy;
            assert_true(snapshot_decode(&reader, space, &copy));
            Random same = random;
            steer_at_random(&match, &random);
            steer_at_random(&copy, &same);
            match_play_tick(&match);
            match_play_tick(&copy);
            assert_int_equal(match_hash(&copy), match_hash(&match));
            for (int seat = 0; seat < SEATS; seat++) {
                assert_body_follows_links(&match.world, &match.world.snakes[seat]);
            }
            cuts += match.world.cut_count;
            match_free(&copy);
            bytes_free(&bytes);
        }
        match_free(&match);
        space_destroy(space);
    }
    assert_at_most(30, cuts);
}

RUN_TESTS(cmocka_unit_test(land_changes_hands_as_a_search_of_the_whole_map_says),
          cmocka_unit_test(with_cutting_no_body_spans_a_lost_link_and_a_snapshot_plays_on_the_same))
