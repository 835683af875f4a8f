// The sparks and sounds that mark what happens in a match.
#pragma once

#include "scene/scene.h"

// Call after each tick, before the scene has caught up with it.
void effects_note_tick(Scene *scene);
