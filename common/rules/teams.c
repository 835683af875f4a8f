#include "rules/teams.h"

typedef struct {
    int players[MOST_TEAMS + 1];
    int people[MOST_TEAMS + 1];
} TeamSizes;

static void count_seat(const Match *match, int seat, TeamSizes *sizes) {
    int team = match->world.teams[seat];
    sizes->players[team] += match->players[seat].present;
    sizes->people[team] += match->players[seat].present && !match->players[seat].profile.bot;
}

static int smallest_team(const Match *match, const TeamSizes *sizes) {
    int best = 1;
    for (int team = 2; team <= match->options.teams; team++) {
        int more = sizes->players[team] - sizes->players[best];
        best = (more ? more : sizes->people[team] - sizes->people[best]) < 0 ? team : best;
    }
    return best;
}

void teams_place(Referee *referee, int seat) {
    TeamSizes sizes = {0};
    for (int other = 0; other < referee->match.world.snake_capacity; other++) {
        count_seat(&referee->match, other, &sizes);
    }
    referee_try(referee,
                &(Event){EVENT_TEAM, seat, .team = smallest_team(&referee->match, &sizes)});
}

// The seats are dealt in order, people and then bots. Each stays on its team while that has room.
void teams_even_out(Referee *referee) {
    const Match *match = &referee->match;
    int teams = match->options.teams;
    Headcount count = match_headcount(match);
    TeamSizes sizes = {0};
    for (int bots = 0; teams && bots < 2; bots++) {
        int total = bots ? count.present : count.people_present;
        for (int seat = 0; seat < match->world.snake_capacity; seat++) {
            if (!match->players[seat].present || match->players[seat].profile.bot != bots) {
                continue;
            }
            int larger = 0;
            for (int team = 1; team <= teams; team++) {
                larger += sizes.players[team] > total / teams;
            }
            int own = match->world.teams[seat];
            if (!own || sizes.players[own] >= total / teams + (larger < total % teams)) {
                referee_try(referee,
                            &(Event){EVENT_TEAM, seat, .team = smallest_team(match, &sizes)});
            }
            count_seat(match, seat, &sizes);
        }
    }
}
