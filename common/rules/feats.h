// Achievements. Each unlocks a skin.
#pragma once

// The numbers are part of the protocol and of the database.
typedef enum {
    FEAT_FOLD,
    FEAT_MIRRORED,
    FEAT_ROUND_THE_WORLD,
    FEAT_MIRRORED_TAIL,
    FEAT_ALL_SURFACES,
    FEAT_PORTALS,
    FEAT_MIRRORED_CATCH,
    FEAT_CAVE,
    FEAT_CURVED,
    FEAT_SURVIVOR,
    FEAT_PAR,
    FEAT_COMPANY,
} Feat;
enum { FEAT_COUNT = FEAT_COMPANY + 1, SKIN_COUNT = FEAT_COUNT + 1 };

typedef struct {
    const char *title;
    const char *task;
    const char *skin;
} FeatText;

extern const FeatText FEATS[FEAT_COUNT];
