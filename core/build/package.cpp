#include "build/package.hpp"

#include "build/build.hpp"
#include "build/dependencies.hpp"
#include "build/variables.hpp"
#include "io/map_records.hpp"

#include <fmt/core.h>

#include <bw/build.hpp>
#include <bw/filesystem.h>
#include <bw/kit/path.hpp>

#include <map>

namespace bw {
namespace {

namespace fs = std::filesystem;
using State = PackageFile::State;

bool is_stock(const Game& game, std::string_view path) {
    const std::optional<FileSources> sources = game.files().which(path);
    if (std::error_code ignored; !sources || fs::is_directory(to_path(sources->source), ignored))
        return false;
    const std::vector<std::string_view> patterns = split(game.profile().rules.get("stock-archives", "pak*"));
    return std::any_of(patterns.begin(), patterns.end(), [&](std::string_view pattern) {
        return matches_wildcard(pattern, file_name(sources->source));
    });
}

class Planner {
public:
    Planner(const Game& game, const MapLocation& location)
        : game_(game), rules_(game.profile().rules), location_(location), name_(output_name(location)),
          stem_(fmt::format("{}/{}", rules_.get("maps-folder", "maps"), name_)) {}

    void add_compiled_map(Path compiled, Log& log) {
        const std::string suffix = "." + compiled_extension(game_.profile());
        const bool chosen = !compiled.empty();
        if (const Result<Path> folder = default_output_folder(game_.profile(), location_); !chosen && folder)
            compiled = *folder / to_path(name_ + suffix);
        std::error_code ignored;
        if (fs::is_regular_file(compiled, ignored)) {
            add({stem_ + suffix, "the compiled map", State::included, compiled});
            add_companions(Path(compiled).replace_extension());
            if (location_.on_disk && fs::last_write_time(compiled, ignored) <
                                         fs::last_write_time(to_path(location_.path), ignored))
                log.warn({"The map was saved after this was built.", to_utf8(compiled)});
        } else if (!chosen && game_.files().exists(stem_ + suffix)) {
            add_game_file(stem_ + suffix, "the compiled map");
        } else {
            add({stem_ + suffix, "the compiled map, which a build makes", State::missing});
        }
    }

    void add_dependencies(const Document& document) {
        for (const Dependency& needed : dependencies_of(game_, without_omitted_layers(document))) {
            // What the stock game lacks for its own shaders and models is not the mapper's to supply.
            if (needed.missing && !is_stock(game_, needed.named_in))
                add({needed.path, needed.reason, State::missing});
            else if (!needed.missing && !needed.compiled_in)
                add_game_file(needed.path, needed.reason);
        }
    }

    void add_extras() {
        Variables variables(game_.profile(), {});
        variables.set("name", name_);
        const auto names = [&](const char* rule, const char* fallback) {
            const Result<std::vector<std::string>> words = variables.expand_line(rules_.get(rule, fallback));
            return words ? *words : std::vector<std::string>{};
        };
        for (const std::string& name : names("levelshots", "levelshots/${name}.tga")) {
            if (const std::optional<std::string> image = find_image(game_.source(), name))
                add_game_file(*image, "the levelshot");
        }
        for (const std::string& path : names("package-extras", "scripts/${name}.arena")) {
            if (game_.files().exists(path))
                add_game_file(path, "named after the map");
        }
        for (const std::string_view suffix : companion_suffixes()) {
            const std::string start = stem_ + std::string(suffix);
            for (const std::string& path : game_.files().list(start)) {
                if (suffix.ends_with('/') || iequals(path, start))
                    add_game_file(path, companion_reason);
            }
        }
    }

    std::vector<PackageFile> sorted() && {
        std::vector<PackageFile> all;
        all.reserve(files_.size());
        for (auto& entry : files_)
            all.push_back(std::move(entry.second));
        return all;
    }

private:
    static constexpr const char* companion_reason = "built with the map";

    std::vector<std::string_view> companion_suffixes() const {
        return split(rules_.get("package-companions", ".lit .lux .aas /"));
    }

    void add(PackageFile file) { files_.try_emplace(path_key(file.path), file); }

    void add_game_file(const std::string& path, const std::string& reason) {
        add({path, reason, is_stock(game_, path) ? State::stock : State::included});
    }

    void add_companions(const Path& stem) {
        for (const std::string_view suffix : companion_suffixes()) {
            const Path start = Path(stem) += to_path(suffix);
            const std::string archived = stem_ + std::string(suffix);
            std::error_code cause, ignored;
            if (fs::is_regular_file(start, ignored))
                add({archived, companion_reason, State::included, start});
            for (fs::directory_iterator entry(start, cause), end; !cause && entry != end;
                 entry.increment(cause)) {
                if (entry->is_regular_file(ignored))
                    add({archived + to_utf8(entry->path().filename()), companion_reason, State::included,
                         entry->path()});
            }
        }
    }

    const Game& game_;
    const Settings& rules_;
    const MapLocation& location_;
    std::string name_;
    std::string stem_; // "maps/NAME"
    std::map<std::string, PackageFile> files_;
};

const bw_filesystem_api* writer_for(const Game& game, std::string_view name) {
    for (const ActiveModule* module : game.modules().of(BW_FILESYSTEM_INTERFACE)) {
        const auto& api = module->api<bw_filesystem_api>();
        if (BW_HAS(bw_filesystem_api, &api, write) && api.write && api.recognizes &&
            api.recognizes(to_c(name)))
            return &api;
    }
    return nullptr;
}

struct Contents {
    const Game& game;
    std::vector<const PackageFile*> files;

    Status send(std::size_t index, const bw_byte_sink& sink) const {
        const PackageFile& file = *files.at(index);
        BW_TRY(bytes, file.on_disk.empty() ? game.files().read(file.path) : read_file(file.on_disk));
        return write(sink, bytes);
    }
};

} // namespace

std::vector<PackageFile> plan_package(const Game& game, const Document& document, const MapLocation& location,
                                      const Path& compiled, Log& log) {
    Planner planner(game, location);
    planner.add_compiled_map(compiled, log);
    planner.add_dependencies(document);
    planner.add_extras();
    return std::move(planner).sorted();
}

std::string package_extension(const Game& game) {
    for (const ActiveModule* module : game.modules().of(BW_FILESYSTEM_INTERFACE)) {
        if (writer_for(game, "release." + module->row.version))
            return module->row.version;
    }
    return {};
}

Status report_missing(const std::vector<PackageFile>& files, Log& log) {
    std::size_t missing = 0;
    for (const PackageFile& file : files) {
        if (file.state == State::missing) {
            log.error({fmt::format("It is missing ({}).", file.reason), file.path});
            ++missing;
        }
    }
    if (missing != 0)
        return Error{fmt::format("No package can be made while files are missing ({} listed).", missing)};
    return {};
}

Status write_package(const Game& game, const std::vector<PackageFile>& files, const Path& archive, Log& log) {
    const bw_filesystem_api* api = writer_for(game, to_utf8(archive.filename()));
    if (!api)
        return Error{"No file system module of this profile writes archives with that extension.",
                     to_utf8(archive)};
    BW_CHECK(report_missing(files, log));
    Contents contents{game};
    std::vector<bw_str> paths;
    for (const PackageFile& file : files) {
        if (file.state == State::included) {
            contents.files.push_back(&file);
            paths.push_back(to_c(file.path));
        }
    }
    if (paths.empty())
        log.warn({"The package is empty: the compiled map too comes with the game.", to_utf8(archive)});
    const bw_archive_source source{
        paths.data(), paths.size(), &contents,
        [](void* context, std::size_t index, const bw_byte_sink* sink, bw_error* error) {
            return guarded(error, [&] { return static_cast<Contents*>(context)->send(index, *sink); });
        }};
    return replace_file(archive, [&](const WriteBytes& write) {
        const bw_byte_sink sink = sink_for(write);
        return checked([&](bw_error* error) { return api->write(&source, &sink, error); });
    });
}

} // namespace bw
