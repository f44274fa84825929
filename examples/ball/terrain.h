// A planet in OpenSceneGraph and Bullet, through planetview.h alone.
#pragma once

#include <btBulletDynamicsCommon.h>
#include <osg/Geometry>
#include <osg/Group>
#include <osg/Texture2D>

#include <map>
#include <memory>
#include <stdexcept>

#include "planetview.h"

// call runs a function of the library, and throws its error.
template <class Function, class... Arguments> void call(Function function, Arguments... arguments) {
    pv_error error;
    if (function(arguments..., &error) != PV_OK) throw std::runtime_error(error.message);
}

inline osg::Vec3d vec(pv_vec v) { return {v.x, v.y, v.z}; }
inline pv_vec vec(const osg::Vec3d &v) { return {v.x(), v.y(), v.z()}; }

// Terrain draws the first planet of a scene. Everything is placed relative to the camera, whose view matrix only turns.
class Terrain : public osg::Group {
public:
    Terrain(pv_scene scene, const std::string &shaderFolder);
    // update streams for a view, and with settle waits until that is complete.
    const pv_frame &update(const pv_view &view, const osg::Vec3 &sun, double seconds, bool settle);
    osg::Program *program(const std::string &name);

private:
    struct Part { std::vector<GLuint> indices; osg::ref_ptr<osg::StateSet> state; };
    struct Model { osg::ref_ptr<osg::Geometry> arrays; std::vector<Part> parts; };
    struct Buffer {
        osg::ref_ptr<osg::Group> node;
        std::vector<uint16_t> materials;       // of a chunk, until it is first drawn
        osg::ref_ptr<osg::Array> placement[2]; // of instances
        uint64_t model = 0;                    // that their node shows
    };

    ~Terrain() override { pv_streamer_close(streamer); }
    void loadLook(pv_snapshot snapshot);
    void addWater(osg::Group *node, osg::Geometry *water, const std::string &programName);
    void addRibbons(osg::Group *node, const pv_ribbon *ribbons, size_t count);
    void uploadMesh(const pv_mesh_upload &mesh);
    void uploadFarPlanet(const pv_far_upload &far);
    void setLayers(Buffer &buffer, pv_vec origin);
    void setModel(Buffer &buffer, pv_model handle);

    pv_streamer streamer{};
    std::string shaderFolder;
    std::map<std::string, osg::ref_ptr<osg::Program>> programs;
    std::vector<pv_material> palette;
    std::map<pv_buffer, Buffer> buffers;
    std::map<uint64_t, Model> models;
    osg::ref_ptr<osg::Geometry> sky;
    osg::ref_ptr<osg::Group> farPlanet;
    osg::ref_ptr<osg::Texture2D> farMaps[6];
};

// Collision keeps the finest chunks round one body in a Bullet world, whose origin lies at anchor.
class Collision {
public:
    Collision(btDynamicsWorld &world, const osg::Vec3d &anchor) : world(world), anchor(anchor) {}
    ~Collision() { for (auto &[key, chunk] : chunks) world.removeRigidBody(chunk->body.get()); }
    void update(pv_snapshot snapshot, const osg::Vec3d &position);

private:
    struct Chunk {
        pv_ball bounds;
        btTriangleMesh triangles;
        std::unique_ptr<btCollisionShape> shape;
        std::unique_ptr<btRigidBody> body;
    };
    std::unique_ptr<Chunk> build(pv_snapshot snapshot, pv_chunk id);

    btDynamicsWorld &world;
    osg::Vec3d anchor;
    uint64_t revision = 0;
    std::map<std::tuple<uint32_t, uint32_t, uint32_t>, std::unique_ptr<Chunk>> chunks;
};
