#include "assets/game.hpp"

#include <bw/kit/text.hpp>

namespace bw {

Result<std::shared_ptr<Game>> Game::load(const ModuleTable& table, Profile profile, Log& log) {
    BW_TRY(modules, activate(table, profile, log));
    return std::make_shared<Game>(std::move(profile), std::move(modules), log);
}

Game::Game(Profile profile, ActiveModules modules, Log& log)
    : profile_(std::move(profile)), modules_(std::move(modules)), files_(profile_, modules_, log),
      source_{profile_, modules_, files_, log}, materials_(source_), models_(source_, materials_) {}

std::shared_ptr<const EntityClasses> Game::entity_classes() const {
    const std::scoped_lock lock(classes_mutex_);
    if (!classes_)
        classes_ = std::make_shared<EntityClasses>(read_entity_classes(source_));
    return classes_;
}

void Game::mount_for_map(const KeyLookup& world_value, std::string_view map_folder) {
    if (files_.mount_for_map(world_value(profile_.rules.get("archive-key", "wad")), map_folder)) {
        materials_.forget_all();
        ++asset_revision_;
    }
}

bool Game::reload_changed() {
    const std::vector<std::string> changed = files_.refresh();
    if (changed.empty())
        return false;
    bool stale = materials_.forget(changed);
    stale |= models_.forget(changed);
    {
        const std::scoped_lock lock(classes_mutex_);
        const auto defines_classes = [&](const std::string& path) {
            return std::any_of(classes_->files().begin(), classes_->files().end(),
                               [&](const std::string& file) { return matches_wildcard(file, path); });
        };
        if (classes_ && std::any_of(changed.begin(), changed.end(), defines_classes)) {
            classes_.reset();
            stale = true;
        }
    }
    asset_revision_ += stale;
    return stale;
}

} // namespace bw
