// The small picture of the whole sheet as it folds, which takes the minimap's place for a while.
#pragma once

#include "render/mesh.h"
#include "render/target.h"
#include "scene/fold_diagram.h"
#include "scene/scene.h"

// Starts as {0}, and makes what it needs for the first fold.
typedef struct {
    Target picture;
    Mesh sheet;
    // The picture was last drawn at this time, by the scene's clock.
    double drawn_at;
} FoldInset;

void fold_inset_free(FoldInset *inset);
// Does nothing unless a fold is being shown, or if it drew less than `least_seconds` ago.
void fold_inset_draw(FoldInset *inset, Gpu *gpu, const Scene *scene, GLuint minimap, int size,
                     float least_seconds);

// With no snake to follow, or on a board, the main picture shows the whole fold.
static inline bool fold_inset_is_shown(const Scene *scene) {
    return scene->folding.age < DIAGRAM_SHOWN_SECONDS && scene->followed != SNAKE_NONE &&
           scene->match->playing && !match_rules(scene->match)->shows_whole_board;
}
