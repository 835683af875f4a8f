// The window and its OpenGL context.
#pragma once

#include "platform/shell.h"
#include "render/target.h"

#include <SDL.h>

typedef struct {
    SDL_Window *window;
    SDL_GLContext context;
    bool is_drawn_in_software;
} Window;

// Fails when there is no display, unless SDL_VIDEODRIVER asks for an invisible one.
bool window_open(Window *window, int width, int height, Error *error);
void window_close(Window *window);
// The icon is a square of RGBA pixels, which are copied.
void window_set_icon(Window *window, uint8_t *pixels, int side);

// The window as a place to draw, at its present size in pixels.
Target window_target(const Window *window);
// The size is in the units of the pointer, which may be several pixels each.
vec2s window_size(const Window *window);

// The offset is from the middle of the window, in heights of it. Returns false if the pointer is
// elsewhere.
bool window_find_pointer(const Window *window, vec2s *offset);
