#include "rules/mode.h"

#define RULES(id, name) &id##_RULES,
#define NAME(id, name) name,
#define ROUND_NAME(id, name) MODE_##id == MODE_QUEST ? "" : (name),

const ModeRules *const MODE_RULES[] = {EACH_MODE(RULES)};
const char *const MODE_NAMES[] = {EACH_MODE(NAME) NULL};
const char *const ROUND_MODE_NAMES[] = {EACH_MODE(ROUND_NAME) NULL};
const char *const TEAM_COUNT_NAMES[] = {"0", "", "2", "3", "4", NULL};
