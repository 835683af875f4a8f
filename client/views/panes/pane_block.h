// The uniform block of shaders/from_inside.glsl, for each pane of an inside frame.
#pragma once

#include "panes/inside_frame.h"
#include "render/gpu.h"

// A block is as large as any driver's alignment of uniform blocks.
enum { PANE_BLOCK_BYTES = 256 };

typedef struct {
    mat4s to_clip;
    vec4s eye;
    vec4s lamp;
    vec4s viewer;
    vec4s bounds;
    vec3s paper;
    float curvature;
    vec3s accent;
    float haze;
    vec2s origin;
    float lamp_power;
    float room_scale;
    float padding[20];
} PaneBlock;
_Static_assert(sizeof(PaneBlock) == PANE_BLOCK_BYTES, "the padding fills the block");

// A pass draws one inside frame. It borrows all that it points to.
typedef struct {
    Gpu *gpu;
    const Scene *scene;
    const InsideFrame *inside_frame;
    const Unfolding *unfolding;
    GLuint buffer;
} PanePass;

// Fills the buffer, making it if it is 0.
PanePass pane_pass_begin(Gpu *gpu, const Scene *scene, const InsideFrame *inside_frame,
                         GLuint *buffer);
// What is drawn next lies in this pane.
void pane_pass_enter(const PanePass *pass, int pane);
// Enters the sector's pane, and keeps the program in use to the sector.
void pane_pass_enter_sector(const PanePass *pass, const Sector *sector);
