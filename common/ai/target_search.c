#include "ai/target_search.h"

#include "base/numbers.h"
#include "rules/cutting.h"
#include "rules/match.h"
#include "rules/tick.h"

// No other fold claims as much land.
static bool wants_plane(const Forecast *forecast) {
    return forecast->world->land && forecast->fold.to != TOPOLOGY_PLANE &&
           forecast->held.to != TOPOLOGY_PLANE;
}

// The worth is in tenths of a bite.
static int worth_at(const Forecast *forecast, const TargetSkill *skill, SearchedCell visit) {
    const World *world = forecast->world;
    if (world_feeds(world, visit.cell, visit.mirrored) &&
        world_item_kind(world, visit.cell) != ITEM_FOOD) {
        // Where there is more of a kind, the next will be nearer.
        int same = world->item_counts[world_item_kind(world, visit.cell)];
        int all = world->item_counts[ITEM_LEFT_FRUIT] + world->item_counts[ITEM_RIGHT_FRUIT];
        return BITES_PER_FRUIT * (skill->changes_hand ? 5 + 10 * same / all : 10);
    }
    Tick arrival = forecast->tick + (Tick)visit.distance * TICKS_PER_STEP;
    if (skill->sets_off_triggers &&
        fold_after_entering(forecast->fold, world, visit.cell, arrival).to != forecast->fold.to) {
        return 10 * skill->fold_worth;
    }
    bool wanted = !forecast->held.present ||
                  (wants_plane(forecast) &&
                   world->space->map.tiles[visit.cell] == TILE_FIRST_TRIGGER + TOPOLOGY_PLANE);
    if (wanted && world->rules.carries_folds &&
        cutting_offers_fold(world, forecast->fold, visit.cell, arrival)) {
        return 10 * skill->fold_worth;
    }
    return 0;
}

static void add(TargetSearch *search, const Perception *perception, const TargetSkill *skill,
                SearchedCell from, Side side, int *count) {
    const Forecast *forecast = perception->forecast;
    Link link = space_link(forecast->world->space, forecast->fold.to, from.cell, side);
    bool mirrored = from.mirrored != (link.mirrored && skill->changes_hand);
    if (!space_blocks(forecast->world->space, link) &&
        cell_set_add(&search->seen[mirrored], link.cell) &&
        !perception_finds_covered(perception, link.cell, from.distance)) {
        search->queue[(*count)++] = (SearchedCell){.cell = link.cell,
                                                   .distance = (int16_t)(from.distance + 1),
                                                   .mirrored = mirrored,
                                                   .first_turn = from.first_turn};
    }
}

Preference target_search_run(TargetSearch *search, const Perception *perception,
                             const TargetSkill *skill) {
    const Forecast *forecast = perception->forecast;
    const World *world = forecast->world;
    bool wants_fold = skill->fold_worth && world->rules.carries_folds &&
                      (!forecast->held.present || wants_plane(forecast));
    Preference best = {TURN_NONE};
    if (!wants_fold && !skill->sets_off_triggers &&
        world->item_counts[ITEM_FOOD] == world->food_count) {
        return best;
    }
    Segment head = forecast->path[forecast->steps];
    for (int hand = 0; hand < 2; hand++) {
        cell_set_reset(&search->seen[hand], &world->space->map);
        cell_set_add(&search->seen[hand], head.cell);
    }
    int count = 0;
    for (Turn turn = TURN_NONE; turn <= TURN_RIGHT; turn++) {
        SearchedCell start = {
            .cell = head.cell, .mirrored = head.mirrored, .first_turn = (uint8_t)turn};
        add(search, perception, skill, start, turned_heading(head, turn), &count);
    }
    for (int next = 0; next < count; next++) {
        SearchedCell visit = search->queue[next];
        int worth = worth_at(forecast, skill, visit) * 40 / (visit.distance + 6);
        if (worth > best.worth) {
            best = (Preference){.turn = (Turn)visit.first_turn, .worth = worth};
        }
        for (int side = 0; side < SIDE_COUNT && count < skill->most_cells; side++) {
            add(search, perception, skill, visit, (Side)side, &count);
        }
    }
    return best;
}
