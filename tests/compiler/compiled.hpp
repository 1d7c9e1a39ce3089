// Maps for the built-in compiler, and what it makes of them.
#pragma once
#include "buildbuiltin/ibsp.hpp"
#include "support/test_entities.hpp"

namespace bw::test {

/// Six walls, 16 thick, round `inside`. The last is the ceiling.
std::vector<Bounds> walls_round(const Bounds& inside);
std::string boxes_text(const std::vector<Bounds>& boxes, std::string_view texture = "sandbox/brick");
std::string brush_text(const Brush& brush, bool detail = false);
std::string start_at(const Vec3& origin);

inline constexpr Bounds room{{-256, -256, 0}, {256, 256, 256}};
/// The sealed room with a player start, and more.
std::string room_with(const std::string& brushes, const std::string& entities = {});

/// A build by the command line, with the sandbox's files and those that a test adds under base/.
struct Compilation : TempFolder {
    /// Sets `run`, and `bsp` if that succeeded. The outputs are in out/.
    bool compile(const std::string& map, const std::string& preset = "bsp");
    /// Fails the test unless it compiles.
    const compiler::Bsp& must_compile(const std::string& map, const std::string& preset = "bsp");

    std::string output(const std::string& extension) const;
    std::string printed() const { return run.out + run.err; }

    std::string engine = "quake3";
    bool one_core = false;
    ProgramRun run{};
    compiler::Bsp bsp;
};

/// What the engine's collision finds at a point of the world.
std::uint32_t contents_at(const compiler::Bsp& bsp, const Vec3& point);

} // namespace bw::test
