/* The planetview runtime: opens a compiled cache (.pvc), answers what the ground is, and streams what a camera sees.
 *
 * Lengths are metres and angles degrees. Positions are in a planet's own space: measured from its centre,
 * right-handed, with +Y through the north pole.
 *
 * Every function may be called from any thread. Those that can fail return a pv_status, and on failure write the cause
 * into *error unless that is NULL. They keep no pointer that they are given. A call that fails leaves its outputs as
 * they were, and changes nothing.
 *
 * The library holds the Go runtime. Leave it loaded until the process ends, do not call it in the child of a fork, and
 * install signal handlers with SA_ONSTACK.
 */
#ifndef PLANETVIEW_H
#define PLANETVIEW_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Rises when a declaration here changes its meaning or layout. */
#define PV_VERSION 1

/* Returns the PV_VERSION that the library was built with. */
uint32_t pv_version(void);

/* ---- Errors and memory ---- */

typedef int32_t pv_status;
enum {
    PV_OK = 0,
    PV_BAD_ARGUMENT = 1, /* a NULL pointer, a closed handle, a value out of range */
    PV_BAD_FILE = 2,     /* the file could not be read */
    PV_BAD_DATA = 3,     /* a cache or a list of edits is damaged, or too new */
    PV_TOO_MUCH = 4,     /* the answer would be past a limit */
    PV_INTERNAL = 5      /* a fault in the library, which stays usable */
};

typedef struct pv_error {
    char message[512]; /* UTF-8, ending in a NUL */
} pv_error;

/* Frees a list or a text that a function returned. NULL is ignored. */
void pv_free(void *memory);

/* Handles are never reused, and an id of 0 is none. Using a closed one is an error, and closing it again does nothing. */
typedef struct pv_scene { uint64_t id; } pv_scene;       /* the planets of one cache */
typedef struct pv_snapshot { uint64_t id; } pv_snapshot; /* one planet at one revision; never changes */
typedef struct pv_posts { uint64_t id; } pv_posts;       /* one chunk of a snapshot; never changes */

/* ---- Limits ---- */

/* Limits apply to the whole library, and may be changed at any time. 0 selects the default of each. */
typedef struct pv_limits {
    /* The most threads that run the library's code at once, yours included; by default, one for each processor. */
    uint32_t threads;
    /* Bytes. Near this figure the library collects its garbage more often and gives memory back; by default it may hold
     * 1.6 times what it uses. No call fails for it, so a limit below what is in use only costs time. */
    uint64_t memory;
} pv_limits;

pv_status pv_set_limits(const pv_limits *limits, pv_error *error);

/* Returns the bytes that count toward that limit now: all that the library holds, except frames and what pv_free frees. */
uint64_t pv_memory_used(void);

/* ---- Coordinates ---- */

typedef struct pv_vec { double x, y, z; } pv_vec;
typedef struct pv_ball { pv_vec center; double radius; } pv_ball;

/* Latitude and longitude on a sphere; metres along the axis and degrees round it on a ring; metres north and east on
 * a disc. */
typedef struct pv_place { double a, b; } pv_place;

/* Roots are level 0, and x and y count chunks of that level across the face. The children of (x, y) are one level
 * finer, at 2x or 2x + 1 and 2y or 2y + 1. */
typedef struct pv_chunk { uint32_t face, level, x, y; } pv_chunk;

/* Stands for a planet's max_level where a level is asked for. */
enum { PV_FINEST = -1 };

/* ---- Scenes ---- */

enum { PV_SPHERE = 0, PV_RING = 1, PV_FLAT = 2 };

typedef struct pv_biome {
    const char *name;
    uint8_t ground_class;
} pv_biome;

typedef struct pv_foliage_rule {
    const char *mesh;  /* "builtin:conifer", say */
    const char *asset; /* as the project has it; may be empty */
    double density;    /* instances a hectare */
    uint32_t biome;
} pv_foliage_rule;

typedef struct pv_planet {
    const char *name;
    int32_t shape;     /* PV_SPHERE, PV_RING or PV_FLAT */
    int32_t max_level;
    double radius;
    double length;     /* of a ring, along its axis */
    pv_vec position;   /* of its centre, in the scene */
    double sea_level;  /* if has_sea */
    bool has_sea;
    bool outside;      /* a ring whose ground faces away from the axis */
    const pv_chunk *roots;
    size_t root_count;
    const pv_biome *biomes;
    size_t biome_count;
    const pv_foliage_rule *foliage_rules;
    size_t foliage_rule_count;
} pv_planet;

/* Open and verify a cache, from a file whose path is UTF-8 or from memory. */
pv_status pv_scene_open(const char *path, pv_scene *scene, pv_error *error);
pv_status pv_scene_read(const void *data, size_t size, pv_scene *scene, pv_error *error);

/* The same for a cache that may not fit, such as a player's own. If opening it would take more than memory_limit bytes,
 * they return PV_TOO_MUCH before taking them. The estimate errs on the high side. */
pv_status pv_scene_open_within(const char *path, uint64_t memory_limit, pv_scene *scene, pv_error *error);
pv_status pv_scene_read_within(const void *data, size_t size, uint64_t memory_limit, pv_scene *scene, pv_error *error);

/* Snapshots, posts and streamers taken from the scene stay valid. */
void pv_scene_close(pv_scene scene);

/* Lists the planets. The list and all that it points to belong to the scene, and last until that is closed. Elsewhere
 * a planet is named by its index in this list. */
pv_status pv_scene_planets(pv_scene scene, const pv_planet **planets, size_t *count, pv_error *error);

/* ---- Snapshots ---- */

/* Takes a snapshot of a planet as it is now. It is quick: nothing is copied. */
pv_status pv_snapshot_take(pv_scene scene, size_t planet, pv_snapshot *snapshot, pv_error *error);
void pv_snapshot_close(pv_snapshot snapshot);

/* Revisions rise with every edit. */
pv_status pv_snapshot_revision(pv_snapshot snapshot, uint64_t *revision, pv_error *error);

/* Estimates the lowest and the highest ground from samples, with a margin: the bounds may be about 25% too wide. The first
 * call on a snapshot takes some milliseconds. */
pv_status pv_height_range(pv_snapshot snapshot, double *low, double *high, pv_error *error);

typedef struct pv_location {
    pv_place place;
    double height;          /* of the position, not of the ground */
    pv_vec east, north, up; /* unit vectors */
    pv_chunk chunk;         /* the nearest, if the position is past the rim of a ring or a disc */
} pv_location;

/* Convert between a place with a height and a position. level is that of the location's chunk. */
pv_status pv_position(pv_snapshot snapshot, pv_place place, double height, pv_vec *position, pv_error *error);
pv_status pv_locate(pv_snapshot snapshot, pv_vec position, int32_t level, pv_location *location, pv_error *error);

/* Returns a ball round a chunk at height 0. An edit changes the chunk only if one of its regions touches this ball. */
pv_status pv_chunk_bounds(pv_snapshot snapshot, pv_chunk chunk, pv_ball *bounds, pv_error *error);

typedef struct pv_extent {
    double low, high; /* heights */
    pv_ball ball;     /* round the ground itself, for culling */
} pv_extent;

/* Bounds the ground, lakes and rivers of a chunk and of all the finer chunks under it, without building it. It costs about
 * as much as 100 samples, and is looser than the heights that pv_posts_describe gives. */
pv_status pv_chunk_extent(pv_snapshot snapshot, pv_chunk chunk, pv_extent *extent, pv_error *error);

/* ---- Samples ---- */

/* A place's paint is four of these, heaviest first. The weights sum to 255, and unused pairs are zero. */
typedef struct pv_paint { uint8_t biome, weight; } pv_paint;

typedef struct pv_sample {
    double height; /* in whole millimetres */
    double water;  /* height of the ocean, lake or river over the ground, if has_water */
    pv_paint paint[4];
    uint8_t color[4];
    uint8_t ground_class;
    bool hole;     /* cut out, or past the rim of a ring or a disc */
    bool has_water;
} pv_sample;

/* Evaluates count places at a level. Many at once are quicker, most of all when neighbours in the list lie close. */
pv_status pv_sample_places(pv_snapshot snapshot, const pv_place *places, size_t count, int32_t level,
                           pv_sample *samples, pv_error *error);

/* ---- Posts and meshes ---- */

/* Post (i, j) is element j * PV_POSTS + i of a plane, and cell (i, j) is element j * PV_CELLS + i. Edge posts are
 * repeated in the neighbouring chunk. */
enum { PV_POSTS = 64, PV_CELLS = 63, PV_MOST_INDICES = 6 * 63 * 63 };

typedef struct pv_posts_info {
    pv_chunk chunk;
    pv_vec origin;        /* the mesh's positions are relative to it */
    double spacing;       /* the usual distance between posts */
    double low, high;     /* heights of the lowest and the highest post */
    uint64_t revision;
    size_t bytes;         /* that the posts hold until they are closed */
    uint32_t paint_pairs; /* the most that any post uses */
    bool has_holes;
    bool has_water;       /* a lake or a river */
} pv_posts_info;

/* Where to copy the planes of a chunk. Those left NULL are skipped. */
typedef struct pv_planes {
    double *heights;  /* 1 a post */
    pv_paint *paint;  /* 4 a post */
    uint8_t *colors;  /* 4 a post: red, green, blue, alpha */
    bool *holes;      /* 1 a post */
    double *water;    /* 1 a post: the level of a lake or river, even under the ground, or NaN */
    uint8_t *classes; /* 1 a cell */
} pv_planes;

/* Triangles are anticlockwise seen from above. Every post has a vertex, but no triangle touches a hole. */
typedef struct pv_mesh {
    pv_vec origin;
    float positions[PV_POSTS * PV_POSTS][3];
    float normals[PV_POSTS * PV_POSTS][3];
    uint8_t colors[PV_POSTS * PV_POSTS][4];
    uint32_t index_count;
    uint16_t indices[PV_MOST_INDICES];
} pv_mesh;

/* Evaluates a chunk, of a level up to max_level. */
pv_status pv_posts_build(pv_snapshot snapshot, pv_chunk chunk, pv_posts *posts, pv_error *error);
void pv_posts_close(pv_posts posts);
pv_status pv_posts_describe(pv_posts posts, pv_posts_info *info, pv_error *error);
pv_status pv_posts_copy(pv_posts posts, const pv_planes *planes, pv_error *error);

/* A pv_mesh takes about 160 KB, which is more than some threads' stacks hold. */
pv_status pv_posts_mesh(pv_posts posts, pv_mesh *mesh, pv_error *error);

typedef struct pv_rim_vertex {
    float position[3]; /* relative to the mesh's origin */
    float normal[3];
    uint8_t color[4];
} pv_rim_vertex;

/* A pv_mesh lacks the triangles that the rim of a round cutout crosses. This lists what is left of them, three vertices a
 * triangle: add them to the mesh to have the ground that rays meet. Free the list with pv_free. */
pv_status pv_posts_rim(pv_posts posts, pv_rim_vertex **vertices, size_t *count, pv_error *error);

/* ---- Materials ---- */

enum { PV_ALBEDO_MAP = 0, PV_NORMAL_MAP = 1, PV_ROUGHNESS_MAP = 2, PV_OCCLUSION_MAP = 3, PV_HEIGHT_MAP = 4, PV_MAP_KINDS = 5 };
enum { PV_DETAIL_NONE = 0, PV_DETAIL_SOIL = 1, PV_DETAIL_ROCK = 2, PV_DETAIL_SAND = 3, PV_DETAIL_SNOW = 4 };

/* An entry of a planet's palette. Colours are red, green and blue in linear light. */
typedef struct pv_material {
    const char *name;           /* as `planetview sample` has it */
    double mean[3];             /* its colour from afar */
    double tint[3];             /* multiplies the albedo map, and may exceed 1; without one, the same as mean */
    double size;                /* the width of a repeat of the maps */
    double roughness;           /* the mean of its roughness map; without a map, its roughness */
    int32_t detail;             /* the grain that suits it if it has no albedo map: PV_DETAIL_NONE, and so on */
    bool has_map[PV_MAP_KINDS];
    bool used;                  /* a rule or a brush places it. The palette has every built-in material, used or not */
} pv_material;

/* Lists the palette, which is the same in all snapshots of a planet, except that edits may use more of it. One pv_free of
 * the list frees the names too. */
pv_status pv_materials(pv_snapshot snapshot, pv_material **materials, size_t *count, pv_error *error);

/* Four bytes a texel, with the top row first. An albedo is sRGB. A normal map's green points up the image, roughness is in
 * green, and occlusion and height are in red. */
typedef struct pv_texture {
    uint32_t width, height;
    const uint8_t *rgba;
} pv_texture;

/* Copies a map that a material has. A built-in one is decoded on each call. One pv_free frees the texels too. */
pv_status pv_material_map(pv_snapshot snapshot, size_t material, int32_t kind, pv_texture **texture, pv_error *error);

/* A place's materials, heaviest first, as indices into the palette. The weights sum to 255, and unused pairs are zero. */
typedef struct pv_material_weight { uint16_t material; uint8_t weight; } pv_material_weight;
typedef struct pv_cover { pv_material_weight pairs[4]; } pv_cover;

/* As pv_sample_places, for the materials. It costs about five times as much. */
pv_status pv_sample_cover(pv_snapshot snapshot, const pv_place *places, size_t count, int32_t level, pv_cover *covers,
                          pv_error *error);

/* As pv_posts_build, with the materials too. pv_posts_cover then copies them, one pv_cover a post. */
pv_status pv_posts_build_with_cover(pv_snapshot snapshot, pv_chunk chunk, pv_posts *posts, pv_error *error);
pv_status pv_posts_cover(pv_posts posts, pv_cover *covers, pv_error *error);

/* ---- Sky and water ---- */

/* The settings that change only the picture. Colours are linear. */
typedef struct pv_look {
    double air;            /* 1 looks like Earth's, and 0 is airless */
    double air_color[3];   /* how strongly it scatters red, green and blue */
    double haze;           /* 1 is a clear day */
    double clouds;         /* the share of the sky that they cover */
    double water_color[3]; /* of deep water: the mean of the biomes' */
    bool vertex_tint;      /* vertex colours tint the ground; if not, their red is a biome's index */
} pv_look;

typedef struct pv_biome_look {
    double water_color[3];  /* of shallow water over it */
    double canopy_color[3]; /* of its trees, from too far away to draw them */
    double canopy_cover;    /* the share of its ground that they hide, or 0 */
    double tree_line[2];    /* the lowest and the highest ground that has them */
    double tree_slope;      /* the steepest */
} pv_biome_look;

pv_status pv_planet_look(pv_snapshot snapshot, pv_look *look, pv_error *error);

/* Lists one for each of the planet's biomes. Free the list with pv_free. */
pv_status pv_biome_looks(pv_snapshot snapshot, pv_biome_look **looks, size_t *count, pv_error *error);

/* ---- Ray casts ---- */

typedef struct pv_ray {
    pv_vec origin;
    pv_vec direction;    /* of any length above 0 */
    double max_distance; /* 0 is no limit */
} pv_ray;

typedef struct pv_hit {
    bool found;      /* if not, the rest is zero */
    pv_vec position;
    pv_vec normal;   /* of the triangle */
    pv_place place;
    double height;
    double distance; /* along the ray */
    pv_chunk chunk;
} pv_hit;

/* Find where a ray first meets the top side of the triangles: those of max_level anywhere on the planet, or those of
 * one chunk. Rays pass through holes and water. */
pv_status pv_raycast(pv_snapshot snapshot, const pv_ray *ray, pv_hit *hit, pv_error *error);
pv_status pv_posts_raycast(pv_posts posts, const pv_ray *ray, pv_hit *hit, pv_error *error);

/* As pv_raycast for count rays, which it shares among the library's threads. */
pv_status pv_raycast_many(pv_snapshot snapshot, const pv_ray *rays, size_t count, pv_hit *hits, pv_error *error);

/* ---- Foliage ---- */

enum { PV_ALL_RULES = -1 };

typedef struct pv_instance {
    pv_vec position;
    double rotation[4]; /* a unit quaternion (x, y, z, w) from the mesh's space, where +Y is up, to the planet's */
    double scale;
    uint32_t rule;      /* an index into the planet's foliage_rules */
} pv_instance;

/* List the instances of one rule, or of all, on a chunk or in a ball whose centre is at height 0. The chunk may be
 * finer than max_level. Free the list with pv_free. Round a camera, call pv_foliage_around. */
pv_status pv_foliage(pv_snapshot snapshot, pv_chunk chunk, int32_t rule, pv_instance **instances, size_t *count,
                     pv_error *error);
pv_status pv_foliage_within(pv_snapshot snapshot, pv_ball region, int32_t rule, pv_instance **instances, size_t *count,
                            pv_error *error);

/* Lists those within a horizontal distance of a position, such as a camera's, however high that or the ground is. */
pv_status pv_foliage_around(pv_snapshot snapshot, pv_vec position, double distance, int32_t rule,
                            pv_instance **instances, size_t *count, pv_error *error);

/* ---- Props ---- */

/* One placed object, as it stands on the triangles of max_level. Its texts are UTF-8, and may be empty. */
typedef struct pv_prop {
    pv_vec position;    /* of the model's origin */
    double rotation[4]; /* as a pv_instance's */
    double scale;
    pv_place place;
    uint64_t serial;    /* tells it from the planet's other props */
    const char *name;
    const char *asset;  /* as the project has it */
    const char *mesh;   /* "builtin:rock", or a file's name without its folder */
    const char *id;
    const char *group;
} pv_prop;

/* List the props on a chunk, which may be finer than max_level, in a ball whose centre is at height 0, or on the whole
 * planet, in the project's order. One pv_free frees the list and its texts. */
pv_status pv_props(pv_snapshot snapshot, pv_chunk chunk, pv_prop **props, size_t *count, pv_error *error);
pv_status pv_props_within(pv_snapshot snapshot, pv_ball region, pv_prop **props, size_t *count, pv_error *error);
pv_status pv_all_props(pv_snapshot snapshot, pv_prop **props, size_t *count, pv_error *error);

/* As pv_foliage_around. */
pv_status pv_props_around(pv_snapshot snapshot, pv_vec position, double distance, pv_prop **props, size_t *count,
                          pv_error *error);

/* ---- Models ---- */

typedef struct pv_model { uint64_t id; } pv_model; /* the mesh of a foliage rule or a prop; never changes */

/* Open the model of a foliage rule, or of a prop that a query of this snapshot gave. That copies nothing. */
pv_status pv_foliage_model(pv_snapshot snapshot, int32_t rule, pv_model *model, pv_error *error);
pv_status pv_prop_model(pv_snapshot snapshot, const pv_prop *prop, pv_model *model, pv_error *error);
void pv_model_close(pv_model model);

/* Two open models with one identity are the same, so props that share a mesh need it only once. */
pv_status pv_model_identity(pv_model model, uint64_t *identity, pv_error *error);

enum { PV_ALPHA_OPAQUE = 0, PV_ALPHA_MASK = 1, PV_ALPHA_BLEND = 2 };
enum { PV_WRAP_REPEAT = 0, PV_WRAP_CLAMP = 1, PV_WRAP_MIRROR = 2 };

/* The maps of a part, whose channels are as in glTF. */
enum {
    PV_PART_BASE_COLOR = 0,
    PV_PART_METALLIC_ROUGHNESS = 1,
    PV_PART_NORMAL = 2,
    PV_PART_OCCLUSION = 3,
    PV_PART_EMISSIVE = 4,
    PV_PART_MAPS = 5
};

typedef struct pv_part_map {
    int32_t texture;    /* for pv_model_texture, or -1 if the part has no such map */
    int32_t tex_coords; /* an index into the geometry's tex_coords */
    int32_t wrap_u, wrap_v;
    bool nearest;       /* magnified without interpolation */
} pv_part_map;

/* A run of triangles that share one of glTF's metallic-roughness materials. Its factors are linear. */
typedef struct pv_part {
    size_t first_index, index_count;
    const char *name; /* of the material; may be empty */
    float base_color[4], emissive[3];
    float metallic, roughness, normal_scale, occlusion_strength;
    int32_t alpha_mode;
    float alpha_cutoff;
    bool double_sided, unlit;
    pv_part_map maps[PV_PART_MAPS];
} pv_part;

/* A mesh that stands on its origin, with +Y up. Front faces are anticlockwise. What it lacks is NULL. */
typedef struct pv_geometry {
    size_t vertex_count, index_count, part_count, texture_count;
    const float *positions, *normals;      /* three a vertex */
    const float *tangents;                 /* four a vertex, as in glTF */
    const float *tex_coords[PV_PART_MAPS]; /* two a vertex; (0, 0) is a texture's top left corner */
    const uint8_t *colors;                 /* four a vertex, in sRGB: the whole colour, for drawing without parts */
    const uint8_t *tints;                  /* four a vertex, in sRGB with linear alpha; multiplies a part's base colour */
    const uint32_t *indices;               /* three a triangle */
    const pv_part *parts;                  /* a model from a cache of format 1 has none */
} pv_geometry;

/* Copy a model's mesh, or one of its textures. One pv_free frees all that the result points to. */
pv_status pv_model_geometry(pv_model model, pv_geometry **geometry, pv_error *error);
pv_status pv_model_texture(pv_model model, size_t index, pv_texture **texture, pv_error *error);

/* ---- Natural rivers and lakes ---- */

/* Samples, posts, rays and foliage all show a planet's drainage. These functions tell what the water is. A planet
 * without drainage has no rivers or lakes, and no discharge. */

/* Gives the width of the cells of the coarse grid on which rivers are routed, or 0 without drainage. */
pv_status pv_drainage_cell_width(pv_snapshot snapshot, double *width, pv_error *error);

/* As pv_sample_places, for the discharge of the natural river at each place: cubic metres a second, or 0. */
pv_status pv_sample_discharge(pv_snapshot snapshot, const pv_place *places, size_t count, int32_t level,
                              double *discharges, pv_error *error);

/* All zero on dry ground, and in lakes and the sea. */
typedef struct pv_flow {
    pv_vec velocity;     /* level, in metres a second; it falls toward the banks */
    double width, depth; /* of the channel */
    double discharge;    /* cubic metres a second */
    double turbulence;   /* 0 on smooth water, and 1 in rapids */
} pv_flow;

/* As pv_sample_places at PV_FINEST, for the flow of the natural or drawn river at each place. */
pv_status pv_sample_flow(pv_snapshot snapshot, const pv_place *places, size_t count, pv_flow *flows, pv_error *error);

/* A zeroed query gives a few thousand rivers over the whole planet. */
typedef struct pv_river_query {
    pv_ball region;       /* whose centre is at height 0; a radius of 0 is the whole planet */
    double min_discharge; /* leaves out smaller rivers, and the upper parts of the rest; 0 gives some thousands */
    double spacing;       /* the longest step between vertices; 0 suits the region */
} pv_river_query;

/* A point in the middle of a channel. */
typedef struct pv_river_vertex {
    pv_place place;
    double water;     /* the height of the surface */
    double width;
    double discharge; /* cubic metres a second */
    double area;      /* square metres drained through it */
    bool submerged;   /* under a lake or the sea */
} pv_river_vertex;

enum {
    PV_INTO_RIVER = 0,
    PV_INTO_SEA = 1,
    PV_INTO_LAKE = 2,
    PV_INTO_BASIN = 3, /* a closed one, without a lake */
    PV_INTO_EDGE = 4   /* of the region or the world */
};

/* At each junction a river is the greater branch, and it stays one river through lakes. */
typedef struct pv_river {
    const pv_river_vertex *vertices; /* from upstream down */
    size_t vertex_count;
    size_t receiver;                 /* for PV_INTO_RIVER, the index in the same list of the river that it joins */
    int32_t mouth;                   /* PV_INTO_RIVER, and so on */
} pv_river;

/* Traces rivers, greatest first, as they are before any surface brush or edit. One pv_free of the list frees its
 * vertices too. */
pv_status pv_rivers(pv_snapshot snapshot, const pv_river_query *query, pv_river **rivers, size_t *count, pv_error *error);

typedef struct pv_lake {
    double level;
    const pv_place *places; /* under its water, about a coarse cell apart; its shore is within two cells of them */
    size_t place_count;
} pv_lake;

/* Lists the lakes. One pv_free of the list frees its places too. */
pv_status pv_lakes(pv_snapshot snapshot, pv_lake **lakes, size_t *count, pv_error *error);

/* ---- Climate ---- */

/* The average year at a place, at the height of its ground or of the sea over it. */
typedef struct pv_climate {
    double temperature; /* the mean, in degrees Celsius */
    double rain;        /* millimetres, snow included */
    pv_vec wind;        /* the mean, in metres a second along the surface */
    char koppen[4];     /* the Koppen class, such as "Cfb", ending in a NUL */
} pv_climate;

pv_status pv_has_climate(pv_snapshot snapshot, bool *has_climate, pv_error *error);

/* As pv_sample_places, for the climate. A planet that has none is a PV_BAD_ARGUMENT. */
pv_status pv_sample_climate(pv_snapshot snapshot, const pv_place *places, size_t count, int32_t level,
                            pv_climate *climates, pv_error *error);

/* ---- Edits ---- */

enum {
    PV_RAISE = 0,   /* by amount metres */
    PV_LOWER = 1,   /* likewise */
    PV_SMOOTH = 2,  /* amount is a strength from 0 to 1 */
    PV_FLATTEN = 3, /* amount is the height to level to */
    PV_PAINT = 4,   /* amount is a strength up to 1; only in a pv_full_edit, which says what to paint */
    PV_CUTOUT = 5   /* opens a hole at every post within the whole radius, and ignores amount */
};

/* An edit has its full effect within half its radius, and eases to none at the radius. */
typedef struct pv_edit {
    int32_t kind; /* PV_RAISE, and so on */
    pv_place at;
    double radius;
    double amount;
} pv_edit;

typedef struct pv_full_edit {
    pv_edit edit;
    uint64_t id;          /* your own number for it, or 0. Several edits may share one */
    const char *biome;    /* the name of what PV_PAINT lays, or NULL */
    const char *material; /* likewise: one of the project's, or "builtin:gravel", say */
    bool clear_foliage;   /* wherever it has at least half its effect */
} pv_full_edit;

/* Makes count edits in turn, after all the planet's brushes and earlier edits. Snapshots taken from then on show them. */
pv_status pv_edits_apply(pv_scene scene, size_t planet, const pv_edit *edits, size_t count, pv_error *error);
pv_status pv_edits_apply_full(pv_scene scene, size_t planet, const pv_full_edit *edits, size_t count, pv_error *error);

/* Takes back every edit that has one of count ids. The ground is then as if those had never been made. An id that no edit
 * has is a PV_BAD_ARGUMENT. Saved edits keep their ids. */
pv_status pv_edits_remove(pv_scene scene, size_t planet, const uint64_t *ids, size_t count, pv_error *error);

/* Lists the regions that changed after an earlier revision, up to this snapshot. If that revision is too old to be
 * remembered, the one region is a ball of infinite radius. Free the list with pv_free. */
pv_status pv_changes(pv_snapshot snapshot, uint64_t since, pv_ball **regions, size_t *count, pv_error *error);

/* Writes a planet's edits so far as JSON, for a saved game. Free the text with pv_free. */
pv_status pv_edits_save(pv_scene scene, size_t planet, char **json, pv_error *error);

/* Applies saved edits. On a freshly opened scene, that gives exactly the ground that they were saved from. */
pv_status pv_edits_replay(pv_scene scene, size_t planet, const char *json, pv_error *error);

/* ---- Streaming ----
 *
 * A streamer picks the level of detail of one planet for one camera, builds meshes on the library's threads, and follows
 * edits by itself. Each frame:
 *
 *   1. call pv_streamer_update;
 *   2. copy the frame's uploads into buffers of your own, and drop those it releases;
 *   3. draw its chunks, its instances and the far planet. planetview.glsl has the shading.
 *
 * A frame, and all that it points to, belongs to the streamer and lasts until its next update, settle or close. Each
 * upload and release is in one frame only, so skip none. Calls on one streamer are serialised, whichever thread makes them.
 */

typedef struct pv_streamer { uint64_t id; } pv_streamer;

/* Names a mesh, a list of instances or a normal map. It is never 0, and a streamer never reuses one. Their contents never change. */
typedef uint32_t pv_buffer;

/* 0 selects the default of each. */
typedef struct pv_streamer_config {
    uint32_t workers;       /* jobs at a time; by default one less than the library's threads, and at least 2 */
    uint64_t memory_budget; /* bytes of your buffers and its posts; by default 256 MiB, which suits PV_LOW.
                             * Give PV_MEDIUM 448 MiB and PV_HIGH 768 */
    /* Set each of these if your renderer draws what it adds. */
    bool ribbons;     /* narrow rivers as pv_ribbon, which show from orbit, and the currents of wide ones */
    bool groves;      /* trees beyond their range, as pv_grove */
    bool normal_maps; /* finer relief than the meshes have, on PV_MEDIUM and PV_HIGH */
} pv_streamer_config;

enum { PV_LOW = 0, PV_MEDIUM = 1, PV_HIGH = 2 }; /* at most 480,000, 1,500,000 and 4,000,000 triangles of terrain */

typedef struct pv_view {
    pv_vec position, forward, up; /* the two directions may have any length, and need not be at right angles */
    double fov;                   /* vertical */
    uint32_t width, height;       /* pixels */
    int32_t quality;              /* PV_LOW, PV_MEDIUM or PV_HIGH */
    uint32_t max_triangles;       /* replaces the quality's, unless 0 */
    double shadow_range;          /* what is out of view but within this distance is listed too, as hidden */
    bool no_foliage, no_props;
} pv_view;

/* The most materials that a mesh blends. Where its ground has more, the least visible are replaced by the nearest in colour. */
enum { PV_LAYERS = 8 };

/* Integers are normalised, except biomes: signed ones to -1 to 1, and unsigned ones to 0 to 1. With a pv_draw's values, a
 * vertex is drawn at
 *
 *   origin + position + morph.xyz * draw.morph * draw.morph_scale - up * coarse_normal.w * draw.skirt
 */
typedef struct pv_vertex {
    float position[3];
    float height;
    int16_t normal[4];                /* w is the visible share of the sky */
    int16_t morph[4];                 /* the offset to the next coarser mesh; w is the change of height */
    int8_t coarse_normal[4];          /* that mesh's normal; w is 1 on a skirt's lower vertices, and otherwise 0 */
    uint8_t color[4];                 /* the vertex colour */
    uint8_t biomes[4];                /* heaviest first. Look them up for each vertex: they do not interpolate */
    uint8_t biome_weights[4];
    uint8_t layers[PV_LAYERS];        /* the weights of the mesh's materials */
    uint8_t coarse_layers[PV_LAYERS]; /* the same on the coarser mesh */
} pv_vertex;

typedef struct pv_water_vertex {
    float position[3];
    float depth; /* above the ground; negative under a bank */
} pv_water_vertex;

typedef struct pv_current {
    float discharge;  /* cubic metres a second */
    float speed;      /* metres a second */
    float turbulence; /* 0 on smooth water, and 1 in rapids */
} pv_current;

/* A straight piece of a natural river, draped on a mesh. Draw it at least a pixel wide, as pvRibbonVertex does. */
typedef struct pv_ribbon {
    float from[3], to[3];    /* upstream and downstream, relative to the draw's origin */
    float morph[2];          /* metres by which each end rises at a draw's morph of 1 */
    float width, depth;      /* of the water */
    float bank_width;        /* of the wet ground on either side */
    float max_river_spacing; /* coarser meshes lack this river: fade it out as the draw's river_spacing nears this */
    pv_current current;
} pv_ribbon;

/* A point on a natural river or its bank: on the water, or on the ground where that is higher. */
typedef struct pv_flow_vertex {
    float position[3];
    float shore;        /* 1 at the water's edge and more within it; 0 where the wet bank ends, and less beyond */
    float share;        /* 1 on the river, and falls to 0 where its water is lost in a lake or the sea */
    float direction[3]; /* downstream, with the water's slope; shorter than 1 where currents meet */
    pv_current current;
} pv_flow_vertex;

/* Triangles are anticlockwise seen from above or, for skirts, from outside. */
typedef struct pv_mesh_upload {
    pv_buffer buffer;
    uint32_t cells;                /* along an edge: 63, 21, 9 or 3 */
    const pv_vertex *vertices;     /* the posts, row by row; then the skirts' lower vertices; then any on the rims of holes */
    size_t vertex_count;
    const uint16_t *indices;       /* the ground first, and the skirts last */
    size_t index_count;
    bool has_holes;                /* all meshes without holes and of the same cells have the same indices */
    uint32_t layer_count;
    uint16_t materials[PV_LAYERS]; /* of the layers, as indices into pv_materials */

    /* Lakes and rivers. Without ribbons, a narrow river is widened to a post. The ocean has no mesh: it lies at sea_level. */
    const pv_water_vertex *water_vertices;
    size_t water_vertex_count;
    const uint16_t *water_indices;
    size_t water_index_count;

    /* With ribbons, on a planet with drainage. A river between one and five posts wide has both ribbons and water. */
    const pv_ribbon *ribbons;
    size_t ribbon_count;
    const pv_flow_vertex *flow_vertices; /* triangles over the wider rivers and their banks */
    size_t flow_vertex_count;
    const uint16_t *flow_indices;
    size_t flow_index_count;
    const float *floodplain; /* one a vertex, or NULL for all 0: 1 near sea level far from the coast, where no beach belongs */

    const float *clearing;    /* with groves: one a post, or NULL for all 0: the share of its biomes' trees that is missing */
    const float *grid_points; /* with normal_maps: two a vertex, its column and row among the posts, from 0 to cells */
} pv_mesh_upload;

typedef struct pv_placement {
    float position[3]; /* relative to a pv_instance_draw's origin */
    float scale;
    float rotation[4]; /* as a pv_instance's */
} pv_placement;

typedef struct pv_instance_upload {
    pv_buffer buffer;
    const pv_placement *placements;
    size_t count;
} pv_instance_upload;

/* Its first and last texels lie on the chunk's edges. With v = texel / 127, add v * |v| to the mesh's normal. */
typedef struct pv_normal_map_upload {
    pv_buffer buffer;
    uint32_t side;        /* texels along an edge */
    const int8_t *texels; /* four a texel, row by row: x, y and z in the planet's space, and 0 */
} pv_normal_map_upload;

typedef struct pv_draw {
    pv_buffer buffer;
    pv_chunk chunk;
    pv_vec origin;               /* subtract the camera from it before it becomes a float */
    pv_ball bounds;
    double distance;             /* from the camera to its nearest part */
    uint32_t index_count;
    uint32_t ground_index_count; /* the first indices, which leave out the skirts */
    float morph;                 /* 0 is the mesh itself, and 1 the next coarser */
    float morph_scale;           /* metres that a vertex's morph of 1 stands for */
    float skirt;                 /* metres by which the skirts hang down */
    bool hidden;                 /* listed only to cast shadows */
    float river_spacing;         /* of the posts whose rivers it shows, which morphs toward the coarser mesh's */
    pv_buffer normal_map;        /* or 0 */
    float normal_map_weight;     /* multiplies what the map adds, to fade it in and out */
    bool keep_normals;           /* the coarser mesh's map has shown this one's normals already: do not morph them */
} pv_draw;

/* Each instance of a grove stands for a group of distant trees, which cover size / density hectares round it. */
typedef struct pv_grove {
    double size;  /* how many trees; 0 if the instances are no groves */
    double start; /* fade them in at this distance, where a nearer draw's range ends */
} pv_grove;

/* The plants of one foliage rule on one patch of ground, or some props of one model. */
typedef struct pv_instance_draw {
    pv_buffer buffer;
    uint32_t count;
    int32_t rule;       /* an index into the planet's foliage_rules, or -1 for props */
    pv_model model;     /* for pv_model_geometry. The streamer closes it, and gives one model the same id in every frame */
    pv_model far_model; /* likewise: about a tenth of the triangles, with the same outline */
    pv_vec origin;
    pv_ball bounds;
    double distance;    /* from the camera to the nearest part */
    double range;       /* each instance should have faded away at this distance */
    float fade;         /* rises from 0 to 1 when it first shows */
    bool hidden;
    pv_grove grove;
} pv_instance_draw;

/* From afar, one coarse mesh with an atlas stands in for all the chunks. A vertex is drawn at mix(position, sunk, far_sink),
 * so that the mesh sinks through the chunks as they arrive. */
typedef struct pv_far_vertex {
    float position[3]; /* just above the peaks round it */
    float sunk[3];     /* below all ground */
    float uv[2];       /* v = 0 is the atlas's first row */
} pv_far_vertex;

typedef struct pv_far_texel {
    float height;      /* of the ground, under water too */
    float water_depth; /* of a lake or river, or 0 */
    int8_t normal[4];  /* w is 1 on ground, and 0 in a hole */
    uint8_t albedo[4]; /* sRGB: the mean colour of its materials, and 255 */
    uint8_t color[4];  /* as a pv_vertex's */
    uint8_t biomes[4], biome_weights[4];
} pv_far_texel;

/* A square of the atlas, row by row. */
typedef struct pv_far_patch {
    uint32_t x, y, size;
    const pv_far_texel *texels;
} pv_far_patch;

/* The whole mesh, and the patches that have changed. When the atlas has a new size, those are all of them. */
typedef struct pv_far_upload {
    const pv_far_vertex *vertices;
    size_t vertex_count;
    const uint16_t *indices;
    size_t index_count;
    uint32_t width, height; /* of the atlas */
    const pv_far_patch *patches;
    size_t patch_count;
    const pv_ribbon *ribbons; /* with ribbons: all the great rivers, whose origin is the planet's centre */
    size_t ribbon_count;
    float river_spacing;      /* as a pv_draw's */
} pv_far_upload;

typedef struct pv_frame {
    const pv_mesh_upload *meshes;
    size_t mesh_count;
    const pv_instance_upload *instance_lists;
    size_t instance_list_count;
    const pv_normal_map_upload *normal_maps;
    size_t normal_map_count;
    const pv_far_upload *far_planet; /* NULL unless it has changed */
    const pv_buffer *releases;       /* each came in an earlier frame, and is never drawn again */
    size_t release_count;

    const pv_draw *chunks; /* nearest first */
    size_t chunk_count;
    const pv_instance_draw *instances;
    size_t instance_count;
    bool draw_far_planet;
    double far_sink;       /* from 0 to 1 */

    double nearest, farthest; /* bound the distance to what is visible, for the clip planes; both 0 if nothing is */
    uint64_t triangles;       /* of the terrain in view */
    uint64_t bytes;           /* that count toward the memory budget */
    uint32_t pending;         /* jobs wanted and not yet done */
    bool complete;            /* nothing is left to build for this view */
    bool animating;           /* the next frame will differ, even for the same view */
} pv_frame;

/* config may be NULL. For several planets, or several cameras far apart, open a streamer for each. */
pv_status pv_streamer_open(pv_scene scene, size_t planet, const pv_streamer_config *config, pv_streamer *streamer,
                           pv_error *error);

/* Drops its queued work. No frame lists the buffers that are left: drop them all. */
void pv_streamer_close(pv_streamer streamer);

/* Never waits for a worker. seconds is the time since the last update, which drives morphs and fades. */
pv_status pv_streamer_update(pv_streamer streamer, const pv_view *view, double seconds, const pv_frame **frame,
                             pv_error *error);

/* For a loading screen or a still picture: waits until the view is complete and at rest, or for timeout seconds, which
 * may be INFINITY. The frame's complete and animating say which happened. */
pv_status pv_streamer_settle(pv_streamer streamer, const pv_view *view, double timeout, const pv_frame **frame,
                             pv_error *error);

#ifdef __cplusplus
}
#endif

#endif
