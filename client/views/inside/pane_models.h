// Snakes, triggers and sparks, in every pane that shows them.
#pragma once

#include "panes/pane_block.h"
#include "render/scene_resources.h"

void pane_models_draw_bodies(const PanePass *pass, const SceneResources *resources);

// A thing is drawn whole in the pane that holds its middle, so that a head can lean through a
// portal.
void pane_models_draw_layer(const PanePass *pass, SceneResources *resources, Layer layer);
