// Walls, glass, the rails along gaps and closed sides, gates and arches, as lists of boxes. Most
// are centred on the floor, so they show on both sides of it.
#pragma once

#include "scene/scene.h"

// The centre and the size are (map x, height, map y).
typedef struct {
    vec3s centre;
    vec3s half_size;
    vec3s colour;
    float shine;
} Block;

// Starts as {0}. Owns `items`.
typedef struct {
    Block *items;
    int count;
    int capacity;
} BlockList;

void block_list_add(BlockList *list, Block block);

Block block_of_wall(const Map *map, Cell cell, float height);
Block block_of_glass(const Map *map, Cell cell, float height);
// The foot of a cave's rock, which shows exactly where the rules have a wall.
Block block_of_kerb(const Map *map, Cell cell);
// The piece of a beam that is over this cell.
Block block_of_arch(const Map *map, Cell cell, Side side, float wall_height);

void block_list_add_rails(BlockList *list, const Space *space, Topology topology, Cell cell);
// Either the posts or the curtains that mark portals in the surface view.
void block_list_add_gates(BlockList *list, const Map *map, bool posts);
// Adds nothing unless it is a crate, a door or a target.
void block_list_add_thing(BlockList *list, const Map *map, const Thing *thing, float wall_height);
