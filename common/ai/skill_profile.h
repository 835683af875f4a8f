// What sets the skills apart. Private to this folder.
#pragma once

#include "ai/bot_ai.h"

typedef struct {
    // It fires when a fold is worth this many cells, and otherwise once in so many steps. 0 is
    // never.
    int least_gain;
    int steps_between_whims;
    // In trails it fires when it has less room than this.
    int least_room;
    // It counts what the others would claim, and keeps off seams that are about to tear.
    bool is_careful;
    // It leaves a surface alone for this long, so that a beginner has time to read it.
    int patience_ticks;
} FoldSkill;

typedef struct {
    Perception perception;
    int most_room_sought;
    // The most that chance adds to a move's worth.
    int noise;
    // How long before a cell closes it wants to be gone.
    int zone_warning_ticks;
    // What it gives up to keep out of a rival's reach.
    int wariness;
    bool races_for_food;
    bool counts_territory;
    // Once the arena is closing it shuns food and boosts to get shorter, and on a large map it
    // starts inwards early.
    bool plans_last_stand;
    LandSkill land;
    TargetSkill targets;
    FoldSkill folds;
} SkillProfile;

// For any but the gentle one.
SkillProfile skill_profile_of(BotSkill skill);
