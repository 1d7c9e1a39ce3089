#include "support/test_game.hpp"

namespace bw::test {

const ModuleTable& installed_modules() {
    static const ModuleTable table = scan_modules(find_installation());
    return table;
}

static Profile profile_named(std::string_view name, Log& log) {
    return must(find_profile(name, find_installation().config_folders, log));
}

std::shared_ptr<Game> load_game(std::string_view profile, Log& log) {
    return must(Game::load(installed_modules(), profile_named(profile, log), log));
}

std::shared_ptr<Game> load_game_at(std::string_view profile, const Path& data_path, Log& log) {
    Profile changed = profile_named(profile, log);
    changed.mod_paths.clear();
    changed.data_paths = {to_utf8(data_path)};
    return must(Game::load(installed_modules(), std::move(changed), log));
}

} // namespace bw::test
