#include "scene/fold_diagram.h"

#include "base/numbers.h"

const float DIAGRAM_CLOSED_SECONDS = 3.0f;
const float DIAGRAM_SHOWN_SECONDS = 4.4f;
// The old surface has opened after this long.
static const float OPEN_SECONDS = 1.15f;
// A tube is rolled by this share of its closing, and then bent.
static const float ROLLED = 0.5f;
// One end of a seam closes this much sooner than the other.
static const float ZIP_LEAD = 0.5f;

// The flat sheet is 2 high.
typedef struct {
    Topology surface;
    float aspect;
    // This runs from 0 for the flat sheet to 1.
    float closure;
} Bending;

static bool is_tube(Topology surface) {
    return surface == TOPOLOGY_TORUS || surface == TOPOLOGY_KLEIN;
}

// Returns the x and y of the closed tube's middle line, and its radius. `along` runs from 0 to 1.
static vec3s closed_tube_at(Topology surface, float along) {
    float angle = TAU * along;
    if (surface == TOPOLOGY_TORUS) {
        return v3(-0.72f * sinf(angle), -0.72f * cosf(angle), 0.33f);
    }
    // The line leaves the bottle's base and comes back to it the other way, which is the mirror.
    float rise = 0.5f * (1 - cosf(angle));
    float body = expf(-powf((along - 0.15f) / 0.125f, 2));
    float mouth = expf(-powf((along - 1.15f) / 0.125f, 2));
    return v3(-0.78f * sinf(angle) * rise * rise, 1.9f * rise, 0.15f + 0.42f * (body + mouth));
}

// A place on a tube's middle line.
typedef struct {
    vec2s centre;
    float heading;
    float radius;
} TubeRing;

// Each link of the line keeps its own share of the turning, so the tube bends and does not shear.
static void bend_tube(TubeRing rings[DIAGRAM_COLUMNS + 1], Bending bending) {
    const float step = 1.0f / DIAGRAM_COLUMNS;
    float bend = glm_smoothstep(ROLLED, 1, bending.closure);
    float heading = 0;
    vec2s centre = v2(0, 0);
    for (int i = 0; i <= DIAGRAM_COLUMNS; i++) {
        float along = step * (float)i;
        vec3s here = closed_tube_at(bending.surface, along);
        vec3s ahead = closed_tube_at(bending.surface, along + 0.05f * step);
        vec3s behind = closed_tube_at(bending.surface, along - 0.05f * step);
        // At the bottle's base the line stops and turns back.
        vec3s tangent = sub3(i < DIAGRAM_COLUMNS ? ahead : here, i > 0 ? behind : here);
        heading += remainderf(atan2f(tangent.y, tangent.x) - heading, TAU);
        rings[i] = (TubeRing){.centre = centre,
                              .heading = bend * heading,
                              .radius = glm_lerp(1 / GLM_PIf, here.z, bend)};
        vec3s link = sub3(closed_tube_at(bending.surface, along + step), here);
        float link_heading = heading + remainderf(atan2f(link.y, link.x) - heading, TAU);
        float length = glm_lerp(2 * bending.aspect * step, hypotf(link.x, link.y), bend);
        centre = add2(centre, glms_vec2_rotate(v2(length, 0), bend * link_heading));
    }
}

static void shape_tube(FoldDiagram *diagram, Bending bending) {
    TubeRing rings[DIAGRAM_COLUMNS + 1];
    bend_tube(rings, bending);
    float rolled = fminf(bending.closure / ROLLED, 1);
    for (int column = 0; column <= DIAGRAM_COLUMNS; column++) {
        TubeRing ring = rings[column];
        float lag = ZIP_LEAD * (float)column / DIAGRAM_COLUMNS;
        float roll = glm_clamp(rolled * (1 + ZIP_LEAD - lag), 1e-3f, 1);
        for (int row = 0; row <= DIAGRAM_ROWS; row++) {
            float angle = roll * GLM_PIf * (1 - 2 * (float)row / DIAGRAM_ROWS);
            float across = ring.radius * sinf(angle) / roll;
            float depth = ring.radius * (1 - 2 * powf(sinf(angle / 2), 2) / roll);
            vec2s place = add2(ring.centre, glms_vec2_rotate(v2(0, across), ring.heading));
            diagram->points[row][column] = v3(place.x, place.y, depth);
        }
    }
}

// The sheet takes the middle of the surface, and makes up the rest of its size by lying flat.
static void shape_round(FoldDiagram *diagram, Bending bending) {
    vec2s size = v2(2 * bending.aspect, 2);
    float curl = sinf(GLM_PI_2f * bending.closure);
    for (int row = 0; row <= DIAGRAM_ROWS; row++) {
        for (int column = 0; column <= DIAGRAM_COLUMNS; column++) {
            vec2s p =
                v2(2 * (float)column / DIAGRAM_COLUMNS - 1, 2 * (float)row / DIAGRAM_ROWS - 1);
            vec3s point = add3(surface_patch((int)bending.surface, scale2(p, curl), size).position,
                               scale3(plane_patch(p, size).position, 1 - curl));
            diagram->points[row][column] = v3(point.x, -point.z, point.y);
        }
    }
}

// Two tubes share a seam, which stays closed between them. A plane takes no time to open or close.
static Bending bending_at(DiagramMoment moment) {
    float least = is_tube(moment.from) && is_tube(moment.to) ? ROLLED : 0;
    float opened = OPEN_SECONDS;
    if (moment.from == TOPOLOGY_PLANE) {
        opened = 0.1f * OPEN_SECONDS;
    } else if (moment.to == TOPOLOGY_PLANE) {
        opened = 2 * OPEN_SECONDS;
    }
    if (moment.age < opened) {
        return (Bending){.surface = moment.from,
                         .aspect = moment.aspect,
                         .closure = glm_lerp(1, least, moment.age / opened)};
    }
    float share = fminf((moment.age - opened) / (DIAGRAM_CLOSED_SECONDS - opened), 1);
    return (Bending){
        .surface = moment.to, .aspect = moment.aspect, .closure = glm_lerp(least, 1, share)};
}

// The sheet turns as it closes, to bring into sight the edges that are meeting.
static mat4s attitude_of(Bending bending, float age) {
    float closure = bending.surface == TOPOLOGY_PLANE ? 0 : bending.closure;
    float tilt = -0.6f;
    float swing = -0.3f + 0.35f * fmaxf(age - DIAGRAM_CLOSED_SECONDS, 0);
    if (is_tube(bending.surface)) {
        float closed_tilt = bending.surface == TOPOLOGY_TORUS ? -0.8f : -0.45f;
        tilt = glm_lerp(tilt, -2.5f, glm_smoothstep(0, ROLLED, closure));
        tilt = glm_lerp(tilt, closed_tilt, glm_smoothstep(0.9f * ROLLED, 0.9f, closure));
    } else {
        float closed_tilt = bending.surface == TOPOLOGY_SPHERE ? -2.7f : -1.9f;
        tilt = glm_lerp(tilt, closed_tilt, glm_smoothstep(0.05f, 0.85f, closure));
    }
    return glms_rotate_x(glms_rotate_make(swing, v3(0, 1, 0)), tilt);
}

static void turn_and_fit(FoldDiagram *diagram, mat4s attitude) {
    vec3s least = glms_vec3_broadcast(INFINITY);
    vec3s most = glms_vec3_broadcast(-INFINITY);
    for (int row = 0; row <= DIAGRAM_ROWS; row++) {
        for (int column = 0; column <= DIAGRAM_COLUMNS; column++) {
            vec3s *point = &diagram->points[row][column];
            *point = apply_matrix(attitude, *point, 0);
            least = glms_vec3_minv(least, *point);
            most = glms_vec3_maxv(most, *point);
        }
    }
    vec3s middle = mix3(least, most, 0.5f);
    // Its depth counts too, or it would swell as it turned edge on.
    float scale = 1.9f / glms_vec3_max(sub3(most, least));
    for (int row = 0; row <= DIAGRAM_ROWS; row++) {
        for (int column = 0; column <= DIAGRAM_COLUMNS; column++) {
            diagram->points[row][column] =
                scale3(sub3(diagram->points[row][column], middle), scale);
        }
    }
}

void fold_diagram_bend(FoldDiagram *diagram, DiagramMoment moment) {
    // A very long map would make too thin a tube to see.
    moment.aspect = glm_clamp(moment.aspect, 1, 2);
    Bending bending = bending_at(moment);
    if (is_tube(bending.surface)) {
        shape_tube(diagram, bending);
    } else {
        shape_round(diagram, bending);
    }
    turn_and_fit(diagram, attitude_of(bending, moment.age));
    diagram->seams = bending.surface;
}

vec3s fold_diagram_normal(const FoldDiagram *diagram, int row, int column) {
    vec3s east = sub3(diagram->points[row][min_int(column + 1, DIAGRAM_COLUMNS)],
                      diagram->points[row][max_int(column - 1, 0)]);
    vec3s south = sub3(diagram->points[min_int(row + 1, DIAGRAM_ROWS)][column],
                       diagram->points[max_int(row - 1, 0)][column]);
    return unit3(cross3(unit3(south), unit3(east)));
}
