#include "ai/skill_profile.h"

// A step is 125 ms, and a turn is noticed half a step late on average in any case.
static const SkillProfile PROFILES[] = {
    [SKILL_EASY] = {{.reaction_steps = 3, .food_search_cells = 30},
                    .most_room_sought = 9,
                    .noise = 60,
                    .zone_warning_ticks = TICKS_PER_SECOND,
                    .land = {3, 12, 6, 40},
                    .targets = {30, 2},
                    .folds = {.steps_between_whims = 120, .patience_ticks = 30 * TICKS_PER_SECOND}},
    [SKILL_NORMAL] = {{.reaction_steps = 2, .foresees_shrinking = true, .food_search_cells = 140},
                      .most_room_sought = 250,
                      .noise = 14,
                      .zone_warning_ticks = 8 * TICKS_PER_SECOND,
                      .wariness = 400,
                      .races_for_food = true,
                      .land = {8, 8, 10, 150},
                      .targets = {140, 3},
                      .folds = {12, 240, 30}},
    [SKILL_HARD] = {{.reaction_steps = 1,
                     .foresees_shrinking = true,
                     .foresees_folds = true,
                     .food_search_cells = 390},
                    .most_room_sought = 250,
                    .noise = 4,
                    .zone_warning_ticks = 4 * TICKS_PER_SECOND,
                    .wariness = 3000,
                    .races_for_food = true,
                    .counts_territory = true,
                    .plans_last_stand = true,
                    .land = {24, 4, 16, 500, true},
                    .targets = {TARGET_SEARCH_MOST_CELLS, 5, true},
                    .folds = {12, 240, 60, true}},
};

SkillProfile skill_profile_of(BotSkill skill) {
    SkillProfile profile = PROFILES[skill <= SKILL_HARD ? skill : SKILL_HARD];
    if (skill == SKILL_HARD_IGNORING_FOLDS) {
        profile.land.plans_for_folds = false;
        profile.targets.fold_worth = 0;
        profile.folds = (FoldSkill){0};
    }
    profile.targets.changes_hand &= skill != SKILL_HARD_IGNORING_HAND;
    return profile;
}
