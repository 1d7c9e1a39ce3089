// One profile at work: its modules, its files and what they hold.
#pragma once
#include "assets/materials.hpp"
#include "assets/models.hpp"

#include <atomic>

namespace bw {

/// [any thread]
class Game {
public:
    /// Fails if the profile is unusable. `log` outlives the game.
    static Result<std::shared_ptr<Game>> load(const ModuleTable& table, Profile profile, Log& log);

    Game(Profile profile, ActiveModules modules, Log& log);

    const Profile& profile() const { return profile_; }
    const ActiveModules& modules() const { return modules_; }
    const FileSystem& files() const { return files_; }
    const AssetSource& source() const { return source_; }
    const Materials& materials() const { return materials_; }
    const Models& models() const { return models_; }
    /// Read on first use. A reload makes a new set, so keep the pointer while using its classes.
    std::shared_ptr<const EntityClasses> entity_classes() const;

    /// Mounts the archives that the open map names in its world entity. `map_folder` is absolute.
    void mount_for_map(const KeyLookup& world_value, std::string_view map_folder);

    /// Looks at the disk, and drops every asset that changed there. Returns whether there was one.
    bool reload_changed();

    /// Grows whenever a material, model or definition may have changed.
    std::uint64_t asset_revision() const { return asset_revision_; }

private:
    Profile profile_;
    ActiveModules modules_;
    FileSystem files_;
    AssetSource source_;
    Materials materials_;
    Models models_;
    mutable std::mutex classes_mutex_;
    mutable std::shared_ptr<const EntityClasses> classes_;
    std::atomic<std::uint64_t> asset_revision_ = 0;
};

} // namespace bw
