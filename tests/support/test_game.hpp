// A game with the real modules, for tests.
#pragma once
#include "assets/game.hpp"
#include "support/files.hpp"

namespace bw::test {

/// Remembers what was reported.
struct TestLog : Log {
    TestLog() : Log([this](const Diagnostic& diagnostic) { text += describe(diagnostic) + "\n"; }) {}

    std::string text;
};

/// Scanned once for the process.
const ModuleTable& installed_modules();

/// `profile` is the name of a shipped profile, or the path of an .xgc.
std::shared_ptr<Game> load_game(std::string_view profile, Log& log);

/// A shipped profile's modules and rules, with `data_path` as its only game folder.
std::shared_ptr<Game> load_game_at(std::string_view profile, const Path& data_path, Log& log);

} // namespace bw::test
