// Loading a game and a map on workers. It needs no toolkit, so it runs while the toolkit starts.
#pragma once
#include "editor/recovery.hpp"
#include "gui/bell.hpp"
#include "render/renderer.hpp"

#include <future>

namespace bw::gui {

class Preferences;

/// What is installed.
struct Catalog {
    Installation installation;
    std::shared_future<ModuleTable> modules;
};

Catalog start_scanning(const std::vector<Path>& extra_module_folders);

/// A game, and the renderer that holds its textures.
struct Session {
    Session(Catalog installed, std::shared_ptr<Game> loaded);

    Catalog catalog;
    std::shared_ptr<Game> game;
    MapKeeper keeper;
    Bell assets_arrived;              // A picture would now be more complete.
    std::optional<Renderer> renderer; // The views end it, with their context current.
};

struct LoadedMap {
    OpenedMap map;
    std::size_t errors; // That were read past.
};

/// A map on its way. Destruction waits for the worker.
struct MapOpening {
    std::string name;
    std::shared_ptr<Progress> progress;
    std::future<Result<LoadedMap>> loaded;
};

/// Nothing else may use the session's renderer until the map has arrived.
MapOpening start_opening(std::shared_ptr<Session> session, const std::string& name, Log& log);

struct GameChoice {
    std::string profile; // As `find_profile` takes it.
    std::string map;     // May be empty.
};

struct Launch {
    GameChoice choice;
    std::shared_future<Result<std::shared_ptr<Session>>> session;
    std::optional<MapOpening> opening;
};

/// `profile` is as `find_profile` takes it. `map` may be empty.
Launch start_launch(const Catalog& catalog, const std::string& profile, const std::string& map, Log& log);

/// Without a map, it opens the profile's most recent one if the preferences ask for that.
Launch start_launch(const Catalog& catalog, GameChoice choice, const Preferences& preferences, Log& log);

/// Its profile, and the map as it stood.
Launch start_recovery(const Catalog& catalog, WorkCopy copy, Log& log);

} // namespace bw::gui
