// The editor, for a plugin in C++. plugin.h has the rules; sdk/examples/pillars is a whole plugin.
//
//     struct RaiseArgs { double by = 16; };
//
//     Status raise(Edit& edit, const RaiseArgs& args) {
//         return edit.run("selection.move", {{"by", Vec3(0, 0, args.by)}});
//     }
//
//     Status Lift::activate(Editor editor) {
//         editor.add_command({.id = "lift.raise", .title = "Raise...", .needs = BW_NEEDS_OBJECTS}, raise,
//                            option(&RaiseArgs::by, "by", "In map units").within(1, 512));
//         return {};
//     }
#pragma once
#include <bw/kit/plugin_arguments.hpp>
#include <bw/kit/plugin_views.hpp>
#include <bw/plugin.hpp>

namespace bw::plugin {

class Edit;
class Session;

/// See bw_action. Its strings need last only until it is added.
struct Action {
    const char* id = nullptr;
    const char* title = nullptr;
    const char* help = nullptr;
    const char* menu = nullptr; // The plugin's own in Plugins; "" for none.
    int section = 0;
    const char* icon = nullptr;
    const char* keys = nullptr;
    std::uint32_t needs = BW_NEEDS_NOTHING;
    std::function<bool()> enabled{}; // These two are only for commands.
    std::function<bool()> checked{};

    bw_action record() const { return {id, title, help, menu, section, icon, keys, needs}; }
};

/// A tool (Sheet is Overlay) or a canvas (Picture). See bw_interactive.
template <class Sheet>
struct Interactive {
    const char* hint = nullptr;
    /// Returns whether it took the event.
    std::function<Result<bool>(Session&, const Input&)> input{};
    std::function<Status(Sheet&)> draw{};
};

struct Problem {
    Id object; // Or no_id.
    std::string message;
};

struct Image {
    std::uint32_t width = 0, height = 0;
    std::vector<std::uint8_t> rgba; // Top row first.
};

/// What a plugin may do at any time. One pointer: keep a copy. An `add_` that the editor refuses throws,
/// which fails `activate` with the reason.
class Editor : public Document {
public:
    using Document::Document;

    /// Game files, settings, the log and the workers.
    Host host() const { return Host(c().host); }
    /// Its strings last until the next call into the editor.
    bw_editor_state state() const { return *c().state(c().context); }

    std::string_view rule(std::string_view name, std::string_view fallback = {}) const {
        bw_str value{};
        return c().rule(c().context, to_c(name), &value) ? view(value) : fallback;
    }

    std::vector<std::string> textures() const {
        std::vector<std::string> names;
        const bw_string_sink sink = append_to(names);
        c().list_textures(c().context, &sink);
        return names;
    }

    bw_texture_info texture(std::string_view name) const {
        bw_texture_info info{};
        c().texture_info(c().context, to_c(name), &info);
        return info;
    }

    Result<Image> read_image(std::string_view path) const {
        Image image;
        const auto allocate = [](void* context, std::uint32_t width, std::uint32_t height, bw_error* error) {
            Image& target = *static_cast<Image*>(context);
            guarded(error, [&] {
                target = {width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height)};
                return Status{};
            });
            return target.rgba.data();
        };
        const bw_image_sink sink{&image, allocate, nullptr};
        BW_CHECK(call(c().read_image, to_c(path), &sink));
        return image;
    }

    /// `run` is one of
    ///     Status(Edit&[, const Args&])      changes only the map and the selection, and gets a live preview
    ///     Status(Session&[, const Args&])   may do anything
    /// and each of `fields` binds a member of Args.
    template <class Run, class Args, class... More>
    void add_command(const Action& action, Run run, const Field<Args>& first, const More&... more) const {
        const std::vector<Field<Args>> fields{first, more...};
        std::vector<bw_parameter> parameters;
        std::vector<std::string> names;
        for (const Field<Args>& field : fields) {
            parameters.push_back(field.parameter);
            parameters.back().fallback = field.fallback ? field.fallback->c_str() : nullptr;
            names.emplace_back(field.parameter.name);
        }
        declare(action, parameters, std::is_invocable_v<Run, Edit&, const Args&>,
                [run, fields, names](Session& session, std::span<const bw_argument> arguments) {
                    Args args{};
                    for (const bw_argument& argument : arguments) {
                        const auto name = std::find(names.begin(), names.end(), view(argument.name));
                        fields.at(static_cast<std::size_t>(name - names.begin())).store(args, argument.value);
                    }
                    return run(session, args);
                });
    }
    template <class Run>
    void add_command(const Action& action, Run run) const {
        declare(action, {}, std::is_invocable_v<Run, Edit&>,
                [run](Session& session, std::span<const bw_argument>) { return run(session); });
    }

    void add_tool(const Action& action, Interactive<Overlay> tool) const {
        declare(c().add_tool, action, std::move(tool));
    }
    void add_canvas(const Action& action, Interactive<Picture> canvas) const {
        declare(c().add_canvas, action, std::move(canvas));
    }

    /// `draw` is called for each picture of each view. `state().revision` tells when the map has changed.
    void add_overlay(std::function<Status(Overlay&)> draw) const {
        detail::insist(
            call(c().add_overlay, keep(Interactive<Overlay>{.draw = std::move(draw)}), paint<Overlay>));
    }

    /// `severity` is BW_NOTE, BW_WARNING or BW_ERROR.
    void add_check(const char* id, const char* title, std::uint32_t severity,
                   std::function<Result<std::vector<Problem>>()> find_problems) const {
        using Check = decltype(find_problems);
        const auto run = [](void* data, const bw_problem_sink* sink, bw_error* error) {
            return guarded(error, [&]() -> Status {
                BW_TRY(problems, kept<Check>(data).value());
                for (const Problem& problem : problems)
                    sink->add(sink->context, problem.object, to_c(problem.message));
                return {};
            });
        };
        const bw_check check{sizeof(bw_check), id, title, severity, keep(std::move(find_problems)), run};
        detail::insist(call(c().add_check, &check));
    }

    /// `event` is a BW_EVENT_.
    void add_listener(std::function<Status(std::uint32_t event, std::string_view map_path)> listen) const {
        using Listener = decltype(listen);
        const bw_listen hear = [](void* data, std::uint32_t event, bw_str path, bw_error* error) {
            return guarded(error, [&] { return kept<Listener>(data).value(event, view(path)); });
        };
        detail::insist(call(c().add_listener, keep(std::move(listen)), hear));
    }

private:
    using Runner = std::function<Status(Session&, std::span<const bw_argument>)>;

    /// What the editor holds for a callback.
    template <class T>
    struct Kept {
        const bw_editor* editor;
        T value;
    };
    template <class T>
    bw_closure keep(T value) const {
        return {new Kept<T>{&c(), std::move(value)}, [](void* data) { delete static_cast<Kept<T>*>(data); }};
    }
    template <class T>
    static Kept<T>& kept(void* data) {
        return *static_cast<Kept<T>*>(data);
    }

    template <class Sheet>
    static bool paint(void* data, const bw_view* view, const bw_shape_sink* sink, bw_error* error) {
        return guarded(error, [&] {
            Sheet sheet(*view, *sink);
            return kept<Interactive<Sheet>>(data).value.draw(sheet);
        });
    }

    void declare(const Action& action, std::span<const bw_parameter> parameters, bool only_edits,
                 Runner run) const;
    template <class Sheet>
    void declare(decltype(bw_editor::add_tool) add, const Action& action, Interactive<Sheet> part) const;
};

/// A transaction: one undo step if the plugin's function succeeds, and nothing if it fails.
class Edit : public Editor {
public:
    using Editor::Editor;

    /// Each takes one object or a vector of them. Without a placement, they go to the current layer and open
    /// group. Many at once are much quicker.
    template <class T>
    Result<Id> add(const T& object, std::optional<Placement> placement = {}) {
        Id id = no_id;
        BW_CHECK(write(std::span(&object, 1), nullptr, placement, &id));
        return id;
    }
    template <class T>
    Result<std::vector<Id>> add(const std::vector<T>& objects, std::optional<Placement> placement = {}) {
        std::vector<Id> ids(objects.size());
        BW_CHECK(write(std::span(objects), nullptr, placement, ids.data()));
        return ids;
    }

    /// Each goes in the place of the object whose id it has.
    template <class T>
    Status replace(const T& object) {
        return write(std::span(&object, 1), &object.id, {}, nullptr);
    }
    template <class T>
    Status replace(const std::vector<T>& objects) {
        std::vector<Id> ids(objects.size());
        std::transform(objects.begin(), objects.end(), ids.begin(), std::mem_fn(&Object::id));
        return write(std::span(objects), ids.data(), {}, nullptr);
    }

    Status place(Ids ids, const Placement& to) {
        const bw_placement record{to.entity, to.group, to.layer};
        return call(functions().place, detail::ids_record(ids), &record);
    }
    Status remove(Ids ids) { return call(functions().remove, detail::ids_record(ids)); }
    Status remove(Id id) { return remove({&id, 1}); }

    Status select(Ids ids) { return call(functions().select, detail::ids_record(ids), bw_face_ids{}); }
    Status select(Id id) { return select({&id, 1}); }
    Status select_faces(std::span<const FaceId> faces) {
        return call(functions().select, bw_ids{}, bw_face_ids{faces.data(), faces.size()});
    }

    /// `run("selection.move", {{"by", Vec3(0, 0, 8)}})`, or `run("selection.move by=0,0,8")`.
    Status run(std::string_view command, const Arguments& arguments = {}) {
        std::vector<bw_argument> records;
        for (const auto& [name, value] : arguments)
            records.push_back({to_c(name), to_c_value(value)});
        return call(c().run, to_c(command), records.data(), records.size());
    }

    /// `fraction` runs from 0 to 1. It fails once the mapper has cancelled.
    Status progress(double fraction) {
        return c().progress(c().context, fraction) ? Status{} : Error{"It was cancelled."};
    }

private:
    template <class T>
    Status write(std::span<const T> objects, const Id* replaces, const std::optional<Placement>& placement,
                 Id* ids) {
        const auto [entity, group, layer] = placement.value_or(Placement{});
        const bw_placement record{entity, group, layer};
        const bw_placement* to = placement ? &record : nullptr;
        if constexpr (std::is_same_v<T, Entity>) {
            std::vector<std::vector<bw_pair>> pairs(objects.size());
            std::vector<bw_entity_pairs> entities;
            for (const Entity& object : objects) {
                std::vector<bw_pair>& own = pairs[entities.size()];
                for (const auto& [key, value] : object.pairs)
                    own.push_back({to_c(key), to_c(value), false});
                entities.push_back({own.data(), own.size()});
            }
            return call(functions().write_entities, entities.data(), entities.size(), replaces, to, ids);
        } else {
            detail::Packed packed;
            for (const T& object : objects)
                packed.pack(object);
            const bw_primitive_edit edit{packed.records(), replaces, to,
                                         packed.maps.empty() ? nullptr : packed.maps.data()};
            return call(functions().write_primitives, &edit, ids);
        }
    }
};

/// A transaction that is never run for a dialog's preview, and so may do more than edit.
class Session : public Edit {
public:
    using Edit::Edit;

    /// For an input event: its changes are only shown, until the next preview, change, release or cancel.
    void preview() { c().preview(c().context); }
    /// `path` is absolute.
    Status write_file(std::string_view path, std::string_view bytes) {
        return call(c().write_file, to_c(path), to_c(as_bytes(bytes)));
    }
};

inline void Editor::declare(const Action& action, std::span<const bw_parameter> parameters, bool only_edits,
                            Runner run) const {
    struct Command {
        Runner run;
        std::function<bool()> enabled, checked;
    };
    static constexpr auto ask = [](const std::function<bool()>& question) {
        bw_error ignored{};
        return guarded(&ignored, [&] { return question() ? Status{} : Error{}; });
    };
    bw_editor_command record{};
    record.struct_size = sizeof record;
    record.action = action.record();
    record.parameters = parameters.data();
    record.parameter_count = parameters.size();
    record.only_edits = only_edits;
    record.closure = keep(Command{std::move(run), action.enabled, action.checked});
    record.run = [](void* data, const bw_argument* arguments, std::size_t count, bw_error* error) {
        Session session(kept<Command>(data).editor);
        return guarded(error, [&] { return kept<Command>(data).value.run(session, {arguments, count}); });
    };
    if (action.enabled)
        record.enabled = [](void* data) { return ask(kept<Command>(data).value.enabled); };
    if (action.checked)
        record.checked = [](void* data) { return ask(kept<Command>(data).value.checked); };
    detail::insist(call(c().add_command, &record));
}

template <class Sheet>
void Editor::declare(decltype(bw_editor::add_tool) add, const Action& action, Interactive<Sheet> part) const {
    bw_interactive record{sizeof(bw_interactive), action.record(), part.hint, {}, nullptr, nullptr};
    if (part.draw)
        record.draw = paint<Sheet>;
    if (part.input)
        record.input = [](void* data, const bw_input* event, bool* taken, bw_error* error) {
            Session session(kept<Interactive<Sheet>>(data).editor);
            return guarded(error, [&]() -> Status {
                BW_TRY(answer, kept<Interactive<Sheet>>(data).value.input(session, input_from(*event)));
                *taken = answer;
                return {};
            });
        };
    record.closure = keep(std::move(part));
    detail::insist(call(add, &record));
}

} // namespace bw::plugin
