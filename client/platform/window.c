#include "platform/window.h"

#include "base/numbers.h"

#include <string.h>

static bool start_video(Error *error) {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return FAIL(error, "cannot use the display: %s", SDL_GetError());
    }
    // With no display SDL falls back on a window that nobody can see.
    if (strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0 && !SDL_getenv("SDL_VIDEODRIVER")) {
        return FAIL(error, "there is no display; snakefold-bot can play without one");
    }
    // A host is asked first. A signal still quits at once.
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    // A click that brings the window to the front counts too.
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    // The game makes its own clicks of touches, since it has to tell them from drags.
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    // Without this, an input method's composition comes in pieces of 32 bytes.
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    // SDL would turn off the desktop's compositing for as long as the window is open.
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    return true;
}

static bool create_context(Window *window, int width, int height, Error *error) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, IN_BROWSER ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        IN_BROWSER ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    // The world is drawn elsewhere. See picture.glsl.
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    window->window =
        SDL_CreateWindow("Snakefold", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window->window) {
        window->context = SDL_GL_CreateContext(window->window);
    }
    if (!window->context) {
        return FAIL(error,
                    "this game needs OpenGL 3.3, and the graphics driver does not offer it (%s)",
                    SDL_GetError());
    }
    return shell_prepare_graphics(&window->is_drawn_in_software, error);
}

bool window_open(Window *window, int width, int height, Error *error) {
    *window = (Window){0};
    if (!start_video(error) || !create_context(window, width, height, error)) {
        window_close(window);
        return false;
    }

    return true;
}

void window_close(Window *window) {
    if (window->context) {
        SDL_GL_DeleteContext(window->context);
    }
    if (window->window) {
        SDL_DestroyWindow(window->window);
    }
    SDL_Quit();
}

void window_set_icon(Window *window, uint8_t *pixels, int side) {
    SDL_Surface *icon = SDL_CreateRGBSurfaceWithFormatFrom(pixels, side, side, 32, 4 * side,
                                                           SDL_PIXELFORMAT_RGBA32);
    SDL_SetWindowIcon(window->window, icon);
    SDL_FreeSurface(icon);
}

Target window_target(const Window *window) {
    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(window->window, &width, &height);
    return (Target){.width = max_int(width, 1), .height = max_int(height, 1)};
}

vec2s window_size(const Window *window) {
    int width = 1;
    int height = 1;
    SDL_GetWindowSize(window->window, &width, &height);
    return v2((float)max_int(width, 1), (float)max_int(height, 1));
}

bool window_find_pointer(const Window *window, vec2s *offset) {
    int x = 0;
    int y = 0;
    SDL_GetMouseState(&x, &y);
    vec2s size = window_size(window);
    *offset = v2(((float)x - size.x / 2) / size.y, (float)y / size.y - 0.5f);
    return SDL_GetMouseFocus() == window->window;
}
