#include "support/world_checker.h"

static void note_saved(void *context, const Saved *saved) {
    WorldChecker *checker = context;
    checker->latest[saved->kind] = *saved;
    checker->counts[saved->kind]++;
    if (saved->kind == SAVED_ACHIEVEMENT) {
        assert_false(checker->achievements >> saved->value & 1);
        checker->achievements |= (AchievementSet)1 << saved->value;
    }
}

void world_checker_join(WorldChecker *checker, Simulation *simulation, Joiner joiner) {
    if (!checker->has_keys) {
        checker->keys = key_pair_generate();
        checker->has_keys = true;
    }
    joiner.keys = &checker->keys;
    joiner.options.on_saved = note_saved;
    joiner.options.context = checker;
    checker->client = simulation_join(simulation, joiner);
    checker->client->hands_off = true;
    checker->session = checker->client->session;
    simulation_run(simulation, SECOND);
}

json_t *world_checker_record(WorldChecker *checker, Simulation *simulation) {
    Session *session = checker->session;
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
