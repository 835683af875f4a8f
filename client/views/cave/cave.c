#include "cave/cave.h"

#include "base/alloc.h"
#include "base/numbers.h"
#include "system/worker.h"

#include <stdatomic.h>
#include <stdlib.h>

// It builds further than can be seen, by enough to last until the next mesh is ready.
static const double REBUILD_CELLS = 5;
static const float SPARE_CELLS = 9;

struct Cave {
    Job job;
    const InsideMap *inside_map;
    // These are copied, since the map can be freed while the worker is busy.
    int width;
    int height;
    Rock rock;
    Worker *worker;
    // From when the job is added until `finished` is set, the worker owns `built`.
    bool building;
    atomic_bool finished;
    CaveMesh built;
    // The last job was for this camera and topology.
    InsideCamera inside_camera;
    Topology topology;
    bool has_started;
    Unfolding surroundings;
};

static bool build(Job *job, Error *error) {
    (void)error;
    Cave *cave = (Cave *)job;
    RockMesh *mesh = &cave->built.mesh;
    mesh->vertex_count = 0;
    mesh->index_count = 0;
    for (int i = 0; i < MOST_CHUNKS; i++) {
        Chunk *chunk = &cave->built.chunks[i];
        int x = i % CHUNKS_ACROSS * CHUNK_CELLS;
        int y = i / CHUNKS_ACROSS * CHUNK_CELLS;
        chunk->first_index = mesh->index_count;
        if (chunk->built) {
            marching_cubes(&cave->rock, (int[]){x, 0, y},
                           (int[]){min_int(CHUNK_CELLS, cave->width - x), CAVE_HEIGHT,
                                   min_int(CHUNK_CELLS, cave->height - y)},
                           mesh);
        }
        chunk->index_count = mesh->index_count - chunk->first_index;
    }
    return true;
}

static void finish(Job *job, bool done) {
    (void)done;
    atomic_store(&((Cave *)job)->finished, true);
}

Cave *cave_create(const InsideMap *inside_map) {
    const Map *map = &inside_map->space->map;
    Cave *cave = alloc_zeroed(1, sizeof *cave);
    cave->job = (Job){.run = build, .finish = finish};
    cave->inside_map = inside_map;
    cave->width = map->width;
    cave->height = map->height;
    cave->rock.threshold = map->threshold;
    // The map's parser has compiled it already, so this cannot fail.
    field_compile(map->field, &cave->rock.field, &(Error){0});
    cave->worker = worker_start("the cave", false);
    return cave;
}

void cave_destroy(Cave *cave) {
    if (cave) {
        worker_stop(cave->worker);
        rock_mesh_free(&cave->built.mesh);
        free(cave);
    }
}

const Rock *cave_rock(const Cave *cave) {
    return &cave->rock;
}

static bool unfolding_shows_chunk(const Unfolding *unfolding, int chunk) {
    for (int i = 0; i < unfolding->sector_count; i++) {
        if (sector_shows_chunk(unfolding, &unfolding->sectors[i], chunk)) {
            return true;
        }
    }
    return false;
}

static void start_building(Cave *cave, const Scene *scene, float sight) {
    cave->inside_camera = scene->inside_camera;
    cave->topology = scene->topology;
    Sightlines all_round = {
        .topology = scene->topology,
        .cell = scene->inside_camera.cell,
        .map_pose = scene->inside_camera.head,
        .angles = {-GLM_PIf, GLM_PIf},
        .sight = sight + SPARE_CELLS,
    };
    unfolding_build(&cave->surroundings, cave->inside_map, &all_round);
    for (int i = 0; i < MOST_CHUNKS; i++) {
        cave->built.chunks[i].built = unfolding_shows_chunk(&cave->surroundings, i);
    }
    cave->has_started = true;
    cave->building = true;
    worker_add(cave->worker, &cave->job);
}

const CaveMesh *cave_update(Cave *cave, const Scene *scene, float sight) {
    if (cave->building) {
        if (!atomic_exchange(&cave->finished, false)) {
            return NULL;
        }
        cave->building = false;
        return &cave->built;
    }
    const InsideCamera *now = &scene->inside_camera;
    const InsideCamera *then = &cave->inside_camera;
    if (!cave->has_started || scene->topology != cave->topology || now->pose != then->pose ||
        now->life != then->life || fabs(now->head_at - then->head_at) >= REBUILD_CELLS) {
        start_building(cave, scene, sight);
    }
    return NULL;
}
