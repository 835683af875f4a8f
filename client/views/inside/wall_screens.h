// Screens on walls. They show the last picture that their camera took, so a screen that is in that
// picture shows the one before, and so on without end.
#pragma once

#include "panes/pane_block.h"
#include "render/target.h"

typedef struct {
    // The camera faces this screen. It is NULL on a map with none.
    const Fixture *first;
    Target camera_picture;
    Target shown;
    // The time is by the scene's clock.
    double last_taken;
    // Whether the player's last picture may have had a screen in it.
    bool watched;
} WallScreens;

void wall_screens_init(WallScreens *screens, Gpu *gpu, const Map *map);
void wall_screens_free(WallScreens *screens);

// Returns whether it drew any.
bool wall_screens_draw(const WallScreens *screens, const PanePass *pass);
