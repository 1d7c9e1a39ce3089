// Finding a game's definition files, and reading them through the entity modules.
#include "assets/entity_inheritance.hpp"
#include "assets/model_expression.hpp"
#include "assets/module_host.hpp"

#include <bw/abi.hpp>
#include <bw/entity.h>
#include <bw/kit/path.hpp>

#include <map>
#include <set>

namespace bw {
namespace {

constexpr std::size_t max_definition_file_size = std::size_t{16} << 20;
constexpr int max_include_depth = 32;

static_assert(static_cast<int>(KeyType::link_target) == BW_KEY_LINK_TARGET, "KeyType follows BW_KEY_");

std::string copy(bw_str text) {
    return std::string(view(text));
}

KeyDefinition from_record(const bw_entity_key& record) {
    KeyDefinition key{.key = copy(record.key),
                      .type = record.type <= BW_KEY_LINK_TARGET ? KeyType(record.type) : KeyType::text,
                      .label = copy(record.label),
                      .help = copy(record.help),
                      .default_value = copy(record.default_value),
                      .read_only = record.read_only};
    for (const bw_key_option& option : std::span(record.options, record.option_count))
        key.options.push_back(
            {copy(option.value), copy(option.label), copy(option.help), option.on_by_default});
    return key;
}

StatedClass from_record(const bw_entity_class& record) {
    StatedClass stated{.definition = {.name = copy(record.name),
                                      .brush = record.kind == BW_CLASS_BRUSH,
                                      .description = copy(record.description),
                                      .model = copy(record.model)},
                       .is_base = record.kind == BW_CLASS_BASE,
                       .has_color = record.color != nullptr,
                       .has_box = record.box != nullptr,
                       .line = record.line};
    if (const double* color = record.color)
        stated.definition.color = clamp(Vec3(color[0], color[1], color[2]), 0.0, 1.0);
    if (const double* box = record.box) {
        const Vec3 a{box[0], box[1], box[2]}, b{box[3], box[4], box[5]};
        stated.definition.box = {min(a, b), max(a, b)};
    }
    for (const bw_str& base : std::span(record.bases, record.base_count))
        stated.bases.push_back(copy(base));
    for (const bw_entity_key& key : std::span(record.keys, record.key_count))
        stated.definition.keys.push_back(from_record(key));
    return stated;
}

std::string with_line_feeds(std::string_view text) {
    std::string out;
    out.reserve(text.size());
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (!text.substr(i).starts_with("\r\n"))
            out += text[i] == '\r' ? '\n' : text[i];
    }
    return out;
}

/// The files on disk that an absolute path names, ignoring the case of its last part, which may hold
/// wildcards.
std::vector<std::string> matching_disk_files(const Path& pattern) {
    std::vector<std::string> paths;
    std::error_code failure;
    for (std::filesystem::directory_iterator entry(pattern.parent_path(), failure), end;
         !failure && entry != end; entry.increment(failure)) {
        if (matches_wildcard(to_utf8(pattern.filename()), to_utf8(entry->path().filename())))
            paths.push_back(to_utf8(entry->path()));
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

/// A wildcard does not reach into subfolders.
std::vector<std::string> matching_game_files(const FileSystem& files, const std::string& pattern) {
    const auto depth = [](std::string_view path) { return std::count(path.begin(), path.end(), '/'); };
    std::vector<std::string> paths = files.list(pattern.substr(0, pattern.find_first_of("*?")));
    std::erase_if(paths, [&](const std::string& path) {
        return depth(path) != depth(pattern) || !matches_wildcard(pattern, path);
    });
    return paths;
}

class Reader {
public:
    explicit Reader(const AssetSource& source) : source_(source) {}

    /// Reads one file with its includes. It yields to those read before. False if it holds no definitions.
    Result<bool> read_set(const std::string& path) {
        BW_TRY(text, text_of(path));
        const ActiveModule* module = module_for(path, text);
        if (!module)
            return false;
        sets_by_file_[path_key(path)] = ++set_;
        included_ = {path_key(path)};
        BW_CHECK(read_text({*this, *module, path, 0}, text));
        return true;
    }

    bool has_read(const std::string& path) const { return files_.contains(path); }

    /// A game file that comes to match `pattern` will bring a reload.
    void watch(const std::string& pattern) { patterns_.insert(pattern); }

    EntityClasses finish() {
        std::erase_if(classes_,
                      [&](const StatedClass& stated) { return absorbed_sets_.contains(stated.set); });
        files_.merge(patterns_);
        return EntityClasses(resolve_inheritance(std::move(classes_), source_.log),
                             {files_.begin(), files_.end()});
    }

private:
    struct OpenFile {
        Reader& reader;
        const ActiveModule& module;
        std::string path;
        int depth;
    };

    Result<std::string> text_of(const std::string& path) {
        files_.insert(path); // Also one that fails, so that mending it brings a reload.
        BW_TRY(bytes, in_file(source_.files.read(path), path));
        if (bytes.size() > max_definition_file_size)
            return Error{"The file is larger than 16 MB, the limit for entity definitions.", path};
        if (is_utf16(bytes))
            return Error{"The file is saved as UTF-16. Save it as UTF-8.", path};
        return with_line_feeds(without_bom(bytes));
    }

    /// Of the modules that recognize the text, the first that also knows the extension, or else the first.
    const ActiveModule* module_for(std::string_view path, std::string_view text) const {
        const ActiveModule* by_content = nullptr;
        for (const ActiveModule* module : source_.modules.of(BW_ENTITY_INTERFACE)) {
            const auto& api = module->api<bw_entity_api>();
            if (!api.recognizes(to_c(text)))
                continue;
            for (const std::string_view extension : split(api.traits->extensions)) {
                if (iequals(extension, extension_of(path)))
                    return module;
            }
            by_content = by_content ? by_content : module;
        }
        return by_content;
    }

    Status read_text(OpenFile file, std::string_view text) {
        const bw_entity_sink sink{&file,
                                  [](void* context, const bw_entity_class* record) {
                                      const auto& open = *static_cast<const OpenFile*>(context);
                                      open.reader.add(open, *record);
                                  },
                                  [](void* context, bw_str path, std::uint32_t line) {
                                      const auto& open = *static_cast<const OpenFile*>(context);
                                      open.reader.include(open, view(path), line);
                                  }};
        const ModuleHost host(file.module, &source_.files, source_.log, file.path);
        return in_file(checked([&](bw_error* error) {
                           return file.module.api<bw_entity_api>().read(host.get(), to_c(text), &sink, error);
                       }),
                       file.path);
    }

    void add(const OpenFile& file, const bw_entity_class& record) {
        StatedClass& stated = classes_.emplace_back(from_record(record));
        stated.set = set_;
        stated.file = file.path;
        EntityClass& definition = stated.definition;
        if (definition.model.empty())
            return;
        if (auto parsed = parse_model_expression(definition.model)) {
            definition.parsed_model = std::move(*parsed);
        } else {
            source_.log.warn({parsed.error().message + " \"" + definition.name + "\" is shown as a box.",
                              file.path, record.line});
            definition.model.clear();
        }
    }

    void include(const OpenFile& from, std::string_view written, std::uint32_t line) {
        if (const Status status = read_included(from, written); !status)
            source_.log.error(
                {"\"" + std::string(written) + "\" cannot be included. " + status.error().message, from.path,
                 line});
    }

    Status read_included(const OpenFile& from, std::string_view written) {
        const Path target =
            (to_path(from.path).parent_path() / to_path(with_forward_slashes(written))).lexically_normal();
        std::string path = with_forward_slashes(to_utf8(target));
        // Once is enough, which also ends a circle of includes.
        if (!included_.insert(path_key(path)).second)
            return {};
        if (from.depth >= max_include_depth)
            return Error{"Includes are nested more than 32 deep."};
        if (std::error_code failure; target.is_absolute() && !exists(target, failure)) {
            if (const std::vector<std::string> in_other_case = matching_disk_files(target);
                !in_other_case.empty())
                path = in_other_case.front();
        }
        BW_TRY(text, text_of(path));
        // A wildcard may have found this file first, but the file that includes it has the last word.
        if (const auto earlier = sets_by_file_.find(path_key(path)); earlier != sets_by_file_.end())
            absorbed_sets_.insert(earlier->second);
        return read_text({*this, from.module, path, from.depth + 1}, text);
    }

    const AssetSource& source_;
    std::vector<StatedClass> classes_;
    std::set<std::string> files_, patterns_;
    std::map<std::string, std::size_t> sets_by_file_;
    std::set<std::size_t> absorbed_sets_;
    std::set<std::string> included_; // In the current set.
    std::size_t set_ = 0;
};

Error no_definitions(std::string_view path) {
    return {"The file holds no entity definitions that this profile's entity modules can read.",
            std::string(path)};
}

/// `entry` is one part of a `files` setting. With `optional`, a game may lack the file.
Status read_entry(Reader& reader, const AssetSource& source, const std::string& entry, bool optional) {
    const bool wild = entry.find_first_of("*?") != std::string::npos;
    std::vector<std::string> paths{entry};
    if (entry.starts_with('~') || entry.starts_with("${") || to_path(entry).is_absolute()) {
        BW_TRY(pattern, source.profile.resolve(entry));
        paths = wild ? matching_disk_files(pattern) : std::vector{to_utf8(pattern)};
    } else if (wild || optional) {
        paths = matching_game_files(source.files, entry);
        reader.watch(entry);
    }
    for (const std::string& path : paths) {
        if (reader.has_read(path))
            continue;
        const Result<bool> found = reader.read_set(path);
        if (!found)
            source.log.warn(found.error());
        else if (!*found && !wild) // Most of a game's source files define nothing.
            source.log.warn(no_definitions(path));
    }
    return {};
}

/// Beside the profile, or else in a folder of installed profiles.
Result<std::string> find_fallback(const Profile& profile, const std::string& name) {
    std::vector<Path> folders = find_installation().config_folders;
    folders.insert(folders.begin(), profile.file.parent_path());
    for (const Path& folder : folders) {
        std::error_code failure;
        if (const Path file = absolute(folder / to_path(name), failure); exists(file, failure))
            return to_utf8(file);
    }
    return Error{"The fallback definitions \"" + name +
                     "\" are not installed. Put the file beside the profile, or clear the module's "
                     "\"fallback\" setting.",
                 to_utf8(profile.file)};
}

} // namespace

EntityClasses read_entity_classes(const AssetSource& source) {
    Reader reader(source);
    const auto read = [&](const Result<std::string>& entry, bool optional) {
        if (const Status status = entry ? read_entry(reader, source, *entry, optional) : entry.error();
            !status)
            source.log.warn(status.error());
    };
    const std::vector<const ActiveModule*> modules = source.modules.of(BW_ENTITY_INTERFACE);
    const bool has_fallback = std::any_of(modules.begin(), modules.end(), [](const ActiveModule* module) {
        return !module->settings.get("fallback").empty();
    });
    for (const ActiveModule* module : modules) {
        const char* usual = module->api<bw_entity_api>().traits->default_files;
        for (const std::string_view entry : split(module->settings.get("files", usual), ";"))
            read(with_forward_slashes(entry), has_fallback);
    }
    for (const ActiveModule* module : modules) {
        for (const std::string_view name : split(module->settings.get("fallback"), ";"))
            read(find_fallback(source.profile, with_forward_slashes(name)), false);
    }
    return reader.finish();
}

Result<EntityClasses> read_entity_file(const AssetSource& source, std::string_view path) {
    Reader reader(source);
    BW_TRY(found, reader.read_set(std::string(path)));
    if (!found)
        return no_definitions(path);
    return reader.finish();
}

} // namespace bw
