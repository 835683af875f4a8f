#include "replay/replica.h"

#include "mapfile/map_text.h"
#include "protocol/snapshot_codec.h"

static void drop_match(Replica *replica) {
    match_free(&replica->match);
    replica->has_match = false;
}

void replica_free(Replica *replica) {
    drop_match(replica);
    space_destroy(replica->space);
    frame_free(&replica->frame);
    *replica = (Replica){0};
}

bool replica_load_map(Replica *replica, Payload text, Error *error) {
    Map map;
    if (!map_parse("map", text.data, text.size, &map, NULL, error)) {
        return false;
    }
    drop_match(replica);
    space_destroy(replica->space);
    replica->space = space_create(&map);
    replica->map_generation++;
    return true;
}

bool replica_load_snapshot(Replica *replica, Reader *snapshot) {
    Match match;
    if (!snapshot_decode(snapshot, replica->space, &match)) {
        return false;
    }
    drop_match(replica);
    replica->match = match;
    replica->has_match = true;
    replica->generation++;
    return true;
}
