// Each achievement unlocks a skin.
#pragma once

// The numbers are part of the protocol and of the database.
typedef enum {
    ACHIEVEMENT_FOLD,
    ACHIEVEMENT_MIRRORED,
    ACHIEVEMENT_ROUND_THE_WORLD,
    ACHIEVEMENT_MIRRORED_TAIL,
    ACHIEVEMENT_ALL_SURFACES,
    ACHIEVEMENT_PORTALS,
    ACHIEVEMENT_MIRRORED_CATCH,
    ACHIEVEMENT_CAVE,
    ACHIEVEMENT_CURVED,
    ACHIEVEMENT_SURVIVOR,
    ACHIEVEMENT_PAR,
    ACHIEVEMENT_COMPANY,
    ACHIEVEMENT_LAND_GRAB,
    ACHIEVEMENT_FOLD_CLAIM,
    ACHIEVEMENT_CUT,
    ACHIEVEMENT_TRAILS,
    ACHIEVEMENT_BOTH_HANDS,
    ACHIEVEMENT_CAPTAIN,
} Achievement;
enum { ACHIEVEMENT_COUNT = ACHIEVEMENT_CAPTAIN + 1, SKIN_COUNT = ACHIEVEMENT_COUNT + 1 };

typedef struct {
    const char *title;
    const char *task;
    const char *skin;
} AchievementText;

extern const AchievementText ACHIEVEMENTS[ACHIEVEMENT_COUNT];
