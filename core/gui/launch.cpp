#include "gui/launch.hpp"

namespace bw::gui {
namespace {

using SessionResult = Result<std::shared_ptr<Session>>;

SessionResult load_session(const Catalog& catalog, const std::string& name, Log& log) {
    BW_TRY(profile, find_profile(name, catalog.installation.config_folders, log));
    BW_TRY(game, Game::load(catalog.modules.get(), std::move(profile), log));
    return std::make_shared<Session>(std::move(game));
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

Session::Session(std::shared_ptr<Game> loaded)
    : game(std::move(loaded)), keeper(game->source().log),
      renderer(std::in_place, game, [this] { assets_arrived.ring(); }) {}

MapOpening start_opening(std::shared_ptr<Session> session, const std::string& name, Log& log) {
    return open_in([session = std::move(session)]() -> SessionResult { return session; }, name, log);
}

Launch start_launch(const Catalog& catalog, const std::string& profile, const std::string& map, Log& log) {
    Launch launch{std::async(std::launch::async, load_session, catalog, profile, std::ref(log))};
    if (!map.empty())
        launch.opening = open_in([session = launch.session] { return session.get(); }, map, log);
    return launch;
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
