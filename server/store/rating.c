#include "store/rating.h"

#include "base/alloc.h"

#include <math.h>
#include <stdlib.h>

const Skill NEW_SKILL = {.mu = 25, .sigma = 25.0 / 3};
static const double BETA = 25.0 / 6;
static const double TAU = 25.0 / 300;
static const double KAPPA = 1e-4;

void skills_update(Skill *skills, const int *places, int count) {
    double scale = 0;
    for (int i = 0; i < count; i++) {
        scale += skills[i].sigma * skills[i].sigma + BETA * BETA;
    }
    scale = sqrt(scale);
    // Each player has a strength, the sum of those of all who did no better, and a count of those
    // who share their place.
    struct {
        double strength;
        double rest;
        int tied;
    } *field = alloc_zeroed((size_t)count, sizeof *field);
    for (int i = 0; i < count; i++) {
        field[i].strength = exp(skills[i].mu / scale);
        for (int other = 0; other < count; other++) {
            if (places[i] >= places[other]) {
                field[other].rest += field[i].strength;
            }
            if (places[i] == places[other]) {
                field[other].tied++;
            }
        }
    }
    for (int i = 0; i < count; i++) {
        double omega = 0;
        double delta = 0;
        for (int other = 0; other < count; other++) {
            double chance = field[i].strength / field[other].rest;
            if (places[other] <= places[i]) {
                double outcome = other == i ? 1 : 0;
                omega += (outcome - chance) / field[other].tied;
                delta += chance * (1 - chance) / field[other].tied;
            }
        }
        double share = skills[i].sigma / scale;
        skills[i].mu += skills[i].sigma * share * omega;
        skills[i].sigma *= sqrt(fmax(1 - share * share * share * delta, KAPPA));
    }
    free(field);
}

Skill skill_loosened(Skill skill) {
    return (Skill){.mu = skill.mu, .sigma = hypot(skill.sigma, TAU)};
}

int skill_rating(Skill skill) {
    return (int)lround(fmax(1000 + 20 * (skill.mu - 3 * skill.sigma), 0));
}
