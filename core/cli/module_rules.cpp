#include "cli/module_rules.hpp"

#include "editor/editor.hpp"
#include "editor/plugin_host.hpp"

#include <bw/build.h>
#include <bw/entity.h>
#include <bw/filesystem.h>
#include <bw/kit/text.hpp>
#include <bw/model.h>
#include <bw/parameter.hpp>
#include <bw/shader.h>

#include <fmt/core.h>

#include <random>

namespace bw::cli {
namespace {

struct QuietLog : Log {
    QuietLog() : Log([](const Diagnostic&) {}) {}
};

/// Each is the name of a member, and whether it is as it must be.
Status all_set(std::initializer_list<std::pair<const char*, bool>> members) {
    for (const auto& [name, set] : members) {
        if (!set)
            return Error{fmt::format("`{}` is missing.", name)};
    }
    return {};
}

bool is_plain_name(std::string_view name) {
    return !name.empty() && std::all_of(name.begin(), name.end(), [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_' || c == '-';
    });
}

Status check_extensions(const char* list) {
    const std::vector<std::string_view> extensions = split(text_or_empty(list));
    if (extensions.empty() || !std::all_of(extensions.begin(), extensions.end(), is_plain_name))
        return Error{"`extensions` must be lower-case words with no dots, and spaces between them."};
    return {};
}

/// Offers files that are of no format. `read` may take them, but if it fails it must say why.
Status offer_junk(const Candidate& candidate,
                  const std::function<bool(const bw_host*, std::string_view, bw_error*)>& read) {
    QuietLog log;
    const ModuleHost host(candidate.module, nullptr, log);
    std::mt19937 random(1);
    std::string noise(4096, '\0');
    std::generate(noise.begin(), noise.end(), [&] { return static_cast<char>(random()); });
    for (const std::string& junk :
         {std::string(), std::string("{"), std::string(300, '\0'), std::string(300, '\xff'), noise}) {
        bw_error error{};
        if (!read(host.get(), junk, &error) && error.message[0] == '\0')
            return Error{
                fmt::format("It failed on a file of {} bytes without filling in `error`.", junk.size())};
    }
    return {};
}

Status version_is_plain(const Candidate& candidate) {
    if (!is_plain_name(candidate.module.row.version))
        return Error{"Use only lower-case letters, digits, '_' and '-'."};
    return {};
}

Status filesystem_is_whole(const Candidate& candidate) {
    const auto& api = candidate.module.api<bw_filesystem_api>();
    if (!api.recognizes && !api.open && !api.read && !api.close)
        return all_set({{"choose", api.choose}});
    return all_set(
        {{"recognizes", api.recognizes}, {"open", api.open}, {"read", api.read}, {"close", api.close}});
}

Status filesystem_takes_junk(const Candidate& candidate) {
    const auto& api = candidate.module.api<bw_filesystem_api>();
    if (!api.open || api.stamp)
        return {};
    return offer_junk(candidate, [&](const bw_host* host, std::string_view junk, bw_error* error) {
        const auto read = [](void* context, std::uint64_t offset, std::uint8_t* out, std::size_t size,
                             bw_error* failure) {
            const std::string_view bytes = *static_cast<std::string_view*>(context);
            return guarded(failure, [&]() -> Status {
                if (offset > bytes.size() || size > bytes.size() - offset)
                    return Error{"The file ends too soon."};
                std::copy_n(bytes.data() + offset, size, out);
                return {};
            });
        };
        const bw_file file{&junk, junk.size(), read};
        const bw_archive_sink sink{nullptr, [](void*, const bw_archive_entry*) { return true; },
                                   [](void*) {}};
        void* archive = nullptr;
        const bool opened = api.open(host, to_c("/junk"), &file, &sink, &archive, error);
        if (opened)
            api.close(archive);
        return opened;
    });
}

Status map_is_whole(const Candidate& candidate) {
    const auto& api = candidate.module.api<bw_map_api>();
    BW_CHECK(all_set({{"recognizes", api.recognizes}, {"read", api.read}, {"traits", api.traits}}));
    BW_CHECK(all_set({{"title", api.traits->title},
                      {"family", api.traits->family},
                      {"projections", api.traits->projections != 0}}));
    return check_extensions(api.traits->extensions);
}

bool read_for_nothing(const bw_map_api& api, const bw_host* host, std::string_view file, bw_error* error) {
    const bw_map_sink sink{{nullptr, [](void*, const bw_primitive_batch*) { return true; }},
                           [](void*, const bw_map_outline*, bw_str, bw_str) { return true; }};
    return !api.recognizes(to_c(as_bytes(file))) || api.read(host, to_c(as_bytes(file)), &sink, error);
}

Status map_takes_junk(const Candidate& candidate) {
    return offer_junk(candidate, std::bind_front(read_for_nothing, candidate.module.api<bw_map_api>()));
}

Status map_round_trips(const Candidate& candidate) {
    const auto& api = candidate.module.api<bw_map_api>();
    if (!api.write)
        return {};
    QuietLog log;
    BW_TRY(game, candidate.game(log));
    Editor editor(game, log);
    editor.options.texture = "wall";
    BW_CHECK(editor.run("brush.box min=-8,0,16 max=64,32.5,48"));
    const Bounds box = editor.scene().bounds();
    BW_TRY(bytes, map_bytes(*game, editor.document(), log));
    if (!api.recognizes(to_c(as_bytes(bytes))))
        return Error{"It does not recognise its own file."};
    BW_TRY(document, read_map(*game, bytes, "", log));
    editor.adopt({document});
    if (editor.scene().bounds() != box || log.error_count() > 0)
        return Error{"A box came back different."};

    const ModuleHost host(candidate.module, nullptr, log);
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        bw_error error{};
        if (!read_for_nothing(api, host.get(), bytes.substr(0, size), &error) && error.message[0] == '\0')
            return Error{fmt::format("It failed on the first {} bytes without filling in `error`.", size)};
    }
    return {};
}

Status shader_is_whole(const Candidate& candidate) {
    const auto& api = candidate.module.api<bw_shader_api>();
    BW_CHECK(all_set({{"traits", api.traits}, {"describe", api.describe}}));
    return all_set({{"texture_folder", api.traits->texture_folder},
                    {"surface_flags", api.traits->surface_flags || api.traits->surface_flag_count == 0},
                    {"is_script", api.is_script || !api.read_scripts}});
}

Status shader_describes_once(const Candidate& candidate) {
    int count = 0;
    const bw_shader_sink sink{&count, [](void* context, const bw_shader*) { ++*static_cast<int*>(context); }};
    const bw_surface_bits bits{};
    BW_CHECK(checked([&](bw_error* error) {
        return candidate.module.api<bw_shader_api>().describe(to_c("textures/wall"), &bits, &sink, error);
    }));
    return count == 1 ? Status{} : Error{fmt::format("It sent {}.", count)};
}

Status image_is_whole(const Candidate& candidate) {
    const auto& api = candidate.module.api<bw_image_api>();
    BW_CHECK(all_set({{"read_header", api.read_header}, {"decode", api.decode}}));
    return check_extensions(api.extensions);
}

Status image_takes_junk(const Candidate& candidate) {
    const auto& api = candidate.module.api<bw_image_api>();
    const std::string path = "junk." + std::string(split(api.extensions)[0]);
    BW_CHECK(offer_junk(candidate, [&](const bw_host*, std::string_view junk, bw_error* error) {
        bw_image_header header{};
        return api.read_header(to_c(path), to_c(as_bytes(junk)), &header, error);
    }));
    const auto refuse = [](void*, std::uint32_t, std::uint32_t, bw_error* error) -> std::uint8_t* {
        *error = to_c(Error{"There is no room."});
        return nullptr;
    };
    const bw_image_sink sink{nullptr, refuse, nullptr};
    bool decoded = false;
    BW_CHECK(offer_junk(candidate, [&](const bw_host* host, std::string_view junk, bw_error* error) {
        return decoded |= api.decode(host, to_c(path), to_c(as_bytes(junk)), &sink, error);
    }));
    return decoded ? Error{"`decode` succeeded without any pixels."} : Status{};
}

Status entity_is_whole(const Candidate& candidate) {
    const auto& api = candidate.module.api<bw_entity_api>();
    BW_CHECK(all_set({{"recognizes", api.recognizes}, {"read", api.read}, {"traits", api.traits}}));
    return check_extensions(api.traits->extensions);
}

Status entity_takes_junk(const Candidate& candidate) {
    const auto& api = candidate.module.api<bw_entity_api>();
    const bw_entity_sink sink{nullptr, [](void*, const bw_entity_class*) {},
                              [](void*, bw_str, std::uint32_t) {}};
    return offer_junk(candidate, [&](const bw_host* host, std::string_view junk, bw_error* error) {
        api.recognizes(to_c(junk));
        return api.read(host, to_c(junk), &sink, error);
    });
}

Status model_is_whole(const Candidate& candidate) {
    const auto& api = candidate.module.api<bw_model_api>();
    BW_CHECK(all_set({{"traits", api.traits},
                      {"read", api.read || api.write},
                      {"recognizes", api.recognizes || !api.read}}));
    BW_CHECK(all_set({{"title", api.traits->title}}));
    return check_extensions(api.traits->extensions);
}

Status model_takes_junk(const Candidate& candidate) {
    const auto& api = candidate.module.api<bw_model_api>();
    const bw_model_sink sink{nullptr, [](void*, const bw_model*, bw_error*) { return true; }};
    return offer_junk(candidate, [&](const bw_host* host, std::string_view junk, bw_error* error) {
        const bw_model_request request{to_c("junk"), to_c(as_bytes(junk))};
        return !api.read || !api.recognizes(request.file) || api.read(host, &request, &sink, error);
    });
}

Status build_is_whole(const Candidate& candidate) {
    const auto& api = candidate.module.api<bw_build_api>();
    BW_CHECK(all_set({{"traits", api.traits}, {"build", api.build}}));
    return all_set(
        {{"title", api.traits->title}, {"presets", api.traits->presets || api.traits->preset_count == 0}});
}

Status plugin_is_whole(const Candidate& candidate) {
    const auto& api = candidate.module.api<bw_plugin_api>();
    return all_set({{"title", api.title}, {"description", api.description}, {"activate", api.activate}});
}

/// Commands are not run: they may write files.
Status plugin_lives(const Candidate& candidate) {
    std::optional<Error> first_error;
    Log log([&](const Diagnostic& diagnostic) {
        if (diagnostic.severity == Severity::error && !first_error)
            first_error = diagnostic.what;
    });
    BW_TRY(game, candidate.game(log));
    Editor editor(game, log);
    for (int life = 0; life < 2; ++life) {
        PluginHost host(candidate.module, editor.extensions());
        BW_CHECK(host.activate());
        for (const char* line : {"select.none", "brush.box min=0,0,0 max=64,64,64", "edit.undo"}) {
            [[maybe_unused]] const Status idle = editor.run(line);
            editor.extensions().check();
            for (std::size_t view = 0; view < editor.views.size(); ++view)
                editor.frame(view);
            for (const Command& command : editor.commands().all()) {
                [[maybe_unused]] const Status available = check_available(command, editor);
                editor.extensions().picture(command.info.id, {400, 300});
            }
        }
    }
    return first_error ? Status(*first_error) : Status{};
}

constexpr const char* whole = "has every member that it must";
constexpr const char* takes_junk = "survives files of no format, and says why it fails";

constexpr ModuleRule rules[] = {
    {{}, "has a plain version name", version_is_plain},
    {BW_FILESYSTEM_INTERFACE, whole, filesystem_is_whole},
    {BW_FILESYSTEM_INTERFACE, takes_junk, filesystem_takes_junk},
    {BW_MAP_INTERFACE, whole, map_is_whole},
    {BW_MAP_INTERFACE, takes_junk, map_takes_junk},
    {BW_MAP_INTERFACE, "reads what it writes, and survives every cut-off copy", map_round_trips},
    {BW_SHADER_INTERFACE, whole, shader_is_whole},
    {BW_SHADER_INTERFACE, "describes a name with one shader", shader_describes_once},
    {BW_IMAGE_INTERFACE, whole, image_is_whole},
    {BW_IMAGE_INTERFACE, takes_junk, image_takes_junk},
    {BW_ENTITY_INTERFACE, whole, entity_is_whole},
    {BW_ENTITY_INTERFACE, takes_junk, entity_takes_junk},
    {BW_MODEL_INTERFACE, whole, model_is_whole},
    {BW_MODEL_INTERFACE, takes_junk, model_takes_junk},
    {BW_BUILD_INTERFACE, whole, build_is_whole},
    {BW_PLUGIN_INTERFACE, whole, plugin_is_whole},
    {BW_PLUGIN_INTERFACE, "starts, draws, checks, listens and stops, twice", plugin_lives},
};

} // namespace

Result<std::shared_ptr<Game>> Candidate::game(Log& log) const {
    BW_TRY(profile, console.profile());
    profile.plugins.clear();
    BW_TRY(modules, activate(console.module_table(), profile, log));
    if (module.row.interface_name != BW_PLUGIN_INTERFACE)
        modules.all.insert(modules.all.begin(), module);
    return std::make_shared<Game>(std::move(profile), std::move(modules), log);
}

std::span<const ModuleRule> module_rules() {
    return rules;
}

} // namespace bw::cli
