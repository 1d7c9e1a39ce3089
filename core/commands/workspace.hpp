// One open map, with everything that commands act on.
#pragma once
#include "document/history.hpp"
#include "io/map_file.hpp"
#include "scene/scene.hpp"

namespace bw {

struct Skin;
class Builds;
class EntityIndex;
class LinkIndex;
class LiveCheck;

enum class Controls { radiant, trenchbroom };

/// Settings that shape edits. They are not part of the map, and undo leaves them alone.
struct Options {
    double grid = 8;
    bool texture_lock = true;
    std::string texture;             // For new faces, as a face spells it. Empty for the profile's default.
    ObjectId layer = no_object;      // For new objects.
    ObjectId open_group = no_object; // The group whose members are edited one by one.
    Controls controls = Controls::radiant;
    std::uint64_t filters = 0;          // A FilterMask of those that hide their objects.
    std::optional<Bounds> region;       // What does not reach into it is invisible.
    std::shared_ptr<const Skin> picked; // What `texture.paste` copies. Null for `texture` alone.
    bool show_links = true;             // Of the selection.
    bool show_all_links = false;
    bool show_light_radii = true;
    bool show_travel = true;
};

/// The system's in the window, and a string otherwise.
struct Clipboard {
    std::function<std::string()> read;
    std::function<void(const std::string&)> write;
};

/// Tells whether a file was written since it was last seen.
struct FileStamp {
    std::uintmax_t size = 0;
    std::filesystem::file_time_type time;

    /// Nothing if there is no such file.
    static std::optional<FileStamp> of(const Path& file);
    bool operator==(const FileStamp&) const = default;
};

/// A map that was read, on any thread, for a workspace to take over.
struct OpenedMap {
    Document document;
    MapLocation location;
    std::optional<FileStamp> stamp;
    bool unsaved = false; // It differs from that file.
};

/// [any thread] `name` is as `locate_map` takes it.
Result<OpenedMap> open_map(const Game& game, std::string_view name, Log& log, Progress* progress = nullptr);

/// [one thread] It has no observers: whoever shows it compares snapshots after each command or event.
class Workspace {
public:
    /// Starts with a new map. `log` outlives it.
    Workspace(std::shared_ptr<Game> game, Log& log);
    ~Workspace();

    Game& game() const { return *game_; }
    const std::shared_ptr<Game>& shared_game() const { return game_; }
    Log& log() const { return log_; }

    const MapState& state() const { return history_.state(); }
    const Document& document() const { return state().document; }
    const Selection& selection() const { return state().selection; }
    /// Of state().
    const Scene& scene() const;
    /// Of state(). Built on first use.
    const EntityIndex& entities() const;
    /// The link names in an edit of the map. They share entities()'s index, so ask for neither while using
    /// them.
    const LinkIndex& links_in(const Document& edited) const;
    /// Does nothing until it is asked for a report.
    LiveCheck& check() const { return *check_; }
    Builds& builds() const { return *builds_; }
    /// The selected bodies, in the order in which they were selected.
    const std::vector<ObjectId>& selection_order() const { return selection_order_; }
    MapFormat format() const;

    const History& history() const { return history_; }
    /// For a Transaction, which works on a branch.
    History exchange_history(History history);
    void commit(Edit&& edit, std::string title);
    bool undo();
    bool redo();
    /// Call it after changing the filters, the region or the open group. Every other change does so itself.
    void drop_unselectable();

    /// What the views draw: a preview if there is one, or else state().
    const MapState& shown() const { return preview_ ? *preview_ : state(); }
    /// Applies to the selected objects of shown(). It costs nothing however many they are.
    const std::optional<Transform>& shown_transform() const { return preview_transform_; }
    void preview(MapState state) { preview_ = std::move(state); }
    void preview(const Transform& transform) { preview_transform_ = transform; }
    void end_preview();
    bool previewing = false; // A command is running only for its preview.

    /// Replaces the map and its history, and shows its start in every view.
    void adopt(OpenedMap map);
    const MapLocation& location() const { return location_; }
    const std::optional<FileStamp>& stamp() const { return stamp_; }
    /// How many maps it has adopted, and how many times it has saved.
    std::size_t maps_opened() const { return maps_opened_; }
    std::size_t saves() const { return saves_; }
    bool modified() const { return document() != saved_; }
    /// What the map's file holds.
    const Document& saved() const { return saved_; }
    /// Whether Document::line_of still tells the truth: no change was saved since the file was opened.
    bool file_as_opened() const { return file_as_opened_; }
    /// Whether someone else wrote the map's file since it was opened or saved.
    bool changed_on_disk() const;
    /// Writes `document` as `file`, which becomes the map's own. On failure nothing changes.
    Status save(const Document& document, const Path& file);

    /// Where a new object goes: the current layer and open group, and for a primitive the world entity.
    Placement new_placement(Edit& edit, Kind kind) const;
    /// For a new face: the current texture, upright, in the map's own dialect.
    Surface new_surface(const Plane& plane) const;
    /// What `new_surface` starts from: standard numbers, and the projection to spell them in.
    std::pair<Surface, Projection> new_surface_recipe() const;
    /// In texels. A missing image counts as 64 square, as it does in the views.
    Vec2 image_size(Name texture) const;
    /// The bounds of the last selection, from which a flat view takes the depth of new objects.
    const Bounds& work_bounds() const;

    View& active_view() { return views[active_view_index]; }
    const View& active_view() const { return views[active_view_index]; }
    View& camera() { return views[0]; }
    const View& camera() const { return views[0]; }

    Options options;
    std::array<View, 4> views{{{ViewKind::camera}, {ViewKind::top}, {ViewKind::front}, {ViewKind::side}}};
    std::size_t active_view_index = 1; // The one that the pointer was last in.
    std::optional<Vec2> pointer;       // Its pixel there, unless it has left.
    Clipboard clipboard;

private:
    void after_change();
    void follow_selection_order();

    std::shared_ptr<Game> game_;
    Log& log_;
    History history_;
    mutable Scene scene_;
    mutable Bounds work_bounds_{Vec3(0), Vec3(64)};
    std::optional<MapState> preview_;
    std::optional<Transform> preview_transform_;
    MapLocation location_;
    std::optional<FileStamp> stamp_;
    Document saved_;
    bool file_as_opened_ = true;
    std::unique_ptr<EntityIndex> entities_;
    std::unique_ptr<LiveCheck> check_;
    std::unique_ptr<Builds> builds_;
    std::vector<ObjectId> selection_order_;
    std::size_t maps_opened_ = 0;
    std::size_t saves_ = 0;
};

} // namespace bw
