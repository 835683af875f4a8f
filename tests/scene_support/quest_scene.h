// A quest and the scene that follows its first snake.
#pragma once

#include "scene/scene.h"
#include "support/simulation.h"

typedef struct {
    Arena *arena;
    Match *match;
    Scene *scene;
    View view;
} QuestScene;

// The text is a map's, without its kind.
QuestScene quest_scene_of(const char *text);
void quest_scene_free(QuestScene *quest);

// Each of these is one tick, before which the scene's cues are cleared. The moves are written as
// the solver writes them.
void quest_scene_move(QuestScene *quest, const char *moves);
void quest_scene_undo(QuestScene *quest);
void quest_scene_wait(QuestScene *quest, float seconds);
