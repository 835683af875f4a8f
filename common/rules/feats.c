#include "rules/feats.h"

const FeatText FEATS[FEAT_COUNT] = {
    [FEAT_FOLD] = {"Origami", "Fold an arena", "Creases"},
    [FEAT_MIRRORED] = {"Looking glass", "Come back mirrored", "Arrows"},
    [FEAT_ROUND_THE_WORLD] = {"Great circle", "Cross two seams without a turn", "Hoops"},
    [FEAT_MIRRORED_TAIL] = {"Wrong end", "Bite your own mirrored tail", "Harlequin"},
    [FEAT_ALL_SURFACES] = {"Grand tour", "Live on all five surfaces in one visit", "Checks"},
    [FEAT_PORTALS] = {"Doorkeeper", "Go through ten portals in one life", "Rings"},
    [FEAT_MIRRORED_CATCH] = {"Left hook", "Catch a snake while you are mirrored", "Lightning"},
    [FEAT_CAVE] = {"Caver", "Grow to length 20 in a cave", "Pebbles"},
    [FEAT_CURVED] = {"Geometer", "Grow to length 20 in a curved arena", "Waves"},
    [FEAT_SURVIVOR] = {"Last snake", "Win a round of survival", "Tiger"},
    [FEAT_PAR] = {"Not a step wasted", "Finish a quest in par", "Stars"},
    [FEAT_COMPANY] = {"Good company", "Finish a quest with a friend", "Twine"},
};
