#include "commands/workspace.hpp"

#include "commands/builds.hpp"
#include "commands/skins.hpp"
#include "geometry/projection.hpp"
#include "io/convert.hpp"
#include "scene/entity_index.hpp"
#include "scene/live_check.hpp"
#include "scene/start_view.hpp"

#include <bw/kit/text.hpp>

namespace bw {

std::optional<FileStamp> FileStamp::of(const Path& file) {
    std::error_code size_failure, time_failure;
    const FileStamp stamp{file_size(file, size_failure), last_write_time(file, time_failure)};
    return size_failure || time_failure ? std::nullopt : std::optional(stamp);
}

Result<OpenedMap> open_map(const Game& game, std::string_view name, Log& log, Progress* progress) {
    BW_TRY(location, locate_map(game, name));
    const std::optional<FileStamp> stamp = FileStamp::of(to_path(location.path));
    BW_TRY(document, read_map(game, location, log, progress));
    return OpenedMap{std::move(document), std::move(location), stamp};
}

Workspace::Workspace(std::shared_ptr<Game> game, Log& log)
    : game_(std::move(game)), log_(log), scene_(*game_), entities_(std::make_unique<EntityIndex>(*game_)),
      check_(std::make_unique<LiveCheck>(*game_)), builds_(std::make_unique<Builds>(*this)) {
    const auto text = std::make_shared<std::string>();
    clipboard = {[text] { return *text; }, [text](const std::string& copied) { *text = copied; }};
    adopt({new_map(*game_)});
}

Workspace::~Workspace() = default;

const EntityIndex& Workspace::entities() const {
    entities_->update(document());
    return *entities_;
}

const LinkIndex& Workspace::links_in(const Document& edited) const {
    entities_->update(edited);
    return entities_->links();
}

const Scene& Workspace::scene() const {
    scene_.update(state(), {options.filters, options.region, options.open_group});
    return scene_;
}

MapFormat Workspace::format() const {
    return *find_map_format(*game_, document().format());
}

void Workspace::follow_selection_order() {
    const ObjectSet& selected = selection().objects;
    std::erase_if(selection_order_, [&](ObjectId id) { return !selected.contains(id); });
    if (selection_order_.size() == selected.size())
        return;
    ObjectSet listed;
    for (const ObjectId id : selection_order_)
        listed.insert(id);
    changed_members(listed, selected).for_each([&](ObjectId id) { selection_order_.push_back(id); });
}

void Workspace::after_change() {
    end_preview();
    follow_selection_order();
    for (ObjectId* id : {&options.layer, &options.open_group}) {
        if (!document().node(*id))
            *id = no_object;
    }
    mount_map_archives(*game_, document(), location_);
    drop_unselectable();
}

void Workspace::drop_unselectable() {
    if (selection().empty())
        return;
    const Scene& now = scene();
    Selection kept{.faces = selection().faces};
    selection().objects.for_each([&](ObjectId id) { kept.objects.set(id, now.selectable(id)); });
    std::erase_if(kept.faces, [&](const FaceId& face) { return !now.selectable(face.brush); });
    if (kept == selection())
        return;
    Edit edit = history_.edit();
    edit.selection() = std::move(kept);
    history_.commit(std::move(edit), {});
    follow_selection_order();
}

History Workspace::exchange_history(History history) {
    std::swap(history_, history);
    after_change();
    return history;
}

void Workspace::commit(Edit&& edit, std::string title) {
    if (edit.selection().empty())
        work_bounds(); // Remembers the selection that is going.
    history_.commit(std::move(edit), std::move(title));
    after_change();
}

bool Workspace::undo() {
    const bool undone = history_.undo();
    after_change();
    return undone;
}

bool Workspace::redo() {
    const bool redone = history_.redo();
    after_change();
    return redone;
}

void Workspace::end_preview() {
    preview_.reset();
    preview_transform_.reset();
}

void Workspace::adopt(OpenedMap map) {
    history_ = History({map.document});
    saved_ = map.unsaved ? Document() : map.document;
    ++maps_opened_;
    location_ = std::move(map.location);
    builds_->forget_map();
    stamp_ = map.stamp;
    file_as_opened_ = true;
    options.layer = options.open_group = no_object;
    options.region.reset();
    after_change();
    for (View& view : views)
        show_start(view, scene(), game_->profile());
}

bool Workspace::changed_on_disk() const {
    const std::optional<FileStamp> now =
        location_.on_disk ? FileStamp::of(to_path(location_.path)) : std::nullopt;
    return now && now != stamp_;
}

Status Workspace::save(const Document& document, const Path& file) {
    std::error_code ignored;
    const Path absolute = std::filesystem::absolute(file, ignored);
    BW_CHECK(save_map(*game_, document, absolute, log_));
    location_ = {to_utf8(absolute), true};
    stamp_ = FileStamp::of(absolute);
    file_as_opened_ &= document == saved_;
    saved_ = document;
    ++saves_;
    return {};
}

Placement Workspace::new_placement(Edit& edit, Kind kind) const {
    const Object* group = edit.document().find(options.open_group);
    const ObjectId layer = group ? group->placement.layer : options.layer;
    return {kind < Kind::entity ? edit.world() : no_object, options.open_group, layer};
}

std::pair<Surface, Projection> Workspace::new_surface_recipe() const {
    const Settings& rules = game_->profile().rules;
    const Name texture(options.texture.empty() ? rules.get("default-texture", "common/caulk")
                                               : options.texture);
    Surface surface{.texture = texture, .scale = Vec2(default_texture_scale(*this))};
    if (format().has(BW_MAP_FLAGS_BY_DEFAULT))
        surface.flags.emplace();
    return {surface, chosen_projection(document(), format()).value_or(format().projection())};
}

Surface Workspace::new_surface(const Plane& plane) const {
    const auto [upright, projection] = new_surface_recipe();
    return with_projection(upright, projection, plane, image_size(upright.texture),
                           plane.normal * plane.distance);
}

Vec2 Workspace::image_size(Name texture) const {
    const ImageSize size = game_->materials().size_for_face(texture.text()).value_or(ImageSize{64, 64});
    return {size.width, size.height};
}

const Bounds& Workspace::work_bounds() const {
    if (!selection().objects.empty() && !scene().selection().bounds.empty())
        work_bounds_ = scene().selection().bounds;
    return work_bounds_;
}

} // namespace bw
