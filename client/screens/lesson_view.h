// The first game's one line of text, and the arrow that shows the way.
#pragma once

#include "scene/scene.h"
#include "screens/context.h"
#include "screens/lessons.h"

void lesson_view_draw(const Lessons *lessons, Context *context, const Scene *scene);
