#include "rules/achievements.h"

const AchievementText ACHIEVEMENTS[ACHIEVEMENT_COUNT] = {
    [ACHIEVEMENT_FOLD] = {"Origami", "Fold an arena", "Creases"},
    [ACHIEVEMENT_MIRRORED] = {"Looking glass", "Come back mirrored", "Arrows"},
    [ACHIEVEMENT_ROUND_THE_WORLD] = {"Great circle", "Cross two seams without a turn", "Hoops"},
    [ACHIEVEMENT_MIRRORED_TAIL] = {"Wrong end", "Bite your own mirrored tail", "Harlequin"},
    [ACHIEVEMENT_ALL_SURFACES] = {"Grand tour", "Live on all five surfaces in one visit", "Checks"},
    [ACHIEVEMENT_PORTALS] = {"Doorkeeper", "Go through ten portals in one life", "Rings"},
    [ACHIEVEMENT_MIRRORED_CATCH] = {"Left hook", "Catch a snake while you are mirrored",
                                    "Lightning"},
    [ACHIEVEMENT_CAVE] = {"Caver", "Grow to length 20 in a cave", "Pebbles"},
    [ACHIEVEMENT_CURVED] = {"Geometer", "Grow to length 20 in a curved arena", "Waves"},
    [ACHIEVEMENT_SURVIVOR] = {"Last snake", "Win a round of survival", "Tiger"},
    [ACHIEVEMENT_PAR] = {"Not a step wasted", "Finish a quest in par", "Stars"},
    [ACHIEVEMENT_COMPANY] = {"Good company", "Finish a quest with a friend", "Twine"},
    [ACHIEVEMENT_LAND_GRAB] = {"Land grab", "Take a third of the map with one loop", "Fields"},
    [ACHIEVEMENT_FOLD_CLAIM] = {"Flat earth", "Claim a fifth of the map with your own fold",
                                "Seams"},
    [ACHIEVEMENT_CUT] = {"Guillotine", "Cut 100 cells off rivals, and none off yourself", "Blades"},
    [ACHIEVEMENT_TRAILS] = {"Last light", "Win trails against three or more", "Neon"},
    [ACHIEVEMENT_BOTH_HANDS] = {"Ambidextrous", "Eat ten fruit of each hand in one life", "Gloves"},
    [ACHIEVEMENT_CAPTAIN] = {"Captain", "Outscore everyone, on a winning team of three", "Braid"},
};
