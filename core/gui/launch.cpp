#include "gui/launch.hpp"

#include "gui/preferences.hpp"
#include "registry/module_settings.hpp"

namespace bw::gui {
namespace {

using SessionResult = Result<std::shared_ptr<Session>>;

SessionResult load_session(const Catalog& catalog, const std::string& name, Log& log) {
    BW_TRY(profile, find_profile(name, catalog.installation.config_folders, log));
    if (const std::optional<Unconfigured> waiting = find_unconfigured(profile, catalog.modules.get()))
        return waiting->what;
    BW_TRY(game, Game::load(catalog.modules.get(), std::move(profile), log));
    return std::make_shared<Session>(catalog, std::move(game));
}

MapOpening open_in(std::function<SessionResult()> await_session, const std::string& name, Log& log) {
    const auto progress = std::make_shared<Progress>();
    const auto job = [await_session = std::move(await_session), name, progress, &log]() -> Result<LoadedMap> {
        BW_TRY(session, await_session());
        Log own([&log](const Diagnostic& diagnostic) { log.report(diagnostic); });
        BW_TRY(map, open_map(*session->game, name, own, progress.get()));
        mount_map_archives(*session->game, map.document, map.location);
        session->renderer->prefetch(map.document);
        return LoadedMap{std::move(map), own.error_count()};
    };
    return {name, progress, std::async(std::launch::async, job)};
}

} // namespace

Catalog start_scanning(const std::vector<Path>& extra_module_folders) {
    const Installation installation = find_installation(extra_module_folders);
    return {installation, std::async(std::launch::async, scan_modules, installation)};
}

Session::Session(Catalog installed, std::shared_ptr<Game> loaded)
    : catalog(std::move(installed)), game(std::move(loaded)), keeper(game->source().log),
      renderer(std::in_place, game, [this] { assets_arrived.ring(); }) {}

MapOpening start_opening(std::shared_ptr<Session> session, const std::string& name, Log& log) {
    return open_in([session = std::move(session)]() -> SessionResult { return session; }, name, log);
}

Launch start_launch(const Catalog& catalog, const std::string& profile, const std::string& map, Log& log) {
    Launch launch{{profile, map},
                  std::async(std::launch::async, load_session, catalog, profile, std::ref(log))};
    if (!map.empty())
        launch.opening = open_in([session = launch.session] { return session.get(); }, map, log);
    return launch;
}

Launch start_launch(const Catalog& catalog, GameChoice choice, const Preferences& preferences, Log& log) {
    if (choice.map.empty() && preferences.flag(load_last_map_key, false)) {
        const auto recent = preferences.list(recent_maps_key(to_utf8(to_path(choice.profile).stem())));
        choice.map = recent.empty() ? "" : recent.front();
    }
    return start_launch(catalog, choice.profile, choice.map, log);
}

Launch start_recovery(const Catalog& catalog, WorkCopy copy, Log& log) {
    Launch launch = start_launch(catalog, copy.note.profile, {}, log);
    const std::string name = copy.note.location.path;
    auto job = [pending = launch.session, copy = std::move(copy)]() mutable -> Result<LoadedMap> {
        BW_TRY(session, SessionResult(pending.get()));
        BW_TRY(map, session->keeper.resume(*session->game, std::move(copy)));
        return LoadedMap{std::move(map), 0};
    };
    launch.opening = {name, std::make_shared<Progress>(), std::async(std::launch::async, std::move(job))};
    return launch;
}

} // namespace bw::gui
