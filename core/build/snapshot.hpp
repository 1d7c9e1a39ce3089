// What a compiler is given of a map.
#pragma once
#include "build/choices.hpp"
#include "document/document.hpp"

namespace bw {

struct Viewpoint {
    Vec3 eye{0};
    double yaw = 0; // Degrees.
};

/// How a build for testing differs from the map.
struct TestSetup {
    std::optional<Bounds> region; // Only what touches it is built, inside walls.
    std::optional<Viewpoint> camera;
    bool start_at_camera = false; // Else the camera is only the first place to try for a start that is added.
    bool add_start = false;       // The map has none.

    bool alters_the_map() const { return region || start_at_camera || add_start; }
};

/// Without the layers that are left out of builds. Objects keep their ids.
Document without_omitted_layers(const Document& document);

/// Objects keep their ids, and new ones are numbered from the document's limit.
Result<Document> arrange_for_test(const Game& game, const Document& document, const TestSetup& setup);

/// In a dialect that the choice's tools read. What that cannot hold is reported to `lose`.
Result<Document> in_dialect_of(const BuildChoice& choice, const Game& game, const Document& document,
                               const std::function<void(ObjectId, const std::string&)>& lose);

} // namespace bw
