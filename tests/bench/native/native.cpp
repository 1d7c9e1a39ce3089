// The plugin whose two commands scripts/bench times. It uses the C++ wrapper, as any plugin would.
#include <bw/kit/plugin.hpp>

namespace {

using namespace bw;
using namespace bw::plugin;

Status create_brushes(Session& session) {
    for (int z = 0; z < 10; ++z) {
        for (int y = 0; y < 100; y += 20) {
            std::vector<Brush> slab;
            for (int index = 0; index < 2000; ++index) {
                const Vec3 corner = Vec3(glm::ivec3(index % 100, y + index / 100, z)) * 64.0;
                slab.push_back(make_box({corner, corner + 32.0}, {"base/wall"}));
            }
            BW_CHECK(session.add(slab));
        }
    }
    return {};
}

/// Looks at each face's points, polygon, texture and mapping.
Status read_faces(Session& session) {
    std::size_t faces = 0;
    double sum = 0;
    BW_CHECK(session.for_each<Brush>(session.find({.kinds = brush_kind}), [&](const Brush& brush) {
        for (const Face& face : brush.faces) {
            sum += face.points[0].x + static_cast<double>(face.surface.texture.size());
            for (const Vec3& corner : face.polygon)
                sum += face.map.at(corner).x;
        }
        faces += brush.faces.size();
        return Status{};
    }));
    session.host().note({std::to_string(faces) + " faces, summing to " + number_text(sum)});
    return {};
}

struct Native {
    static constexpr const char* title = "Benchmarks";
    static constexpr const char* description = "Creates and reads many brushes.";

    static Status activate(Editor editor) {
        editor.add_command({.id = "native.create", .title = "Create"}, create_brushes);
        editor.add_command({.id = "native.read", .title = "Read"}, read_faces);
        return {};
    }
};

} // namespace

BW_MODULE("native", bw::provide_plugin<Native>("native"));
