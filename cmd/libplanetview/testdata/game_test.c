/* Uses streaming, edits with ids, limits and the queries that go with them, as a game would. It prints nothing. */
#include "check.h"

enum { most_buffers = 1 << 14 };

/* Client is what a renderer holds of a streamer's frames. */
typedef struct Client {
    pv_streamer streamer;
    size_t counts[most_buffers]; /* of indices or instances; 0 if it is not held */
    pv_vertex centres[most_buffers];
    uint16_t materials[most_buffers][PV_LAYERS];
    size_t released, water_meshes, holed_meshes, far_texels, far_patches;
    size_t ribbons, far_ribbons, flow_vertices, normal_maps;
    pv_ribbon first_ribbons[most_buffers]; /* of width 0 if the mesh has none */
} Client;

static void check_indices(const uint16_t *indices, size_t count, size_t vertices) {
    for (size_t k = 0; k < count; k++) CHECK(indices[k] < vertices);
}

/* take applies a frame, and checks that it draws only what the client has. */
static const pv_frame *take(Client *c, const pv_frame *f) {
    for (size_t k = 0; k < f->release_count; k++, c->released++) {
        CHECK(c->counts[f->releases[k]] > 0);
        c->counts[f->releases[k]] = 0;
    }
    for (const pv_mesh_upload *m = f->meshes; m < f->meshes + f->mesh_count; m++) {
        CHECK(m->buffer > 0 && m->buffer < most_buffers && c->counts[m->buffer] == 0 && m->layer_count > 0);
        check_indices(m->indices, m->index_count, m->vertex_count);
        check_indices(m->water_indices, m->water_index_count, m->water_vertex_count);
        for (size_t k = 0; k < m->vertex_count; k += 7) {
            int sum = 0;
            for (uint32_t i = 0; i < m->layer_count; i++) sum += m->vertices[k].layers[i];
            CHECK(sum == 255);
        }
        CHECK(m->vertices[0].coarse_normal[3] == 0 && m->vertices[(m->cells + 1) * (m->cells + 1)].coarse_normal[3] == 127);
        c->counts[m->buffer] = m->index_count + 1;
        c->centres[m->buffer] = m->vertices[(m->cells + 2) * (m->cells / 2)];
        memcpy(c->materials[m->buffer], m->materials, sizeof m->materials);
        c->water_meshes += m->water_index_count > 0;
        c->holed_meshes += m->has_holes;
        check_indices(m->flow_indices, m->flow_index_count, m->flow_vertex_count);
        c->ribbons += m->ribbon_count;
        if (m->ribbon_count > 0) c->first_ribbons[m->buffer] = m->ribbons[0];
        for (const pv_flow_vertex *v = m->flow_vertices; v < m->flow_vertices + m->flow_vertex_count; v++) {
            CHECK(v->share >= 0 && v->share <= 1 && hypot(hypot(v->direction[0], v->direction[1]), v->direction[2]) < 1.001);
            c->flow_vertices += v->shore >= 1 && v->current.speed > 0;
        }
        CHECK(!m->grid_points || (m->grid_points[2 * (m->cells + 3)] == 2 && m->grid_points[2 * (m->cells + 3) + 1] == 1));
    }
    for (const pv_normal_map_upload *m = f->normal_maps; m < f->normal_maps + f->normal_map_count; m++) {
        size_t last = 4 * (m->side * m->side - 1);
        CHECK(m->buffer < most_buffers && c->counts[m->buffer] == 0 && (m->side == 127 || m->side == 253) && m->texels[last + 3] == 0);
        c->counts[m->buffer] = m->side;
        c->normal_maps += m->texels[last] != 0;
    }
    for (const pv_instance_upload *u = f->instance_lists; u < f->instance_lists + f->instance_list_count; u++) {
        const float *q = u->placements[u->count - 1].rotation;
        CHECK(u->buffer < most_buffers && c->counts[u->buffer] == 0 && fabs(hypot(hypot(q[0], q[1]), hypot(q[2], q[3])) - 1) < 1e-4);
        c->counts[u->buffer] = u->count + 1;
    }
    if (f->far_planet) {
        check_indices(f->far_planet->indices, f->far_planet->index_count, f->far_planet->vertex_count);
        c->far_ribbons = f->far_planet->ribbon_count;
        CHECK(c->far_ribbons == 0 || f->far_planet->river_spacing <= f->far_planet->ribbons[0].max_river_spacing);
        c->far_patches = f->far_planet->patch_count;
        if (c->far_texels != f->far_planet->width * f->far_planet->height) {
            c->far_texels = f->far_planet->width * f->far_planet->height;
            CHECK(c->far_patches * f->far_planet->patches[0].size * f->far_planet->patches[0].size == c->far_texels);
            CHECK(f->far_planet->patches[0].texels[0].albedo[1] > 0 && f->far_planet->patches[0].texels[0].biome_weights[0] > 0);
        }
    }
    for (size_t k = 0; k < f->chunk_count; k++) CHECK(c->counts[f->chunks[k].buffer] == f->chunks[k].index_count + 1);
    for (size_t k = 0; k < f->chunk_count; k++) CHECK(!f->chunks[k].normal_map || c->counts[f->chunks[k].normal_map] > 0);
    for (size_t k = 0; k < f->instance_count; k++) CHECK(c->counts[f->instances[k].buffer] == f->instances[k].count + 1);
    CHECK(!f->draw_far_planet || c->far_texels > 0);
    return f;
}

static pv_view looking_down(pv_snapshot snapshot, pv_place at, double altitude) {
    pv_view view = {.fov = 50, .width = 320, .height = 180, .max_triangles = 150000};
    pv_location l = locate(snapshot, at, &view.position);
    OK(pv_position, snapshot, at, sample(snapshot, at).height + altitude, &view.position);
    view.forward = (pv_vec){-l.up.x, -l.up.y, -l.up.z};
    view.up = l.north;
    return view;
}

static const pv_frame *settle(Client *c, pv_view view) {
    const pv_frame *f;
    OK(pv_streamer_settle, c->streamer, &view, INFINITY, &f);
    CHECK(f->complete && !f->animating && f->pending == 0 && f->triangles <= view.max_triangles);
    return take(c, f);
}

/* check_nearest compares the middle post of the nearest chunk with a sample, and returns its heaviest material. */
static uint16_t check_nearest(Client *c, const pv_frame *f, pv_snapshot snapshot) {
    const pv_draw *d = &f->chunks[0];
    const pv_vertex *v = &c->centres[d->buffer];
    pv_location at;
    pv_sample s;
    pv_extent extent;
    pv_vec position = {d->origin.x + v->position[0], d->origin.y + v->position[1], d->origin.z + v->position[2]};
    OK(pv_locate, snapshot, position, PV_FINEST, &at);
    OK(pv_sample_places, snapshot, &at.place, 1, (int32_t)d->chunk.level, &s);
    OK(pv_chunk_extent, snapshot, d->chunk, &extent);
    CHECK(fabs(s.height - v->height) < 0.01 && fabs(at.height - v->height) < 0.01 && v->biomes[0] == s.paint[0].biome && v->color[1] == s.color[1]);
    CHECK(extent.low <= s.height && s.height <= extent.high && distance(extent.ball.center, position) < extent.ball.radius);
    int heaviest = 0;
    for (int i = 0; i < PV_LAYERS; i++) heaviest = v->layers[i] > v->layers[heaviest] ? i : heaviest;
    return c->materials[d->buffer][heaviest];
}

static void test_bad_views(Client *c, pv_view good) {
    const pv_frame *f = NULL;
#define REFUSED(words, change) do { \
        pv_view v = good; \
        change; \
        FAILS(PV_BAD_ARGUMENT, words, pv_streamer_update, c->streamer, &v, 0, &f); \
    } while (0)
    REFUSED("position is not finite", v.position.x = NAN);
    REFUSED("from the planet", v.position.x = 1e100);
    REFUSED("parallel", v.up = v.forward);
    REFUSED("zero", memset(&v.forward, 0, sizeof v.forward));
    REFUSED("fov", v.fov = 0);
    REFUSED("pixels", v.height = 0);
    REFUSED("quality is 3", v.quality = 3);
    REFUSED("shadow_range", v.shadow_range = NAN);
    FAILS(PV_BAD_ARGUMENT, "view is NULL", pv_streamer_update, c->streamer, NULL, 0, &f);
    FAILS(PV_BAD_ARGUMENT, "frame is NULL", pv_streamer_update, c->streamer, &good, 0, NULL);
    FAILS(PV_BAD_ARGUMENT, "timeout", pv_streamer_settle, c->streamer, &good, -1, &f);
    CHECK(f == NULL);
}

static void test_streaming(pv_scene scene, pv_snapshot snapshot) {
    static Client c;
    const pv_frame *f;
    pv_view low = looking_down(snapshot, hill, 12);
    FAILS(PV_BAD_ARGUMENT, "no planet 4", pv_streamer_open, scene, 4, NULL, &c.streamer);
    FAILS(PV_BAD_ARGUMENT, "workers", pv_streamer_open, scene, 0, &(pv_streamer_config){.workers = 1u << 31}, &c.streamer);
    OK(pv_streamer_open, scene, 0, (&(pv_streamer_config){.workers = 2, .memory_budget = 64 << 20}), &c.streamer);
    test_bad_views(&c, low);
    OK(pv_streamer_settle, c.streamer, &low, 0, &f);
    CHECK(!take(&c, f)->complete);

    f = settle(&c, looking_down(snapshot, hill, 60000));
    CHECK(f->draw_far_planet && f->far_sink == 0 && f->chunk_count == 0 && f->nearest > 50000 && f->farthest < 80000);
    size_t all_patches = c.far_texels / (64 * 64);
    bool morphed = false;
    do {
        OK(pv_streamer_update, c.streamer, &low, 0.05, &f);
        for (size_t k = 0; k < f->chunk_count; k++) morphed |= f->chunks[k].morph > 0 && f->chunks[k].morph_scale > 0;
        nanosleep(&(struct timespec){0, 2000000}, NULL);
    } while (!take(&c, f)->complete || f->animating);
    CHECK(morphed && !f->draw_far_planet && f->chunks[0].chunk.level == 4 && f->bytes <= 64 << 20);
    uint16_t before = check_nearest(&c, f, snapshot);

    pv_model model = {0};
    int kinds = 0;
    for (const pv_instance_draw *d = f->instances; d < f->instances + f->instance_count; d++) {
        pv_geometry *near, *far;
        OK(pv_model_geometry, model = d->model, &near);
        OK(pv_model_geometry, d->far_model, &far);
        CHECK(far->index_count < near->index_count);
        pv_free(near);
        pv_free(far);
        kinds |= 1 << (d->rule + 1);
    }
    CHECK(kinds == 7); /* a prop, grass and stones */

    /* The streamer follows an edit, and its removal. */
    pv_snapshot edited;
    pv_material *palette;
    size_t count;
    const pv_full_edit yard[] = {{{PV_FLATTEN, hill, 200, 3}, 7, NULL, NULL, true}, {{PV_PAINT, hill, 200, 1}, 7, "Plains", "builtin:asphalt", false}};
    OK(pv_edits_apply_full, scene, 0, yard, 2);
    OK(pv_snapshot_take, scene, 0, &edited);
    OK(pv_materials, edited, &palette, &count);
    f = settle(&c, low = looking_down(edited, hill, 12));
    CHECK(sample(edited, hill).height == 3 && !strcmp(palette[check_nearest(&c, f, edited)].name, "builtin:asphalt"));
    CHECK(c.released > 0 && f->far_planet && c.far_patches < all_patches);
    OK(pv_edits_remove, scene, 0, &yard[0].id, 1);
    CHECK(check_nearest(&c, settle(&c, looking_down(snapshot, hill, 12)), snapshot) == before);
    pv_free(palette);
    pv_snapshot_close(edited);

    c.water_meshes = c.holed_meshes = 0;
    settle(&c, looking_down(snapshot, lake, 30));
    settle(&c, looking_down(snapshot, shaft, 30));
    CHECK(c.water_meshes > 0 && c.holed_meshes > 0);

    pv_streamer_close(c.streamer);
    pv_streamer_close(c.streamer);
    FAILS(PV_BAD_ARGUMENT, "streamer handle is closed", pv_streamer_update, c.streamer, &low, 0, &f);
    FAILS(PV_BAD_ARGUMENT, "model handle is closed", pv_model_identity, model, &(uint64_t){0});
}

/* The wooded planet's streamer gives ribbons, groves and normal maps if asked for them, and otherwise none. */
static void test_optional_detail(pv_scene scene, bool wanted) {
    static Client c;
    pv_snapshot wooded;
    pv_river *rivers;
    size_t count, groves = 0, ribbons_on_rivers = 0, ribbons_seen = 0, mapped = 0;
    memset(&c, 0, sizeof c);
    OK(pv_snapshot_take, scene, 3, &wooded);
    OK(pv_rivers, wooded, &(pv_river_query){0}, &rivers, &count);
    OK(pv_streamer_open, scene, 3, (&(pv_streamer_config){.ribbons = wanted, .groves = wanted, .normal_maps = wanted}), &c.streamer);
    pv_place at = rivers[0].vertices[rivers[0].vertex_count / 2].place;
    CHECK(settle(&c, looking_down(wooded, at, 30000))->draw_far_planet && (c.far_ribbons > 0) == wanted);

    pv_view view = looking_down(wooded, at, 1200);
    view.quality = PV_MEDIUM;
    const pv_frame *f = settle(&c, view);
    for (const pv_instance_draw *d = f->instances; d < f->instances + f->instance_count; d++) {
        CHECK(d->grove.size == 0 || (d->grove.size >= 1 && d->grove.start > 0 && d->grove.start < d->range && d->rule == 0));
        groves += d->grove.size > 0;
    }
    for (const pv_draw *d = f->chunks; d < f->chunks + f->chunk_count; d++) {
        const pv_ribbon *r = &c.first_ribbons[d->buffer];
        mapped += d->normal_map && d->normal_map_weight > 0;
        if (r->width == 0) continue;
        pv_location l;
        pv_flow flow;
        OK(pv_locate, wooded, ((pv_vec){d->origin.x + r->from[0], d->origin.y + r->from[1], d->origin.z + r->from[2]}), PV_FINEST, &l);
        OK(pv_sample_flow, wooded, &l.place, 1, &flow);
        CHECK(d->river_spacing > 0 && r->current.discharge > 0 && fabs(l.height - sample(wooded, l.place).height) < 20);
        ribbons_seen++;
        ribbons_on_rivers += flow.velocity.x * (r->to[0] - r->from[0]) + flow.velocity.y * (r->to[1] - r->from[1]) + flow.velocity.z * (r->to[2] - r->from[2]) > 0;
    }
    settle(&c, looking_down(wooded, at, 30));
    CHECK((groves > 0) == wanted);
    CHECK((ribbons_seen > 0) == wanted && (c.ribbons > 0) == wanted && 2 * ribbons_on_rivers >= ribbons_seen);
    CHECK((c.flow_vertices > 0) == wanted);
    CHECK((mapped > 0) == wanted && (c.normal_maps > 0) == wanted);
    pv_free(rivers);
    pv_streamer_close(c.streamer);
    pv_snapshot_close(wooded);
}

static Client ring;
static pv_view ring_view;

static void *settle_until_closed(void *unused) {
    const pv_frame *f;
    while (pv_streamer_settle(ring.streamer, &ring_view, INFINITY, &f, NULL) == PV_OK) continue;
    return unused;
}

/* The ring lies away from the scene's origin, and a view is in its own space. */
static void test_a_streamer_outlives_its_scene_and_closes_from_any_thread(const char *path) {
    pv_scene scene;
    pv_snapshot snapshot;
    pthread_t thread;
    OK(pv_scene_open, path, &scene);
    OK(pv_snapshot_take, scene, 1, &snapshot);
    OK(pv_streamer_open, scene, 1, NULL, &ring.streamer);
    pv_scene_close(scene);
    CHECK(settle(&ring, looking_down(snapshot, hill, 10))->chunks[0].distance < 11);
    ring_view = looking_down(snapshot, (pv_place){0, 180}, 10);
    CHECK(pthread_create(&thread, NULL, settle_until_closed, NULL) == 0);
    nanosleep(&(struct timespec){0, 2000000}, NULL);
    pv_streamer_close(ring.streamer);
    CHECK(pthread_join(thread, NULL) == 0);
    pv_snapshot_close(snapshot);
}

static void test_edits(pv_scene scene) {
    const pv_place at = {40, 40};
    const uint64_t id = UINT64_MAX;
    pv_snapshot cut, whole;
    char *json;
    FAILS(PV_BAD_ARGUMENT, "needs a biome or a material", pv_edits_apply, scene, 0, (&(pv_edit){PV_PAINT, at, 5, 1}), 1);
    FAILS(PV_BAD_ARGUMENT, "Lava", pv_edits_apply_full, scene, 0, (&(pv_full_edit){{PV_PAINT, at, 5, 1}, 0, "Lava", NULL, false}), 1);
    FAILS(PV_BAD_ARGUMENT, "edits is NULL", pv_edits_apply_full, scene, 0, NULL, 1);
    FAILS(PV_BAD_ARGUMENT, "ids is NULL", pv_edits_remove, scene, 0, NULL, 1);
    OK(pv_edits_apply_full, scene, 0, (&(pv_full_edit){{PV_CUTOUT, at, 5, 0}, id, NULL, NULL, false}), 1);
    OK(pv_snapshot_take, scene, 0, &cut);
    OK(pv_edits_save, scene, 0, &json);
    OK(pv_edits_remove, scene, 0, &id, 1);
    FAILS(PV_BAD_ARGUMENT, "no edit with id", pv_edits_remove, scene, 0, &id, 1);
    OK(pv_edits_replay, scene, 0, json);
    OK(pv_edits_remove, scene, 0, &id, 1);
    OK(pv_edits_remove, scene, 0, NULL, 0);
    OK(pv_snapshot_take, scene, 0, &whole);
    CHECK(sample(cut, at).hole && !sample(whole, at).hole);
    pv_free(json);
    pv_snapshot_close(cut);
    pv_snapshot_close(whole);
}

static void test_many_rays(pv_snapshot snapshot) {
    enum { count = 60 };
    pv_ray rays[count];
    pv_hit hits[count], one;
    for (int k = 0; k < count; k++) rays[k] = down_at(snapshot, (pv_place){0, k / 5.0}, 0);
    OK(pv_raycast_many, snapshot, rays, count, hits);
    for (int k = 0; k < count; k++) {
        OK(pv_raycast, snapshot, &rays[k], &one);
        CHECK(one.found == hits[k].found && one.distance == hits[k].distance);
    }
    CHECK(hits[0].found && !hits[50].found); /* the shaft */
    OK(pv_raycast_many, snapshot, NULL, 0, NULL);
    FAILS(PV_BAD_ARGUMENT, "hits is NULL", pv_raycast_many, snapshot, rays, count, NULL);
    rays[count - 1].max_distance = -1;
    hits[0].found = false;
    FAILS(PV_BAD_ARGUMENT, "rays[59]", pv_raycast_many, snapshot, rays, count, hits);
    CHECK(!hits[0].found);
}

static void test_around_a_camera(pv_snapshot snapshot) {
    pv_vec camera;
    pv_ball region = {.radius = 20};
    pv_instance *plants[2];
    pv_prop *props;
    size_t counts[3];
    OK(pv_position, snapshot, hill, 484, &camera);
    OK(pv_position, snapshot, hill, 0, &region.center);
    OK(pv_foliage_around, snapshot, camera, 20, PV_ALL_RULES, &plants[0], &counts[0]);
    OK(pv_foliage_within, snapshot, region, PV_ALL_RULES, &plants[1], &counts[1]);
    OK(pv_props_around, snapshot, camera, 20, &props, &counts[2]);
    CHECK(counts[0] > 50 && counts[0] == counts[1] && counts[2] == 1);
    FAILS(PV_BAD_ARGUMENT, "no region", pv_foliage_around, snapshot, camera, -1, PV_ALL_RULES, &plants[0], &counts[0]);
    pv_free(plants[0]);
    pv_free(plants[1]);
    pv_free(props);
}

static void test_look_and_flow(pv_scene scene, pv_snapshot snapshot) {
    pv_look look;
    pv_biome_look *biomes;
    size_t count;
    OK(pv_planet_look, snapshot, &look);
    OK(pv_biome_looks, snapshot, &biomes, &count);
    CHECK(look.air == 1 && look.air_color[1] == 0.41 && look.vertex_tint && fabs(look.water_color[2] - 0.1329) < 1e-3);
    CHECK(count == 2 && biomes[1].water_color[2] == look.water_color[2] && biomes[0].canopy_cover == 0);
    pv_free(biomes);

    pv_snapshot drained;
    pv_river *rivers;
    pv_flow flow;
    int flowing = 0;
    OK(pv_snapshot_take, scene, 2, &drained);
    OK(pv_rivers, drained, &(pv_river_query){.spacing = 1}, &rivers, &count);
    for (const pv_river_vertex *v = rivers[0].vertices; v + 1 < rivers[0].vertices + rivers[0].vertex_count; v++) {
        pv_vec here, next;
        OK(pv_sample_flow, drained, &v->place, 1, &flow);
        OK(pv_position, drained, v[0].place, 0, &here);
        OK(pv_position, drained, v[1].place, 0, &next);
        double along = flow.velocity.x * (next.x - here.x) + flow.velocity.y * (next.y - here.y) + flow.velocity.z * (next.z - here.z);
        flowing += (along > 0 && flow.discharge > 0 && flow.depth > 0) - 10 * (along < 0);
    }
    CHECK(flowing > 5);
    OK(pv_sample_flow, snapshot, &lake, 1, &flow);
    CHECK(flow.width == 0 && flow.velocity.x == 0);
    pv_free(rivers);
    pv_snapshot_close(drained);
}

static void test_limits(const char *path, pv_snapshot snapshot) {
    pv_scene scene = {0};
    FAILS(PV_TOO_MUCH, "more memory than the limit", pv_scene_open_within, path, 1000, &scene);
    FAILS(PV_BAD_ARGUMENT, "above 0", pv_scene_open_within, path, 0, &scene);
    FAILS(PV_BAD_FILE, "missing.pvc", pv_scene_open_within, "missing.pvc", 1000, &scene);
    FAILS(PV_BAD_DATA, "not a planetview cache", pv_scene_read_within, "text", 4, 1000, &scene);
    CHECK(scene.id == 0);
    OK(pv_scene_open_within, path, UINT64_MAX, &scene);
    pv_scene_close(scene);

    /* The closed streamers have left garbage, which a limit takes away. */
    uint64_t before = pv_memory_used();
    FAILS(PV_BAD_ARGUMENT, "limits is NULL", pv_set_limits, NULL);
    FAILS(PV_BAD_ARGUMENT, "threads", pv_set_limits, &(pv_limits){.threads = 5000});
    OK(pv_set_limits, (&(pv_limits){1, before / 2}));
    for (int k = 0; k < 2000 && pv_memory_used() > 3 * before / 4; k++) {
        pv_posts posts;
        OK(pv_posts_build, snapshot, chunk_at(snapshot, hill), &posts);
        pv_posts_close(posts);
    }
    CHECK(pv_memory_used() <= 3 * before / 4);
    OK(pv_set_limits, (&(pv_limits){0, 0}));
}

int main(int count, char **arguments) {
    CHECK(count == 2);
    pv_scene scene;
    pv_snapshot snapshot;
    OK(pv_scene_open, arguments[1], &scene);
    OK(pv_snapshot_take, scene, 0, &snapshot);
    test_streaming(scene, snapshot);
    test_optional_detail(scene, false);
    test_optional_detail(scene, true);
    test_a_streamer_outlives_its_scene_and_closes_from_any_thread(arguments[1]);
    test_limits(arguments[1], snapshot);
    test_edits(scene);
    test_many_rays(snapshot);
    test_around_a_camera(snapshot);
    test_look_and_flow(scene, snapshot);
    return 0;
}
