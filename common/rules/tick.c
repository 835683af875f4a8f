#include "rules/tick.h"

#include "rules/cutting.h"
#include "rules/land.h"

#include <stddef.h>

static Link link_after_turn(const HeadState *head_state, const World *world, Topology topology,
                            Turn turn) {
    return space_link(world->space, topology, head_state->head.cell,
                      turned_heading(head_state->head, turn));
}

static Link commit_turn(HeadState *head_state, Turn turn, Link link) {
    head_state->head.left_by = (uint8_t)turned_heading(head_state->head, turn);
    return link;
}

Link head_state_steer(HeadState *head_state, const World *world, Topology topology, Turn turn) {
    const Space *space = world->space;
    bool slides = space->map.edges == EDGES_SLIDE;
    if (turn != TURN_NONE) {
        Link link = link_after_turn(head_state, world, topology, turn);
        if (link.cell != head_state->neck && !(slides && space_blocks(space, link))) {
            head_state->slide_side = turn;
            return commit_turn(head_state, turn, link);
        }
    }
    Link ahead = link_after_turn(head_state, world, topology, TURN_NONE);
    if (slides && space_blocks(space, ahead)) {
        const Turn sides[] = {head_state->slide_side, turn_opposite(head_state->slide_side)};
        for (int i = 0; i < 2; i++) {
            Link link = link_after_turn(head_state, world, topology, sides[i]);
            if (link.cell != CELL_NONE && world_cell_is_free(world, link.cell)) {
                return commit_turn(head_state, sides[i], link);
            }
        }
    }
    return ahead;
}

Fold fold_after_entering(Fold fold, const World *world, Cell cell, Tick tick) {
    Tile tile = world->space->map.tiles[cell];
    if (tile_is_trigger(tile) && !world->rules.carries_folds && trigger_topology(tile) != fold.to &&
        fold_triggers_work_on(fold, tick)) {
        return (Fold){.from = fold.to, .to = trigger_topology(tile), .started = tick};
    }
    return fold;
}

// This changes nothing on the board, so that every snake steers by the board as the tick began.
static void plan_steps(World *world) {
    Topology topology = fold_topology_on(world->fold, world->tick);
    world->step_count = 0;
    for (int id = 0; id < world->snake_capacity; id++) {
        Snake *snake = &world->snakes[id];
        Turn turn = snake->turn;
        snake->turn = TURN_NONE;
        if (!snake->alive || world->tick < world->first_step ||
            !steps_on_tick(world->tick, snake->boosting, snake_length(snake))) {
            continue;
        }
        HeadState head_state = {
            .head = snake_head(snake), .neck = snake_neck(snake), .slide_side = snake->slide_side};
        Link link = head_state_steer(&head_state, world, topology, turn);
        snake->slide_side = head_state.slide_side;
        bool crashes =
            space_blocks(world->space, link) || world_is_closed_on(world, world->tick, link.cell);
        world->steps[world->step_count++] = (Step){
            .snake = id,
            .left_by = head_state.head.left_by,
            .head = segment_through(link, head_state.head.mirrored),
            .death = crashes ? DEATH_WALL : DEATH_NONE,
            .killer = SNAKE_NONE,
        };
    }
}

// This leaves the board that collisions are judged against: everything but the new heads.
static void drop_tails_and_feed(World *world, Step *step) {
    Snake *snake = &world->snakes[step->snake];
    if (step->death == DEATH_WALL) {
        world_remove_snake(world, step->snake);
        return;
    }
    if (world->rules.keeps_tails) {
        return;
    }
    world_drop_tail(world, step->snake);
    if (!tick_is_ordinary_step(world->tick) && ++snake->boost_steps == BOOST_STEPS_PER_SEGMENT) {
        snake->boost_steps = 0;
        world_drop_tail(world, step->snake);
    }
    step->ate = world_feeds(world, step->head.cell, step->head.mirrored);
    step->eaten = world_item_kind(world, step->head.cell);
    if (step->ate) {
        snake->doubled++;
    }
}

static void judge_bodies(World *world, Step *step) {
    if (step->death == DEATH_WALL) {
        return;
    }
    if (step->ate) {
        world_remove_food(world, step->head.cell);
    }
    int occupant = world_occupant(world, step->head.cell);
    if (occupant == step->snake) {
        step->death = DEATH_SELF;
    } else if (occupant != SNAKE_NONE) {
        step->death = DEATH_BODY;
        step->killer = occupant;
    }
}

// Heads that are left have each entered an empty cell. Until resolve_heads, the cell's occupant
// is the number of the step of the longest head there so far.
static void contest_cell(World *world, int index) {
    Step *step = &world->steps[index];
    int claim = world_occupant(world, step->head.cell);
    if (claim == SNAKE_NONE) {
        world_set_occupant(world, step->head.cell, index);
        return;
    }
    Step *rival = &world->steps[claim];
    int lead =
        snake_length(&world->snakes[step->snake]) - snake_length(&world->snakes[rival->snake]);
    if (lead <= 0) {
        step->death = DEATH_HEAD;
    }
    if (lead >= 0) {
        rival->death = DEATH_HEAD;
        world_set_occupant(world, step->head.cell, index);
    }
}

static void resolve_heads(World *world) {
    Step *end = world->steps + world->step_count;
    for (Step *step = world->steps; step < end; step++) {
        if (step->death == DEATH_HEAD) {
            const Step *longest = &world->steps[world_occupant(world, step->head.cell)];
            step->killer = longest->death == DEATH_NONE ? longest->snake : SNAKE_NONE;
        }
    }
    for (Step *step = world->steps; step < end; step++) {
        if (step->death == DEATH_HEAD) {
            world_set_occupant(world, step->head.cell, SNAKE_NONE);
        }
    }
    for (Step *step = world->steps; step < end; step++) {
        if (step->death == DEATH_NONE) {
            world_push_head(world, step->snake, step->left_by, step->head);
        } else {
            world_remove_snake(world, step->snake);
        }
    }
}

static void set_off_trigger(World *world) {
    const Step *first = NULL;
    for (const Step *step = world->steps; step < world->steps + world->step_count; step++) {
        if (step->death == DEATH_NONE && (!first || step->head.cell < first->head.cell) &&
            fold_after_entering(world->fold, world, step->head.cell, world->tick).to !=
                world->fold.to) {
            first = step;
        }
    }
    if (first) {
        world_start_fold(world, trigger_topology(world->space->map.tiles[first->head.cell]),
                         world->tick, first->snake);
    }
}

static void begin_tick(World *world) {
    world->tick++;
    world->cut_count = 0;
    if (world->land) {
        world->land->capture_count = 0;
    }
    if (world->rules.cuts && world_links_change_on(world, world->tick)) {
        cutting_cut_snakes(world);
    }
    if (world->land && world_links_change_on(world, world->tick)) {
        land_resolve_fold(world);
    }
}

void tick_play(World *world) {
    begin_tick(world);

    plan_steps(world);
    for (int i = 0; i < world->step_count; i++) {
        drop_tails_and_feed(world, &world->steps[i]);
    }
    for (int i = 0; i < world->step_count; i++) {
        judge_bodies(world, &world->steps[i]);
    }
    for (int i = 0; i < world->step_count; i++) {
        if (world->steps[i].death == DEATH_NONE) {
            contest_cell(world, i);
        }
    }
    resolve_heads(world);
    if (world->land) {
        land_resolve_steps(world);
    }
    if (world->rules.carries_folds) {
        cutting_pick_up_folds(world);
    } else {
        set_off_trigger(world);
    }
}
