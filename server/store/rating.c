#include "store/rating.h"

#include <math.h>

const Skill NEW_SKILL = {.mu = 25, .sigma = 25.0 / 3};
static const double BETA = 25.0 / 6;
static const double TAU = 25.0 / 300;
static const double KAPPA = 1e-4;

Skill skill_after_round(const Rival *field, int count, int own) {
    double scale = 0;
    for (int i = 0; i < count; i++) {
        scale += field[i].weight * (field[i].skill.sigma * field[i].skill.sigma + BETA * BETA);
    }
    scale = sqrt(scale);

    Skill skill = field[own].skill;
    double omega = 0;
    double delta = 0;
    // These are the strength of all who did no better than a place, and the weight of those in it.
    double rest = 0;
    double tied = 0;
    for (int i = count - 1; i >= 0; i--) {
        rest += field[i].weight * exp(field[i].skill.mu / scale);
        tied += field[i].weight;
        if (i > 0 && field[i - 1].place == field[i].place) {
            continue;
        }
        if (field[i].place == field[own].place) {
            omega += 1 / tied;
        }
        if (field[i].place <= field[own].place) {
            double chance = exp(skill.mu / scale) / rest;
            omega -= fmin(tied, 1) * chance;
            delta += fmin(tied, 1) * chance * (1 - chance);
        }
        tied = 0;
    }
    double share = skill.sigma / scale;
    return (Skill){.mu = skill.mu + skill.sigma * share * omega,
                   .sigma = skill.sigma * sqrt(fmax(1 - share * share * share * delta, KAPPA))};
}

double weight_after_meetings(int meetings) {
    enum { FULL_MEETINGS = 3 };
    return meetings < FULL_MEETINGS ? 1 : pow(0.5, meetings + 1 - FULL_MEETINGS);
}

Skill skill_loosened(Skill skill) {
    return (Skill){.mu = skill.mu, .sigma = hypot(skill.sigma, TAU)};
}

int skill_rating(Skill skill) {
    return (int)lround(fmax(1000 + 20 * (skill.mu - 3 * skill.sigma), 0));
}
