#include "support/witness.h"

static void note_saved(void *context, const Saved *saved) {
    Witness *witness = context;
    witness->latest[saved->kind] = *saved;
    witness->counts[saved->kind]++;
    if (saved->kind == SAVED_FEAT) {
        assert_false(witness->feats >> saved->value & 1);
        witness->feats |= (FeatSet)1 << saved->value;
    }
}

void witness_join(Witness *witness, Simulation *simulation, Joiner joiner) {
    if (!witness->has_keys) {
        witness->keys = key_pair_generate();
        witness->has_keys = true;
    }
    joiner.keys = &witness->keys;
    joiner.options.on_saved = note_saved;
    joiner.options.context = witness;
    witness->client = simulation_join(simulation, joiner);
    witness->client->hands_off = true;
    witness->session = witness->client->session;
    simulation_run(simulation, SECOND);
}

json_t *witness_record(Witness *witness, Simulation *simulation) {
    Session *session = witness->session;
    if (!session->options.browsing) {
        int before = session->records;
        session_ask_for_record(session);
        simulation_run(simulation, SECOND);
        assert_int_equal(session->records, before + 1);
    }
    json_t *record = json_loadb((const char *)session->record.data, session->record.size, 0, NULL);
    assert_non_null(record);
    return record;
}

void assert_json(const json_t *root, const char *path, const char *expected) {
    for (const char *rest = path; *rest; rest += *rest == '.') {
        size_t size = strcspn(rest, ".");
        root = json_is_array(root) ? json_array_get(root, strtoul(rest, NULL, 10))
                                   : json_object_getn(root, rest, size);
        rest += size;
    }
    char found[1024] = "";
    json_dumpb(root, found, sizeof found - 1, JSON_COMPACT | JSON_ENCODE_ANY);
    if (strcmp(found, expected) != 0) {
        fail_msg("%s is %s, not %s", path, found, expected);
    }
}
