// The questions that go with opening and saving: which file, which format, and whether to lose anything.
#pragma once
#include "gui/context.hpp"
#include "gui/launch.hpp"

namespace bw::gui {

class MapFiles {
public:
    struct Hooks {
        /// Must call its argument, which replaces the open map or fails to.
        std::function<void(const std::function<void()>&)> while_opening;
        /// A map was opened, with this many errors in it.
        std::function<void(std::size_t errors)> opened;
        std::function<void(const std::string&)> saved;
    };

    MapFiles(Context& context, std::shared_ptr<Session> session, Hooks hooks);

    /// Offers to save unsaved edits. False if the mapper would rather stay with this map.
    bool may_close();

    void new_map();
    void open_from_disk();
    void open_from_game();
    /// `name` is as `locate_map` takes it.
    void open(const std::string& name);
    /// Waits for the map, with a progress bar if that takes long, and puts it in the editor.
    void finish(MapOpening opening);

    /// Each is false if nothing was written.
    bool save();
    bool save_as();
    void export_map();
    void convert();

    /// Of this game, newest first.
    const std::vector<std::string>& recent() const { return recent_; }

private:
    struct Target {
        std::string path;
        std::string format;
    };

    /// Offers the map's name, with `suffix` before its extension.
    std::optional<Target> ask_target(const char* title, std::string_view suffix = {});
    bool may_overwrite(const std::string& path);
    bool accepts_losses(const std::string& format);
    bool write(std::string_view command, const Arguments& arguments);
    void show_failure(const std::string& heading, const Error& error);
    void note_recent();

    Context& context_;
    std::shared_ptr<Session> session_;
    Hooks hooks_;
    std::string recent_key_;
    std::vector<std::string> recent_;
};

/// The open map's file name, or "Untitled".
std::string map_title(const Workspace& workspace);

/// For file dialogs: the profile's map source path, which is made for the first save; or else the map's
/// folder.
std::string start_folder(const Workspace& workspace, bool for_saving);

} // namespace bw::gui
