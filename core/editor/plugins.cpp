#include "editor/plugins.hpp"

#include "commands/parameter_records.hpp"
#include "editor/plugin_host.hpp"
#include "registry/lua_plugins.hpp"

#include <bw/kit/text.hpp>
#include <bw/parameter.hpp>

#include <fmt/core.h>

namespace bw {
namespace {

Status run_command(PluginHost& host, bw_str line, const bw_argument* records, std::size_t count) {
    BW_TRY(transaction, host.transaction());
    BW_CHECK(require(records, count));
    BW_TRY(arguments, from_c(std::span(records, count)));
    const CommandTable& commands = host.extensions().commands();
    BW_TRY(invocation,
           count == 0 ? commands.parse(text_of(line)) : commands.bind(text_of(line), std::move(arguments)));
    return transaction->run(invocation);
}

Status decode_image(PluginHost& host, bw_str path, const bw_image_sink* sink) {
    BW_CHECK(require(sink));
    BW_TRY(image, read_image(host.workspace().game().source(), text_of(path)));
    return checked([&](bw_error* error) {
        std::uint8_t* pixels = sink->allocate(sink->context, image.size.width, image.size.height, error);
        return pixels && std::copy(image.rgba.begin(), image.rgba.end(), pixels);
    });
}

Status write_file(PluginHost& host, bw_str path, bw_bytes bytes) {
    BW_CHECK(require(bytes.data, bytes.size));
    const Path file = to_path(text_of(path));
    if (!file.is_absolute())
        return Error{fmt::format("The path '{}' is not absolute.", text_of(path))};
    if (host.workspace().previewing)
        return Error{"A preview cannot write files."};
    return replace_file(file, as_text(view(bytes)));
}

void serve_game(bw_editor& table) {
    table.rule = [](void* context, bw_str name, bw_str* value) {
        const std::string* found =
            PluginHost::of(context).workspace().game().profile().rules.find(text_of(name));
        if (found)
            *value = to_c(*found);
        return found != nullptr;
    };
    table.list_textures = [](void* context, const bw_string_sink* sink) {
        for (const Material& material : PluginHost::of(context).workspace().game().materials().list()) {
            if (!material.face_name.empty())
                sink->add(sink->context, to_c(material.face_name));
        }
    };
    table.texture_info = [](void* context, bw_str texture, bw_texture_info* info) {
        const Workspace& workspace = PluginHost::of(context).workspace();
        const Material material = workspace.game().materials().for_face(text_of(texture));
        const glm::uvec2 size = workspace.image_size(Name(text_of(texture)));
        *info = {.width = size.x,
                 .height = size.y,
                 .missing = material.missing(),
                 .nodraw = material.nodraw,
                 .nonsolid = material.nonsolid,
                 .sky = material.sky,
                 .liquid = material.liquid,
                 .translucent =
                     material.blend != Blend::opaque || material.opacity < 1 || material.alpha_test};
    };
    table.read_image = Served<decode_image>::call;
    table.write_file = Served<write_file>::call;
}

} // namespace

bw_view to_c(const View& view) {
    bw_view record{
        .kind = static_cast<std::uint32_t>(view.kind), .size = {view.size.x, view.size.y}, .zoom = view.zoom};
    store(record.position, view.position);
    store(record.forward, view.forward());
    store(record.right, view.right());
    return record;
}

PluginHost::PluginHost(const ActiveModule& module, Extensions& extensions)
    : api_(module.api<bw_plugin_api>()), name_(lower(module.row.version)), extensions_(extensions),
      host_(module, &workspace().game().files(), workspace().log(), name_),
      table_{sizeof(bw_editor), this, host_.get(), &document_functions} {
    serve_additions(table_);
    serve_game(table_);
    table_.state = [](void* context) { return &of(context).state(); };
    table_.run = Served<run_command>::call;
    table_.preview = [](void* context) { of(context).extensions_.preview_only(); };
    table_.progress = [](void* context, double fraction) {
        return !of(context).on_own_thread() || of(context).extensions_.progress(fraction);
    };
}

PluginHost::~PluginHost() {
    extensions_.remove(name_);
    if (plugin_state_ && api_.deactivate)
        api_.deactivate(*plugin_state_);
}

Status PluginHost::activate() {
    if (!api_.activate)
        return Error{"It has no activate function."};
    void* state = nullptr;
    BW_CHECK(checked([&](bw_error* error) { return api_.activate(&table_, &state, error); }));
    plugin_state_ = state;
    return {};
}

std::string PluginHost::own_menu() const {
    const std::string_view title = text_or_empty(api_.title);
    return fmt::format("Plugins/{}", title.empty() ? name_ : title);
}

const Document& PluginHost::document() const {
    return extensions_.transaction() ? extensions_.transaction()->document() : workspace().shown().document;
}

const Selection& PluginHost::selection() const {
    return extensions_.transaction() ? extensions_.transaction()->selection() : workspace().shown().selection;
}

const Scene& PluginHost::scene() const {
    return (extensions_.transaction() ? extensions_.transaction()->settled() : workspace()).scene();
}

Result<Transaction*> PluginHost::transaction() const {
    if (!extensions_.transaction())
        return Error{"The map can be changed only by a command, a tool or a canvas's input."};
    return extensions_.transaction();
}

const bw_editor_state& PluginHost::state() {
    if (revised_.document != document() || revised_.selection != selection()) {
        revised_ = {document(), selection()};
        ++state_.revision;
    }
    const Workspace& now = workspace();
    state_.path = to_c(now.location().path);
    state_.format = to_c(document().format());
    state_.features = now.format().traits().features;
    state_.world = document().world();
    state_.grid = now.options.grid;
    state_.texture = to_c(now.options.texture);
    state_.camera = to_c(now.camera());
    state_.active_view = to_c(now.active_view());
    state_.previewing = now.previewing;
    return state_;
}

RunningPlugins::RunningPlugins(Extensions& extensions) {
    const Workspace& workspace = extensions.workspace();
    for (const ActiveModule* module : workspace.game().modules().of(BW_PLUGIN_INTERFACE)) {
        if (is_lua_plugin(module->row.file))
            continue;
        auto plugin = std::make_unique<PluginHost>(*module, extensions);
        if (Status started = plugin->activate()) {
            running_.push_back(std::move(plugin));
        } else {
            Error& failure = started.error();
            failure.message =
                fmt::format("The plugin \"{}\" did not start. {}", module->row.version, failure.message);
            workspace.log().warn(std::move(failure));
        }
    }
}

RunningPlugins::~RunningPlugins() {
    while (!running_.empty())
        running_.pop_back();
}

} // namespace bw
