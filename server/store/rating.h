// Ratings for games of many players: Weng and Lin's Bayesian approximation (JMLR 12, 2011), with
// the Plackett-Luce model.
#pragma once

typedef struct {
    double mu;
    double sigma;
} Skill;

extern const Skill NEW_SKILL;

// One of the players in a round, as another of them sees it.
typedef struct {
    Skill skill;
    // This is lower for a better result, and equal for a tie.
    int place;
    // This is how much the result against this player counts, from 0 for not at all to 1.
    double weight;
} Rival;

// Returns the new skill of `field[own]`, whose own weight is 1. The best in the field come first.
Skill skill_after_round(const Rival *field, int count, int own);
// Returns the weight of a rival who has been met this many times lately.
double weight_after_meetings(int meetings);
// Adds the doubt that time brings, so that a rating never sets hard. Call it before each update.
Skill skill_loosened(Skill skill);
// Returns the number that players see, which is 1000 at first and never below 0.
int skill_rating(Skill skill);
