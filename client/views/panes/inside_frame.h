// One picture from inside space: what is in sight, and a camera and a lamp in its geometry.
#pragma once

#include "panes/rooms.h"
#include "scene/scene.h"

// Where the camera is, as a chain of moves from the viewer. In curved space each is an isometry.
typedef struct {
    // The shift is to the right, and ahead.
    vec2s shift;
    float yaw;
    // From here on, x is to the camera's right and z is behind it.
    vec3s focus;
    float pitch;
    float distance;
    // The spread is the tangent of half the picture's height, as an angle.
    float spread;
    float wall_height;
    float lamp_height;
} Mount;

typedef struct {
    Unfolding unfolding;
    Curving curving;
    Mount mount;
    // The view takes the viewer's space to the camera's.
    mat4s view;
    mat4s projection;
    vec4s eye;
    vec4s lamp;
    // How far one can see: in general, and across a seam.
    float haze;
    float seam_haze;
} InsideFrame;

// The scene's view must be unfolded or first-person.
Mount mount_of_scene(const Scene *scene);
// The camera's place before any curving: to the viewer's right, up, and behind.
vec3s mount_flat_eye(const Mount *mount);

void inside_frame_of_scene(InsideFrame *inside_frame, const InsideMap *inside_map,
                           const Scene *scene, Mount mount, float aspect);
// Builds the frame of a camera that stands in front of the screen and faces it.
void inside_frame_of_screen(InsideFrame *inside_frame, const InsideMap *inside_map,
                            const Scene *scene, const Fixture *screen, float aspect);

// Where a point of the map, in this pane, is from the camera.
vec4s inside_frame_locate(const InsideFrame *inside_frame, const Pane *pane, vec2s point,
                          float height);
// Whether a ball there may be in the picture.
bool inside_frame_shows(const InsideFrame *inside_frame, const Pane *pane, vec2s point,
                        float radius);
// The next pane that shows a ball with its middle at the point, or NULL. `sector` starts as 0.
const Pane *inside_frame_next_image(const InsideFrame *inside_frame, vec2s point, float radius,
                                    int *sector);
