/* Uses the library's queries, and prints answers that the Go test compares with package ground's. */
#include "check.h"

static void test_planets(pv_scene scene) {
    const pv_planet *p;
    size_t count;
    OK(pv_scene_planets, scene, &p, &count);
    CHECK(count == 4 && !strcmp(p[0].name, "Héma") && p[0].shape == PV_SPHERE && p[0].radius == 6000);
    CHECK(p[0].root_count == 486 && p[0].roots[485].face == 5 && p[0].max_level == 4 && p[0].has_sea && p[0].sea_level == -200);
    CHECK(p[0].biome_count == 2 && !strcmp(p[0].biomes[1].name, "Scree") && p[0].biomes[1].ground_class == 7);
    CHECK(p[0].foliage_rule_count == 2 && p[0].foliage_rules[1].biome == 1 && p[0].foliage_rules[1].density == 300);
    CHECK(!strcmp(p[0].foliage_rules[1].mesh, "builtin:rock") && !strcmp(p[0].foliage_rules[1].asset, "/Game/Rock"));
    CHECK(p[1].shape == PV_RING && p[1].length == 2000 && p[1].position.x == 50000 && !p[1].has_sea && p[1].foliage_rule_count == 0);
}

static void test_samples(pv_snapshot snapshot) {
    enum { count = 5000 };
    static pv_place places[count];
    static pv_sample samples[count];
    for (int k = 0; k < count; k++) places[k] = (pv_place){0.125, k / 128.0};
    OK(pv_sample_places, snapshot, places, count, PV_FINEST, samples);
    for (int k = 0; k < count; k += 64) {
        pv_sample *s = &samples[k];
        printf("sample %.3f %d %d %.3f %d:%d %d %d\n", s->height, s->hole, s->has_water, s->water, s->paint[0].biome,
               s->paint[0].weight, s->color[1], s->ground_class);
    }
    double low, high;
    OK(pv_height_range, snapshot, &low, &high);
    CHECK(low < sample(snapshot, lake).height && high > sample(snapshot, hill).height);

    pv_vec position;
    pv_location l = locate(snapshot, (pv_place){0, 90}, &position);
    CHECK(distance(position, (pv_vec){6500, 0, 0}) < 1e-9 && fabs(l.height - 500) < 1e-9 && fabs(l.place.b - 90) < 1e-9);
    CHECK(distance(l.north, (pv_vec){0, 1, 0}) < 1e-9 && distance(l.east, (pv_vec){0, 0, -1}) < 1e-9 && l.chunk.level == 4);
}

static void test_posts(pv_snapshot snapshot, pv_place at) {
    enum { posts_count = PV_POSTS * PV_POSTS };
    static double heights[posts_count], water[posts_count];
    static pv_paint paint[4 * posts_count];
    static uint8_t colors[4 * posts_count], classes[PV_CELLS * PV_CELLS];
    static bool holes[posts_count];
    static pv_mesh mesh;
    pv_posts posts;
    pv_posts_info info;
    OK(pv_posts_build, snapshot, chunk_at(snapshot, at), &posts);
    OK(pv_posts_describe, posts, &info);
    OK(pv_posts_copy, posts, &(pv_planes){.heights = heights});
    OK(pv_posts_copy, posts, &(pv_planes){NULL, paint, colors, holes, water, classes});
    OK(pv_posts_mesh, posts, &mesh);
    pv_rim_vertex *rim;
    size_t rim_count;
    OK(pv_posts_rim, posts, &rim, &rim_count);
    CHECK(rim_count == 0 && rim == NULL);
    printf("posts %.3f %.3f %zu %u %u\n", info.low, info.high, info.bytes, info.paint_pairs, mesh.index_count);
    CHECK(info.has_holes == (at.b == shaft.b) && info.has_water == (at.b == lake.b) && distance(info.origin, mesh.origin) == 0);

    for (int k = 0; k < posts_count; k += 37) {
        pv_vec p = {mesh.origin.x + mesh.positions[k][0], mesh.origin.y + mesh.positions[k][1], mesh.origin.z + mesh.positions[k][2]};
        pv_location l;
        OK(pv_locate, snapshot, p, 0, &l);
        pv_sample s = sample(snapshot, l.place);
        CHECK(fabs(l.height - heights[k]) < 1e-4 && fabs(s.height - heights[k]) < 0.002 && s.hole == holes[k]);
        CHECK(s.paint[0].biome == paint[4 * k].biome && !memcmp(s.color, &colors[4 * k], 4) && !memcmp(s.color, mesh.colors[k], 4));
        CHECK(s.has_water == (water[k] > heights[k]));
        CHECK(mesh.normals[k][0] * l.up.x + mesh.normals[k][1] * l.up.y + mesh.normals[k][2] * l.up.z > 0.3);
        int i = k % PV_POSTS, j = k / PV_POSTS;
        CHECK(i == PV_CELLS || j == PV_CELLS || classes[j * PV_CELLS + i] == s.ground_class);
    }
    for (uint32_t k = 0; k < mesh.index_count; k++) CHECK(!holes[mesh.indices[k]]);

    pv_ray ray = down_at(snapshot, at, 1000);
    pv_hit anywhere, here;
    OK(pv_raycast, snapshot, &ray, &anywhere);
    OK(pv_posts_raycast, posts, &ray, &here);
    CHECK(anywhere.found == !info.has_holes && here.found == anywhere.found && distance(here.position, anywhere.position) < 1e-6);
    CHECK(!here.found || (fabs(here.height - sample(snapshot, at).height) < 0.1 && fabs(here.distance + here.height - 500) < 1e-6));

    pv_posts_close(posts);
    pv_posts_close(posts);
    FAILS(PV_BAD_ARGUMENT, "posts handle is closed", pv_posts_mesh, posts, &mesh);
}

static void test_foliage(pv_snapshot snapshot) {
    pv_chunk chunk = chunk_at(snapshot, hill);
    pv_instance *all, *rocks, *near;
    size_t all_count, rock_count, near_count, rocks_among_all = 0;
    pv_ball bounds;
    OK(pv_foliage, snapshot, chunk, PV_ALL_RULES, &all, &all_count);
    OK(pv_foliage, snapshot, chunk, 1, &rocks, &rock_count);
    OK(pv_chunk_bounds, snapshot, chunk, &bounds);
    OK(pv_foliage_within, snapshot, bounds, 1, &near, &near_count);
    for (size_t k = 0; k < all_count; k++) rocks_among_all += all[k].rule == 1;
    CHECK(rock_count > 0 && rocks_among_all == rock_count && rock_count < all_count && near_count > rock_count && rocks[0].rule == 1);
    printf("foliage %zu %.6f %.6f %.6f\n", all_count, all[0].position.x, all[0].rotation[3], all[0].scale);
    pv_free(all);
    pv_free(rocks);
    pv_free(near);
    FAILS(PV_BAD_ARGUMENT, "no foliage rule 2", pv_foliage, snapshot, chunk, 2, &all, &all_count);
    FAILS(PV_TOO_MUCH, "smaller area", pv_foliage_within, snapshot, (pv_ball){{0, 0, 0}, 1e9}, PV_ALL_RULES, &all, &all_count);
}

static void test_props(pv_snapshot snapshot) {
    pv_chunk chunk = chunk_at(snapshot, hill);
    pv_prop *all, *on, *near;
    size_t all_count, on_count, near_count;
    pv_ball bounds;
    OK(pv_all_props, snapshot, &all, &all_count);
    OK(pv_props, snapshot, chunk, &on, &on_count);
    OK(pv_chunk_bounds, snapshot, chunk, &bounds);
    OK(pv_props_within, snapshot, bounds, &near, &near_count);
    CHECK(on_count == 1 && near_count == 1 && on->serial == all->serial && near->serial == all->serial);
    for (pv_prop *p = all; p < all + all_count; p++) {
        printf("prop %s|%s|%s|%s|%s %.6f %.6f %.1f %.1f\n", p->name, p->asset, p->mesh, p->id, p->group, p->position.z, p->rotation[3],
               p->scale, p->place.b);
    }
    pv_free(all);
    pv_free(on);
    pv_free(near);
    FAILS(PV_BAD_ARGUMENT, "no region", pv_props_within, snapshot, (pv_ball){{0, 0, 0}, -1}, &all, &all_count);
}

static void test_models(pv_scene scene, pv_snapshot snapshot) {
    pv_prop *prop;
    size_t count;
    pv_snapshot other;
    pv_model rock, canopy, again;
    pv_geometry *g;
    pv_texture *texture;
    uint64_t identities[3];
    OK(pv_foliage_model, snapshot, 1, &rock);
    OK(pv_model_geometry, rock, &g);
    CHECK(g->vertex_count > 0 && g->index_count % 3 == 0 && g->colors && g->parts && g->tex_coords[0] && g->texture_count == 1);
    pv_free(g);
    FAILS(PV_BAD_ARGUMENT, "no foliage rule 2", pv_foliage_model, snapshot, 2, &again);

    OK(pv_snapshot_take, scene, 2, &other);
    OK(pv_all_props, other, &prop, &count);
    OK(pv_prop_model, other, prop, &canopy);
    OK(pv_prop_model, other, prop, &again);
    FAILS(PV_BAD_ARGUMENT, "no prop", pv_prop_model, snapshot, prop, &again);
    pv_free(prop);
    pv_snapshot_close(other);
    OK(pv_model_identity, canopy, &identities[0]);
    OK(pv_model_identity, again, &identities[1]);
    OK(pv_model_identity, rock, &identities[2]);
    CHECK(identities[0] == identities[1] && identities[0] != identities[2]);
    OK(pv_model_geometry, canopy, &g);
    CHECK(g->vertex_count == 7 && g->index_count == 9 && g->part_count == 2 && g->texture_count == 6 && g->indices[8] == 6);
    CHECK(g->positions[9] == 10 && g->normals[19] == 1 && g->tangents[27] == 1 && g->tex_coords[1][13] == 7 && g->tints[27] == 200);
    const pv_part *leaves = &g->parts[0], *glass = &g->parts[1];
    const pv_part_map *map = &leaves->maps[PV_PART_BASE_COLOR];
    CHECK(!strcmp(leaves->name, "Leaves") && leaves->alpha_mode == PV_ALPHA_MASK && leaves->alpha_cutoff == 0.3f && leaves->double_sided);
    CHECK(map->wrap_u == PV_WRAP_CLAMP && map->wrap_v == PV_WRAP_MIRROR && map->nearest && leaves->maps[PV_PART_NORMAL].texture == -1);
    CHECK(glass->first_index == 6 && glass->alpha_mode == PV_ALPHA_BLEND && glass->emissive[0] == 4 && glass->base_color[2] == 0.25f);
    OK(pv_model_texture, canopy, (size_t)glass->maps[PV_PART_OCCLUSION].texture, &texture);
    CHECK(texture->width == 1 && texture->rgba[0] == 4 && glass->maps[PV_PART_OCCLUSION].tex_coords == 1);
    pv_free(texture);
    pv_free(g);
    FAILS(PV_BAD_ARGUMENT, "no texture 6", pv_model_texture, canopy, 6, &texture);
    pv_model_close(rock);
    pv_model_close(again);
    pv_model_close(canopy);
    FAILS(PV_BAD_ARGUMENT, "model handle is closed", pv_model_geometry, canopy, &g);
}

static void test_edits(const char *path, pv_scene scene, pv_snapshot before) {
    const pv_edit edits[] = {{PV_RAISE, {30, 30}, 40, 12.5}, {PV_LOWER, {30, 31}, 20, 3}, {PV_SMOOTH, {30, 31}, 30, 1}};
    const pv_edit half_bad[] = {edits[0], {PV_RAISE, {30, 30}, -1, 1}};
    uint64_t revision;
    pv_snapshot after, replayed;
    OK(pv_snapshot_revision, before, &revision);
    FAILS(PV_BAD_ARGUMENT, "radius", pv_edits_apply, scene, 0, half_bad, 2);
    FAILS(PV_BAD_ARGUMENT, "its kind is 9", pv_edits_apply, scene, 0, &(pv_edit){.kind = 9}, 1);
    for (int k = 0; k < 3; k++) OK(pv_edits_apply, scene, 0, &edits[k], 1);
    OK(pv_snapshot_take, scene, 0, &after);
    CHECK(fabs(sample(after, edits[0].at).height - sample(before, edits[0].at).height - 12.5) < 0.0011);
    CHECK(sample(after, edits[1].at).height < sample(before, edits[1].at).height - 1);

    pv_ball *regions, edited, elsewhere;
    size_t count, touched = 0;
    OK(pv_changes, after, revision, &regions, &count);
    OK(pv_chunk_bounds, after, chunk_at(after, edits[0].at), &edited);
    OK(pv_chunk_bounds, after, chunk_at(after, hill), &elsewhere);
    for (size_t k = 0; k < count; k++) {
        touched += distance(regions[k].center, edited.center) <= regions[k].radius + edited.radius;
        CHECK(distance(regions[k].center, elsewhere.center) > regions[k].radius + elsewhere.radius);
    }
    CHECK(touched > 0);
    pv_free(regions);
    OK(pv_changes, before, revision, &regions, &count);
    CHECK(count == 0 && regions == NULL);
    OK(pv_changes, after, 0, &regions, &count);
    CHECK(count == 1 && isinf(regions[0].radius));
    pv_free(regions);

    char *json;
    pv_scene fresh;
    OK(pv_scene_open, path, &fresh);
    OK(pv_edits_save, fresh, 0, &json);
    CHECK(!strcmp(json, "[]"));
    OK(pv_edits_replay, fresh, 0, json);
    pv_free(json);
    FAILS(PV_BAD_DATA, "damaged", pv_edits_replay, fresh, 0, "[{\"kind\": \"raise\"");
    FAILS(PV_BAD_DATA, "melt", pv_edits_replay, fresh, 0, "[{\"kind\": \"raise\", \"at\": [30, 30], \"radius\": 9, \"amount\": 9}, {\"kind\": \"melt\"}]");
    OK(pv_edits_save, scene, 0, &json);
    OK(pv_edits_replay, fresh, 0, json);
    pv_free(json);
    OK(pv_snapshot_take, fresh, 0, &replayed);
    pv_scene_close(fresh);
    for (pv_place at = {30, 29.5}; at.b < 31.5; at.b += 0.02) CHECK(sample(replayed, at).height == sample(after, at).height);
    pv_snapshot_close(after);
    pv_snapshot_close(replayed);
}

static void *dig(void *scene) {
    for (int k = 0; k < 25; k++) {
        pv_snapshot snapshot;
        pv_posts posts;
        OK(pv_edits_apply, *(pv_scene *)scene, 1, &(pv_edit){PV_LOWER, hill, 10, 0.5}, 1);
        OK(pv_snapshot_take, *(pv_scene *)scene, 1, &snapshot);
        OK(pv_posts_build, snapshot, chunk_at(snapshot, hill), &posts);
        pv_posts_close(posts);
        pv_snapshot_close(snapshot);
    }
    return NULL;
}

static void test_threads(pv_scene scene) {
    pthread_t threads[4];
    pv_snapshot ring;
    for (int k = 0; k < 4; k++) CHECK(pthread_create(&threads[k], NULL, dig, &scene) == 0);
    for (int k = 0; k < 4; k++) CHECK(pthread_join(threads[k], NULL) == 0);
    OK(pv_snapshot_take, scene, 1, &ring);
    CHECK(sample(ring, hill).height == -50 && sample(ring, (pv_place){1001, 0}).hole);
    pv_snapshot_close(ring);
}

static void test_bad_calls(pv_scene scene, pv_snapshot snapshot) {
    pv_sample s;
    pv_posts posts = {0};
    pv_hit hit;
    FAILS(PV_BAD_ARGUMENT, "no planet 4", pv_snapshot_take, scene, 4, &snapshot);
    FAILS(PV_BAD_ARGUMENT, "snapshot is NULL", pv_snapshot_take, scene, 0, NULL);
    FAILS(PV_BAD_ARGUMENT, "snapshot handle", pv_sample_places, (pv_snapshot){scene.id}, &hill, 1, 0, &s);
    FAILS(PV_BAD_ARGUMENT, "places is NULL", pv_sample_places, snapshot, NULL, 1, 0, &s);
    FAILS(PV_BAD_ARGUMENT, "cannot hold", pv_sample_places, snapshot, &hill, SIZE_MAX, 0, &s);
    FAILS(PV_BAD_ARGUMENT, "level 5", pv_sample_places, snapshot, &hill, 1, 5, &s);
    FAILS(PV_BAD_ARGUMENT, "latitude", pv_sample_places, snapshot, &(pv_place){NAN, 0}, 1, 0, &s);
    FAILS(PV_BAD_ARGUMENT, "no chunk", pv_posts_build, snapshot, (pv_chunk){256, 0, 0, 0}, &posts);
    FAILS(PV_BAD_ARGUMENT, "no chunk", pv_posts_build, snapshot, (pv_chunk){0, 1, 18, 0}, &posts);
    FAILS(PV_BAD_ARGUMENT, "finest is 4", pv_posts_build, snapshot, (pv_chunk){0, 5, 0, 0}, &posts);
    FAILS(PV_BAD_ARGUMENT, "no direction", pv_raycast, snapshot, &(pv_ray){.origin = {1, 2, 3}}, &hit);
    FAILS(PV_BAD_ARGUMENT, "not finite", pv_raycast, snapshot, &(pv_ray){{INFINITY, 0, 0}, {1, 0, 0}, 0}, &hit);
    CHECK(posts.id == 0);
}

static void test_drainage(pv_scene scene, pv_snapshot undrained) {
    pv_snapshot drained;
    pv_river_query query = {.spacing = 0};
    pv_river *rivers;
    pv_lake *lakes;
    size_t river_count, lake_count;
    double width, discharge;
    OK(pv_drainage_cell_width, undrained, &width);
    OK(pv_rivers, undrained, &query, &rivers, &river_count);
    OK(pv_lakes, undrained, &lakes, &lake_count);
    CHECK(width == 0 && river_count == 0 && rivers == NULL && lake_count == 0 && lakes == NULL);

    OK(pv_snapshot_take, scene, 2, &drained);
    OK(pv_drainage_cell_width, drained, &width);
    OK(pv_rivers, drained, &query, &rivers, &river_count);
    static const char *const mouths[] = {"river", "sea", "lake", "basin", "edge"};
    for (size_t k = 0; k < river_count; k++) {
        const pv_river_vertex *v = &rivers[k].vertices[rivers[k].vertex_count - 1];
        OK(pv_sample_discharge, drained, &v->place, 1, PV_FINEST, &discharge);
        printf("river %zu %s %zu %.3f %.3f %.3f %.6f %.0f %d %.6f\n", rivers[k].vertex_count, mouths[rivers[k].mouth], rivers[k].receiver,
               v->place.a, v->water, v->width, v->discharge, v->area, v->submerged, discharge);
    }
    OK(pv_position, drained, rivers[0].vertices[0].place, 0, &query.region.center);
    pv_free(rivers);
    query.region.radius = 3 * width;
    OK(pv_rivers, drained, &query, &rivers, &river_count);
    CHECK(river_count > 0);
    for (size_t k = 0; k < river_count; k++) {
        pv_vec source;
        OK(pv_position, drained, rivers[k].vertices[0].place, 0, &source);
        CHECK(distance(source, query.region.center) <= query.region.radius + 0.001);
    }
    pv_free(rivers);

    OK(pv_lakes, drained, &lakes, &lake_count);
    for (size_t k = 0; k < lake_count; k++) {
        printf("lake %.3f %zu %.3f\n", lakes[k].level, lakes[k].place_count, lakes[k].places[lakes[k].place_count - 1].b);
    }
    pv_free(lakes);

    query.min_discharge = -1;
    FAILS(PV_BAD_ARGUMENT, "discharge", pv_rivers, drained, &query, &rivers, &river_count);
    FAILS(PV_BAD_ARGUMENT, "query is NULL", pv_rivers, drained, NULL, &rivers, &river_count);
    FAILS(PV_BAD_ARGUMENT, "discharges is NULL", pv_sample_discharge, drained, &hill, 1, PV_FINEST, NULL);
    pv_snapshot_close(drained);
}

static void test_climate(pv_scene scene, pv_snapshot without) {
    const pv_place places[] = {{5, 20}, {-80, 100}};
    pv_climate climates[2];
    pv_snapshot with;
    bool has;
    OK(pv_has_climate, without, &has);
    CHECK(!has);
    FAILS(PV_BAD_ARGUMENT, "no climate", pv_sample_climate, without, places, 2, PV_FINEST, climates);

    OK(pv_snapshot_take, scene, 2, &with);
    OK(pv_has_climate, with, &has);
    CHECK(has);
    OK(pv_sample_climate, with, places, 2, PV_FINEST, memset(climates, 'x', sizeof climates));
    for (size_t k = 0; k < 2; k++) {
        printf("climate %.6f %.6f %.6f %s\n", climates[k].temperature, climates[k].rain, climates[k].wind.z, climates[k].koppen);
    }
    pv_snapshot_close(with);
}

static void test_materials(pv_snapshot snapshot) {
    static pv_cover covers[PV_POSTS * PV_POSTS];
    pv_material *materials;
    pv_texture *texture;
    pv_cover cover;
    pv_posts posts;
    size_t count;
    OK(pv_materials, snapshot, &materials, &count);
    OK(pv_sample_cover, snapshot, &hill, 1, PV_FINEST, &cover);
    size_t chalk = cover.pairs[0].material;
    CHECK(strcmp(materials[chalk].name, "Chalk") == 0 && materials[chalk].used && !materials[0].used);
    CHECK(materials[chalk].has_map[PV_NORMAL_MAP] && !materials[chalk].has_map[PV_ALBEDO_MAP] && materials[chalk].mean[1] == 1);

    OK(pv_material_map, snapshot, chalk, PV_NORMAL_MAP, &texture);
    CHECK(texture->width == 1 && texture->height == 1 && texture->rgba[0] == 10 && texture->rgba[1] == 255 - 20);
    pv_free(texture);
    OK(pv_material_map, snapshot, 0, PV_HEIGHT_MAP, &texture);
    CHECK(texture->width == 512);
    pv_free(texture);
    FAILS(PV_BAD_ARGUMENT, "no such map", pv_material_map, snapshot, chalk, PV_ALBEDO_MAP, &texture);
    FAILS(PV_BAD_ARGUMENT, "out of range", pv_material_map, snapshot, count, PV_ALBEDO_MAP, &texture);
    FAILS(PV_BAD_ARGUMENT, "no kind", pv_material_map, snapshot, 0, PV_MAP_KINDS, &texture);

    OK(pv_posts_build, snapshot, chunk_at(snapshot, hill), &posts);
    FAILS(PV_BAD_ARGUMENT, "no cover", pv_posts_cover, posts, covers);
    pv_posts_close(posts);
    OK(pv_posts_build_with_cover, snapshot, chunk_at(snapshot, hill), &posts);
    OK(pv_posts_cover, posts, covers);
    pv_posts_close(posts);
    for (size_t k = 0; k < PV_POSTS * PV_POSTS; k += 819) {
        printf("cover %s %d\n", materials[covers[k].pairs[1].material].name, covers[k].pairs[1].weight);
    }
    pv_free(materials);
}

static void test_opening(const char *path) {
    static char data[1 << 22], long_path[2000];
    FILE *file = fopen(path, "rb");
    CHECK(file != NULL);
    size_t size = fread(data, 1, sizeof data, file);
    fclose(file);
    pv_scene scene;
    OK(pv_scene_read, data, size, &scene);
    test_planets(scene);
    pv_scene_close(scene);
    FAILS(PV_BAD_DATA, "truncated", pv_scene_read, data, size - 1, &scene);
    FAILS(PV_BAD_DATA, "not a planetview cache", pv_scene_read, NULL, 0, &scene);
    FAILS(PV_BAD_FILE, "missing.pvc", pv_scene_open, "missing.pvc", &scene);
    FAILS(PV_BAD_FILE, "xxx", pv_scene_open, memset(long_path, 'x', sizeof long_path - 1), &scene);
    FAILS(PV_BAD_ARGUMENT, "path is NULL", pv_scene_open, NULL, &scene);
}

int main(int count, char **arguments) {
    CHECK(count == 2 && pv_version() == PV_VERSION);
    const char *path = arguments[1];
    pv_scene scene;
    pv_snapshot snapshot;
    test_opening(path);
    OK(pv_scene_open, path, &scene);
    OK(pv_snapshot_take, scene, 0, &snapshot);
    test_samples(snapshot);
    test_posts(snapshot, hill);
    test_posts(snapshot, shaft);
    test_posts(snapshot, lake);
    test_materials(snapshot);
    test_foliage(snapshot);
    test_props(snapshot);
    test_models(scene, snapshot);
    test_drainage(scene, snapshot);
    test_climate(scene, snapshot);
    test_edits(path, scene, snapshot);
    test_threads(scene);
    test_bad_calls(scene, snapshot);

    pv_scene_close(scene);
    pv_scene_close(scene);
    FAILS(PV_BAD_ARGUMENT, "scene handle is closed", pv_snapshot_take, scene, 0, &snapshot);
    CHECK(sample(snapshot, shaft).hole);
    pv_snapshot_close(snapshot);
    return 0;
}
