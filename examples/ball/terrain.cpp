#include "terrain.h"

#include <osg/Depth>
#include <osg/Texture2DArray>
#include <osg/VertexAttribDivisor>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <sstream>

namespace {

// Owned holds what the library returned, and frees it with pv_free.
template <class T> struct Owned {
    T *list = nullptr;
    size_t count = 0;
    ~Owned() { pv_free(list); }
};

// attribute copies a field of each of count structs, stride bytes apart, into a vertex attribute.
template <class Array> Array *attribute(osg::Geometry *geometry, int location, const void *first, size_t count, size_t stride) {
    auto *array = new Array(count);
    for (size_t k = 0; k < count; k++) memcpy(static_cast<void *>(&(*array)[k]), static_cast<const char *>(first) + k * stride, sizeof(*array)[k]);
    array->setNormalize(true);
    if (geometry) geometry->setVertexAttribArray(location, array, osg::Array::BIND_PER_VERTEX);
    return array;
}

osg::Geometry *triangles(osg::DrawElements *indices, osg::Geometry *geometry = new osg::Geometry) {
    geometry->addPrimitiveSet(indices);
    geometry->setUseDisplayList(false);
    geometry->setUseVertexBufferObjects(true);
    geometry->setCullingActive(false); // the streamer has culled it
    return geometry;
}

template <class T> void set(osg::Node *node, const std::string &name, const T &value) {
    osg::StateSet *state = node->getOrCreateStateSet();
    if (auto *uniform = state->getUniform(name)) uniform->set(value);
    else state->addUniform(new osg::Uniform(name.c_str(), value));
}

osg::Vec3 color(const double c[3]) { return osg::Vec3d(c[0], c[1], c[2]); }

osg::Image *image(int width, int height, GLint internal, GLenum format, GLenum type, const void *texels = nullptr) {
    auto *image = new osg::Image;
    image->allocateImage(width, height, 1, format, type);
    image->setInternalTextureFormat(internal);
    if (texels) memcpy(image->data(), texels, image->getTotalSizeInBytes());
    return image;
}

template <class Texture> Texture *bind(osg::StateSet *state, const char *name, int unit, Texture *texture, bool tiled) {
    texture->setResizeNonPowerOfTwoHint(false);
    texture->setFilter(osg::Texture::MIN_FILTER, tiled ? osg::Texture::LINEAR_MIPMAP_LINEAR : osg::Texture::LINEAR);
    for (auto axis : {osg::Texture::WRAP_S, osg::Texture::WRAP_T}) texture->setWrap(axis, tiled ? osg::Texture::REPEAT : osg::Texture::CLAMP_TO_EDGE);
    state->setTextureAttribute(unit, texture);
    state->addUniform(new osg::Uniform(name, unit));
    return texture;
}

std::string readFile(const std::string &path) {
    std::stringstream text;
    if (!(text << std::ifstream(path).rdbuf())) throw std::runtime_error("cannot read " + path);
    return text.str();
}

} // namespace

osg::Program *Terrain::program(const std::string &name) {
    auto &program = programs[name];
    if (program) return program;
    std::string source = readFile(shaderFolder + "/ball.glsl"), include = "#include \"planetview.glsl\"";
    source.replace(source.find(include), include.size(), readFile(shaderFolder + "/planetview.glsl"));
    program = new osg::Program;
    std::string head = "#version 330 compatibility\n#define " + name;
    program->addShader(new osg::Shader(osg::Shader::VERTEX, head + "\n#define VERTEX\n" + source));
    program->addShader(new osg::Shader(osg::Shader::FRAGMENT, head + "\n#define FRAGMENT\n" + source));
    return program;
}

Terrain::Terrain(pv_scene scene, const std::string &shaderFolder) : shaderFolder(shaderFolder) {
    const pv_planet *planet;
    size_t count;
    pv_snapshot snapshot;
    call(pv_scene_planets, scene, &planet, &count);
    set(this, "uWorld.shape", planet->shape), set(this, "uWorld.outside", planet->outside), set(this, "uWorld.radius", float(planet->radius));
    set(this, "uWorld.hasSea", planet->has_sea), set(this, "uWorld.seaLevel", float(planet->sea_level));
    call(pv_snapshot_take, scene, 0, &snapshot);
    loadLook(snapshot);
    pv_snapshot_close(snapshot);

    const float corners[4][4] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}; // a tetrahedron round the camera
    const GLushort faces[] = {0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2};
    sky = triangles(new osg::DrawElementsUShort(GL_TRIANGLES, 12, faces));
    attribute<osg::Vec4Array>(sky, 0, corners, 4, sizeof *corners);
    sky->getOrCreateStateSet()->setAttribute(program("SKY"));
    setCullingActive(false);
    pv_streamer_config config = {};
    config.ribbons = true;
    call(pv_streamer_open, scene, 0, &config, &streamer);
}

void Terrain::loadLook(pv_snapshot snapshot) {
    pv_look look;
    call(pv_planet_look, snapshot, &look);
    set(this, "uWorld.air", float(look.air)), set(this, "uWorld.haze", float(look.haze)), set(this, "uVertexTint", look.vertex_tint);
    set(this, "uWorld.airColor", color(look.air_color)), set(this, "uWorld.waterColor", color(look.water_color));

    Owned<pv_biome_look> biomes;
    call(pv_biome_looks, snapshot, &biomes.list, &biomes.count);
    std::vector<osg::Vec4> table;
    for (pv_biome_look *b = biomes.list; b < biomes.list + biomes.count; b++) {
        table.emplace_back(color(b->water_color), b->tree_slope), table.emplace_back(color(b->canopy_color), b->canopy_cover);
        table.emplace_back(b->tree_line[0], b->tree_line[1], 0, 0);
    }
    bind(getStateSet(), "uBiomes", 2, new osg::Texture2D(image(3, biomes.count, GL_RGBA32F_ARB, GL_RGBA, GL_FLOAT, table.data())), false);

    Owned<pv_material> materials;
    call(pv_materials, snapshot, &materials.list, &materials.count);
    palette.assign(materials.list, materials.list + materials.count);
    for (int kind : {PV_ALBEDO_MAP, PV_NORMAL_MAP}) {
        const uint8_t blank[2][4] = {{255, 255, 255, 255}, {128, 128, 255, 255}};
        auto *maps = bind(getStateSet(), kind == PV_ALBEDO_MAP ? "uAlbedos" : "uNormals", kind, new osg::Texture2DArray, true);
        for (size_t k = 0; k < palette.size(); k++) {
            Owned<pv_texture> own;
            if (palette[k].has_map[kind]) call(pv_material_map, snapshot, k, kind, &own.list);
            pv_texture map = own.list ? *own.list : pv_texture{1, 1, blank[kind]};
            osg::Image *layer = image(map.width, map.height, kind == PV_ALBEDO_MAP ? GL_SRGB8_ALPHA8 : GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, map.rgba);
            layer->scaleImage(256, 256, 1);
            maps->setImage(k, layer);
        }
    }
}

// addWater adds a geometry that is blended over all the ground.
void Terrain::addWater(osg::Group *node, osg::Geometry *water, const std::string &programName) {
    water->getOrCreateStateSet()->setAttribute(program(programName));
    water->getStateSet()->setMode(GL_BLEND, osg::StateAttribute::ON);
    water->getStateSet()->setRenderBinDetails(programName == "LAKE" ? 1 : 2, "RenderBin");
    node->addChild(water);
}

void Terrain::addRibbons(osg::Group *node, const pv_ribbon *ribbons, size_t count) {
    if (count == 0) return;
    const GLuint corners[] = {0, 1, 2, 2, 1, 3};
    osg::Geometry *quads = triangles(new osg::DrawElementsUInt(GL_TRIANGLES, 6, corners, count));
    for (int k = 0; k < 3; k++) { // its first twelve floats
        attribute<osg::Vec4Array>(quads, 11 + k, reinterpret_cast<const float *>(ribbons) + 4 * k, count, sizeof *ribbons);
        quads->getOrCreateStateSet()->setAttribute(new osg::VertexAttribDivisor(11 + k, 1));
    }
    const float uv[4][2] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};
    attribute<osg::Vec2Array>(quads, 0, uv, 4, sizeof *uv);
    addWater(node, quads, "RIBBON");
}

void Terrain::uploadMesh(const pv_mesh_upload &mesh) {
    Buffer &buffer = buffers[mesh.buffer] = {new osg::Group, {mesh.materials, mesh.materials + mesh.layer_count}, {}};
    osg::Geometry *ground = triangles(new osg::DrawElementsUShort(GL_TRIANGLES, mesh.index_count, mesh.indices));
    const pv_vertex &v = *mesh.vertices;
    attribute<osg::Vec4Array>(ground, 0, v.position, mesh.vertex_count, sizeof v); // with the height
    attribute<osg::Vec4sArray>(ground, 1, v.normal, mesh.vertex_count, sizeof v);
    attribute<osg::Vec4sArray>(ground, 3, v.morph, mesh.vertex_count, sizeof v);
    attribute<osg::Vec4bArray>(ground, 4, v.coarse_normal, mesh.vertex_count, sizeof v);
    const std::pair<int, const uint8_t *> bytes[] = {
        {2, v.color}, {5, v.biomes}, {6, v.biome_weights}, {7, v.layers}, {8, v.layers + 4}, {9, v.coarse_layers}, {10, v.coarse_layers + 4}};
    for (auto [location, field] : bytes) attribute<osg::Vec4ubArray>(ground, location, field, mesh.vertex_count, sizeof v);
    ground->getOrCreateStateSet()->setAttribute(program("GROUND"));
    buffer.node->addChild(ground);
    addRibbons(buffer.node, mesh.ribbons, mesh.ribbon_count);
    if (mesh.water_index_count == 0) return;

    osg::Geometry *lake = triangles(new osg::DrawElementsUShort(GL_TRIANGLES, mesh.water_index_count, mesh.water_indices));
    attribute<osg::Vec4Array>(lake, 0, mesh.water_vertices, mesh.water_vertex_count, sizeof(pv_water_vertex));
    addWater(buffer.node, lake, "LAKE");
}

void Terrain::setLayers(Buffer &buffer, pv_vec origin) {
    for (size_t k = 0; k < buffer.materials.size(); k++) {
        const pv_material &m = palette[buffer.materials[k]];
        std::string layer = "uLayers[" + std::to_string(k) + "].";
        set(buffer.node, layer + "material", int(buffer.materials[k])), set(buffer.node, layer + "size", float(m.size));
        set(buffer.node, layer + "tint", color(m.tint)), set(buffer.node, layer + "mean", color(m.mean));
        set(buffer.node, layer + "offset", osg::Vec3(fmod(origin.x, 8 * m.size), fmod(origin.y, 8 * m.size), fmod(origin.z, 8 * m.size)));
    }
    buffer.materials.clear();
}

void Terrain::uploadFarPlanet(const pv_far_upload &far) {
    osg::Geometry *mesh = triangles(new osg::DrawElementsUShort(GL_TRIANGLES, far.index_count, far.indices));
    farPlanet = new osg::Group, farPlanet->addChild(mesh);
    addRibbons(farPlanet, far.ribbons, far.ribbon_count), set(farPlanet, "uRiverSpacing", far.river_spacing);
    attribute<osg::Vec3Array>(mesh, 0, far.vertices->position, far.vertex_count, sizeof(pv_far_vertex));
    attribute<osg::Vec3Array>(mesh, 1, far.vertices->sunk, far.vertex_count, sizeof(pv_far_vertex));
    attribute<osg::Vec2Array>(mesh, 3, far.vertices->uv, far.vertex_count, sizeof(pv_far_vertex));
    mesh->getOrCreateStateSet()->setAttribute(program("FAR"));
    const struct { const char *name; size_t offset; GLint internal; GLenum format = GL_RGBA, type = GL_UNSIGNED_BYTE; } planes[6] = {
        {"uFarHeights", offsetof(pv_far_texel, height), GL_RG32F, GL_RG, GL_FLOAT},
        {"uFarNormals", offsetof(pv_far_texel, normal), GL_RGBA8_SNORM, GL_RGBA, GL_BYTE},
        {"uFarAlbedos", offsetof(pv_far_texel, albedo), GL_SRGB8_ALPHA8}, {"uFarColors", offsetof(pv_far_texel, color), GL_RGBA8},
        {"uFarBiomes", offsetof(pv_far_texel, biomes), GL_RGBA8}, {"uFarWeights", offsetof(pv_far_texel, biome_weights), GL_RGBA8}};
    for (int k = 0; k < 6; k++) {
        if (!farMaps[k] || farMaps[k]->getImage()->s() != int(far.width) || farMaps[k]->getImage()->t() != int(far.height))
            farMaps[k] = new osg::Texture2D(image(far.width, far.height, planes[k].internal, planes[k].format, planes[k].type));
        osg::Image *atlas = bind(mesh->getStateSet(), planes[k].name, 3 + k, farMaps[k].get(), false)->getImage();
        for (const pv_far_patch *p = far.patches; p < far.patches + far.patch_count; p++)
            for (uint32_t t = 0, bytes = atlas->getPixelSizeInBits() / 8; t < p->size * p->size; t++)
                memcpy(atlas->data(p->x + t % p->size, p->y + t / p->size), reinterpret_cast<const char *>(&p->texels[t]) + planes[k].offset, bytes);
        atlas->dirty();
    }
}

// setModel makes a list of instances show a model, which it loads on first sight.
void Terrain::setModel(Buffer &buffer, pv_model handle) {
    Model &model = models[handle.id];
    if (!model.arrays) {
        Owned<pv_geometry> owned;
        call(pv_model_geometry, handle, &owned.list);
        const pv_geometry &g = *owned.list;
        const uint8_t white[4] = {255, 255, 255, 255}, *colors = g.part_count ? g.tints : g.colors;
        model.arrays = new osg::Geometry;
        attribute<osg::Vec3Array>(model.arrays, 0, g.positions, g.vertex_count, 12);
        attribute<osg::Vec3Array>(model.arrays, 1, g.normals, g.vertex_count, 12);
        attribute<osg::Vec4ubArray>(model.arrays, 2, colors ? colors : white, g.vertex_count, colors ? 4 : 0);
        if (g.tex_coords[0]) attribute<osg::Vec2Array>(model.arrays, 3, g.tex_coords[0], g.vertex_count, 8);
        for (size_t k = 0; k < std::max<size_t>(g.part_count, 1); k++) {
            const pv_part *part = g.part_count ? &g.parts[k] : nullptr;
            Owned<pv_texture> own;
            if (part && part->maps[PV_PART_BASE_COLOR].texture >= 0) call(pv_model_texture, handle, part->maps[PV_PART_BASE_COLOR].texture, &own.list);
            pv_texture map = own.list ? *own.list : pv_texture{1, 1, white};
            auto *state = new osg::StateSet;
            bind(state, "uBaseColor", 3, new osg::Texture2D(image(map.width, map.height, GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, map.rgba)), true);
            state->addUniform(new osg::Uniform("uBaseFactor", part ? osg::Vec4(part->base_color[0], part->base_color[1], part->base_color[2], 1) : osg::Vec4(1, 1, 1, 1)));
            state->addUniform(new osg::Uniform("uAlphaCutoff", part && part->alpha_mode != PV_ALPHA_OPAQUE ? part->alpha_cutoff : 0.0f));
            state->setAttribute(program("MODEL"));
            for (int location : {11, 12}) state->setAttribute(new osg::VertexAttribDivisor(location, 1));
            const uint32_t *first = g.indices + (part ? part->first_index : 0);
            model.parts.push_back({{first, first + (part ? part->index_count : g.index_count)}, state});
        }
    }
    buffer.node = new osg::Group, buffer.model = handle.id;
    for (Part &part : model.parts) {
        auto *indices = new osg::DrawElementsUInt(GL_TRIANGLES, part.indices.size(), part.indices.data(), buffer.placement[0]->getNumElements());
        osg::Geometry *geometry = triangles(indices, new osg::Geometry(*model.arrays));
        for (int k : {0, 1}) geometry->setVertexAttribArray(11 + k, buffer.placement[k], osg::Array::BIND_PER_VERTEX);
        geometry->setStateSet(part.state);
        buffer.node->addChild(geometry);
    }
}

const pv_frame &Terrain::update(const pv_view &view, const osg::Vec3 &sun, double seconds, bool settle) {
    const pv_frame *frame;
    call(settle ? pv_streamer_settle : pv_streamer_update, streamer, &view, settle ? INFINITY : seconds, &frame);
    for (size_t k = 0; k < frame->release_count; k++) buffers.erase(frame->releases[k]);
    for (size_t k = 0; k < frame->mesh_count; k++) uploadMesh(frame->meshes[k]);
    for (const pv_instance_upload *u = frame->instance_lists; u < frame->instance_lists + frame->instance_list_count; u++)
        for (int k : {0, 1}) {
            auto &array = buffers[u->buffer].placement[k];
            array = attribute<osg::Vec4Array>(nullptr, 0, k ? u->placements->rotation : u->placements->position, u->count, sizeof(pv_placement));
            array->setVertexBufferObject(new osg::VertexBufferObject); // or it would join the model's own
        }
    if (frame->far_planet) uploadFarPlanet(*frame->far_planet);

    removeChildren(0, getNumChildren());
    auto show = [&](osg::Node *node, pv_vec origin, osg::Vec3 draw) {
        set(node, "uOrigin", osg::Vec3(vec(origin) - vec(view.position))), set(node, "uDraw", draw);
        addChild(node);
    };
    for (const pv_draw *d = frame->chunks; d < frame->chunks + frame->chunk_count; d++) {
        setLayers(buffers.at(d->buffer), d->origin), set(buffers.at(d->buffer).node, "uRiverSpacing", d->river_spacing);
        show(buffers.at(d->buffer).node, d->origin, osg::Vec3(d->morph, d->morph_scale, d->skirt));
    }
    double treeRange = 1;
    for (const pv_instance_draw *d = frame->instances; d < frame->instances + frame->instance_count; d++) {
        Buffer &buffer = buffers.at(d->buffer);
        if (pv_model model = d->distance < d->range / 8 ? d->model : d->far_model; model.id != buffer.model) setModel(buffer, model);
        show(buffer.node, d->origin, osg::Vec3(d->range, d->fade, 0));
        if (d->rule >= 0) treeRange = std::max(treeRange, d->range);
    }
    if (frame->draw_far_planet) show(farPlanet, {0, 0, 0}, osg::Vec3(0, 0, frame->far_sink));
    addChild(sky), set(this, "uPixelAngle", float(osg::DegreesToRadians(view.fov) / view.height));
    set(this, "uWorld.camera", osg::Vec3(vec(view.position))), set(this, "uWorld.sun", sun), set(this, "uTreeRange", float(treeRange));
    return *frame;
}

std::unique_ptr<Collision::Chunk> Collision::build(pv_snapshot snapshot, pv_chunk id) {
    auto chunk = std::make_unique<Chunk>();
    auto mesh = std::make_unique<pv_mesh>();
    Owned<pv_rim_vertex> rim;
    pv_posts posts;
    call(pv_chunk_bounds, snapshot, id, &chunk->bounds);
    call(pv_posts_build, snapshot, id, &posts);
    call(pv_posts_mesh, posts, mesh.get());
    call(pv_posts_rim, posts, &rim.list, &rim.count);
    pv_posts_close(posts);
    osg::Vec3d offset = vec(mesh->origin) - anchor;
    auto corner = [&](size_t k) {
        const float *p = k < mesh->index_count ? mesh->positions[mesh->indices[k]] : rim.list[k - mesh->index_count].position;
        return btVector3(offset.x() + p[0], offset.y() + p[1], offset.z() + p[2]);
    };
    for (size_t k = 0; k < mesh->index_count + rim.count; k += 3) chunk->triangles.addTriangle(corner(k), corner(k + 1), corner(k + 2));
    if (chunk->triangles.getNumTriangles() > 0) chunk->shape = std::make_unique<btBvhTriangleMeshShape>(&chunk->triangles, true);
    else chunk->shape = std::make_unique<btEmptyShape>();
    chunk->body = std::make_unique<btRigidBody>(0, nullptr, chunk->shape.get());
    world.addRigidBody(chunk->body.get());
    return chunk;
}

void Collision::update(pv_snapshot snapshot, const osg::Vec3d &position) {
    const double reach = 4; // metres: more than the body's radius and its travel in a frame
    Owned<pv_ball> changes;
    call(pv_changes, snapshot, revision, &changes.list, &changes.count);
    call(pv_snapshot_revision, snapshot, &revision);
    auto edited = [&](const pv_ball &b) {
        return std::any_of(changes.list, changes.list + changes.count, [&](pv_ball &c) { return (vec(c.center) - vec(b.center)).length() <= c.radius + b.radius; });
    };
    pv_location here, beside;
    call(pv_locate, snapshot, vec(position), PV_FINEST, &here);
    decltype(chunks) wanted;
    for (int k = 0; k < 9; k++) {
        call(pv_locate, snapshot, vec(position + (vec(here.east) * (k % 3 - 1) + vec(here.north) * (k / 3 - 1)) * reach), PV_FINEST, &beside);
        auto key = std::tuple(beside.chunk.face, beside.chunk.x, beside.chunk.y);
        if (auto held = chunks.find(key); held != chunks.end() && !edited(held->second->bounds)) wanted.insert(chunks.extract(held));
        else if (!wanted.count(key)) wanted[key] = build(snapshot, beside.chunk);
    }
    for (auto &[key, chunk] : chunks) world.removeRigidBody(chunk->body.get());
    chunks = std::move(wanted);
}
