// Ratings for games of many players: Weng and Lin's Bayesian approximation (JMLR 12, 2011), with
// the Plackett-Luce model.
#pragma once

typedef struct {
    double mu;
    double sigma;
} Skill;

extern const Skill NEW_SKILL;

// `places` are lower for better results, and equal for a tie.
void skills_update(Skill *skills, const int *places, int count);
// Adds the doubt that time brings, so that a rating never sets hard. Call it before each update.
Skill skill_loosened(Skill skill);
// Returns the number that players see, which is 1000 at first and never below 0.
int skill_rating(Skill skill);
