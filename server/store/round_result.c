#include "store/round_result.h"

int finishers_compare(const void *first, const void *second) {
    const Finisher *a = first;
    const Finisher *b = second;
    if (a->quit != b->quit) {
        return a->quit ? 1 : -1;
    }
    int team_order = match_compare_tallies(a->mode, &a->team_tally, &b->team_tally);
    if (team_order != 0) {
        return team_order;
    }
    if (a->team != b->team) {
        return a->team - b->team;
    }
    return match_compare_tallies(a->mode, &a->player.tally, &b->player.tally);
}

bool finishers_share_address(const Finisher *a, const Finisher *b) {
    return a->address_tag != 0 && a->address_tag == b->address_tag;
}

int round_place_of(const RoundResult *round, int index) {
    while (index > 0 &&
           finishers_compare(&round->finishers[index - 1], &round->finishers[index]) == 0) {
        index--;
    }
    return index;
}

static bool are_teammates(const Finisher *a, const Finisher *b) {
    return a->team != 0 && a->team == b->team;
}

bool round_is_drawn(const RoundResult *round) {
    const Finisher *first = &round->finishers[0];
    int next = 1;
    while (next < round->count && are_teammates(first, &round->finishers[next])) {
        next++;
    }
    if (next >= round->count) {
        return false;
    }
    const Finisher *rival = &round->finishers[next];
    if (rival->quit != first->quit) {
        return false;
    }
    if (first->team) {
        return match_compare_tallies(first->mode, &first->team_tally, &rival->team_tally) == 0;
    }
    return finishers_compare(first, rival) == 0;
}

bool round_is_won_by(const RoundResult *round, int index) {
    const Finisher *own = &round->finishers[index];
    bool leads = index == 0 || are_teammates(own, &round->finishers[0]);
    return leads && round->complete && round->count > 1 && !own->quit && !round_is_drawn(round);
}

bool round_is_rated(const RoundResult *round) {
    if (!round->ranked) {
        return false;
    }
    const Finisher *first = NULL;
    for (const Finisher *other = round->finishers; other < round->finishers + round->count;
         other++) {
        if (!other->has_record) {
            continue;
        }
        if (!first) {
            first = other;
        } else if (!finishers_share_address(first, other)) {
            return true;
        }
    }
    return false;
}

StatisticCounts round_counts_of(const RoundResult *round, int index) {
    const Tally *tally = &round->finishers[index].player.tally;
    StatisticCounts counts = round->finishers[index].counts;
    counts.of[STATISTIC_ROUNDS] = 1;
    counts.of[STATISTIC_RANKED_ROUNDS] = round_is_rated(round) ? 1 : 0;
    counts.of[STATISTIC_WINS] = round_is_won_by(round, index) ? 1 : 0;
    counts.of[STATISTIC_SCORE] = tally->score;
    counts.of[STATISTIC_KILLS] = tally->kills;
    counts.of[STATISTIC_DEATHS] = tally->deaths;
    counts.of[STATISTIC_LONGEST] = tally->longest;
    return counts;
}
