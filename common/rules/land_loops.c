// This finds what one painted cell cuts off. Most steps close no loop, and a walk along the edge of
// the snake's land shows that without a search. A search grows all the pieces in step, and so costs
// only as much as the second largest.
#include "rules/land.h"

#include "base/numbers.h"

typedef struct {
    const World *world;
    Topology topology;
    int seat;
    Cell painted;
    // This has a bit for each of the painted cell's sides that leads into a piece.
    int open_sides;
} Loop;

static bool is_open(const Loop *loop, Link link) {
    return !space_blocks(loop->world->space, link) &&
           !land_belongs_to(loop->world, link.cell, loop->seat);
}

// A walker follows an edge, with a hand on it.
typedef struct {
    Cell cell;
    Side side;
    // This is 1 to try sides clockwise, and -1 anticlockwise.
    int hand;
} Walker;

static Walker walker_from(const Loop *loop, Side side, int hand) {
    Link link = space_link(loop->world->space, loop->topology, loop->painted, side);
    return (Walker){.cell = link.cell, .side = link.entry, .hand = link.mirrored ? -hand : hand};
}

// This returns the bit of the painted cell's side that it was facing, or 0. A loop that twists has
// both its sides on one edge, but the walker comes to the second with the other hand.
static int walk_on(const Loop *loop, Walker *walker, int first_hand) {
    Link link = space_link(loop->world->space, loop->topology, walker->cell, walker->side);
    int hand = link.mirrored ? -walker->hand : walker->hand;
    if (is_open(loop, link)) {
        *walker = (Walker){.cell = link.cell, .side = side_rotated(link.entry, hand), .hand = hand};
        return 0;
    }
    walker->side = side_rotated(walker->side, walker->hand);
    return link.cell == loop->painted && hand == first_hand ? 1 << link.entry : 0;
}

// Each step of a walk can be undone in just one way, so it always comes back to its start.
static bool sides_share_an_edge(const Loop *loop) {
    Side first = (Side)__builtin_ctz((unsigned)loop->open_sides);
    const Walker start = walker_from(loop, first, 1);
    Walker clockwise = start;
    Walker anticlockwise = walker_from(loop, first, -1);
    int reached = 0;
    do {
        reached |= walk_on(loop, &clockwise, 1) | walk_on(loop, &anticlockwise, -1);
    } while (reached != loop->open_sides &&
             (clockwise.cell != start.cell || clockwise.side != start.side ||
              clockwise.hand != start.hand));
    return reached == loop->open_sides;
}

// One search starts from each open side. Those that meet are in one piece, which has the number of
// one of them.
typedef struct {
    int piece_of[SIDE_COUNT];
    int sizes[SIDE_COUNT];
    bool growing[SIDE_COUNT];
} Pieces;

static void visit(const Loop *loop, Pieces *pieces, int search, Link link) {
    Land *land = loop->world->land;
    if (!is_open(loop, link)) {
        return;
    }
    if (cell_set_add(&land->seen, link.cell)) {
        land->marks[link.cell] = (uint16_t)search;
        cell_list_add(&land->searches[search].cells, link.cell);
        return;
    }
    int met = pieces->piece_of[land->marks[link.cell]];
    int own = pieces->piece_of[search];
    if (met == own) {
        return;
    }
    for (int other = 0; other < SIDE_COUNT; other++) {
        if (pieces->piece_of[other] == met) {
            pieces->piece_of[other] = own;
        }
    }
}

static void grow(const Loop *loop, Pieces *pieces) {
    enum { CELLS_PER_TURN = 16 };
    for (int side = 0; side < SIDE_COUNT; side++) {
        PieceSearch *search = &loop->world->land->searches[side];
        for (int i = 0; i < CELLS_PER_TURN && search->expanded < search->cells.count; i++) {
            Cell cell = search->cells.cells[search->expanded++];
            for (int way = 0; way < SIDE_COUNT; way++) {
                visit(loop, pieces, side,
                      space_link(loop->world->space, loop->topology, cell, way));
            }
        }
    }
}

// This returns the size of the largest piece once it is known which that is, and 0 until then.
static int measure(const Land *land, Pieces *pieces) {
    for (int piece = 0; piece < SIDE_COUNT; piece++) {
        pieces->sizes[piece] = 0;
        pieces->growing[piece] = false;
    }
    for (int side = 0; side < SIDE_COUNT; side++) {
        const PieceSearch *search = &land->searches[side];
        pieces->sizes[pieces->piece_of[side]] += search->cells.count;
        if (search->expanded < search->cells.count) {
            pieces->growing[pieces->piece_of[side]] = true;
        }
    }
    int growing = 0;
    int largest_growing = 0;
    int largest_whole = 0;
    for (int piece = 0; piece < SIDE_COUNT; piece++) {
        if (pieces->growing[piece]) {
            growing++;
            largest_growing = max_int(largest_growing, pieces->sizes[piece]);
        } else {
            largest_whole = max_int(largest_whole, pieces->sizes[piece]);
        }
    }
    if (growing == 0) {
        return largest_whole;
    }
    return growing == 1 && largest_growing > largest_whole ? largest_growing : 0;
}

static CaptureKind claim_smaller_pieces(const Loop *loop, ClaimList *claims) {
    Land *land = loop->world->land;
    Pieces pieces = {.piece_of = {0, 1, 2, 3}};
    cell_set_reset(&land->seen, &loop->world->space->map);
    for (int side = 0; side < SIDE_COUNT; side++) {
        land->searches[side].cells.count = 0;
        land->searches[side].expanded = 0;
        visit(loop, &pieces, side,
              space_link(loop->world->space, loop->topology, loop->painted, side));
    }
    int largest = 0;
    while ((largest = measure(land, &pieces)) == 0) {
        grow(loop, &pieces);
    }
    int before = claims->count;
    int piece_count = 0;
    for (int side = 0; side < SIDE_COUNT; side++) {
        const CellList *cells = &land->searches[side].cells;
        if (pieces.sizes[side] > 0) {
            piece_count++;
        }
        if (pieces.sizes[pieces.piece_of[side]] >= largest) {
            continue;
        }
        for (int i = 0; i < cells->count; i++) {
            claim_list_add(claims, cells->cells[i], loop->seat);
        }
    }
    if (claims->count > before) {
        return CAPTURE_BY_LOOP;
    }
    return piece_count == 1 ? LOOP_NOT_SEPARATING : LOOP_BETWEEN_EQUALS;
}

bool land_find_loop_claims(const World *world, int seat, ClaimList *claims, CaptureKind *kind) {
    Loop loop = {.world = world,
                 .topology = fold_topology_on(world->fold, world->tick),
                 .seat = seat,
                 .painted = snake_head(&world->snakes[seat]).cell};
    for (int side = 0; side < SIDE_COUNT; side++) {
        if (is_open(&loop, space_link(world->space, loop.topology, loop.painted, side))) {
            loop.open_sides |= 1 << side;
        }
    }
    if (loop.open_sides == 0 || sides_share_an_edge(&loop)) {
        return false;
    }
    *kind = claim_smaller_pieces(&loop, claims);
    return true;
}
