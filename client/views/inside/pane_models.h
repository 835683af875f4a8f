// Snakes, triggers and sparks, in every pane that shows them.
#pragma once

#include "panes/pane_block.h"
#include "render/scene_resources.h"

void pane_models_draw_bodies(const PanePass *pass, const SceneResources *resources);

// These are drawn whole in the pane that holds their middle, so that a head can lean through a
// portal. The last two need blending.
void pane_models_draw_models(const PanePass *pass, SceneResources *resources);
void pane_models_draw_bursts(const PanePass *pass, const SceneResources *resources);
void pane_models_draw_ghosts(const PanePass *pass, const SceneResources *resources);
