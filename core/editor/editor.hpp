// The whole editor, without a window. The window, the command line and the tests all drive this.
#pragma once
#include "commands/workspace.hpp"
#include "editor/entity_overlay.hpp"
#include "editor/plugins.hpp"
#include "render/renderer.hpp"
#include "script/scripts.hpp"
#include "tools/extensions.hpp"
#include "tools/interaction.hpp"

namespace bw {

/// [one thread]
class Editor : public Workspace {
public:
    Editor(std::shared_ptr<Game> game, Log& log);

    /// The window adds its own commands here.
    CommandTable& commands() { return commands_; }
    const CommandTable& commands() const { return commands_; }
    Interaction& interaction() { return interaction_; }
    const Interaction& interaction() const { return interaction_; }
    Extensions& extensions() { return extensions_; }
    Scripts& scripts() { return scripts_; }

    /// `line` is `id key=value ...`.
    Status run(std::string_view line);
    Status run(std::string_view id, Arguments arguments);

    /// The command's shortcuts in the current controls, unless the mapper has rebound it.
    std::string_view usual_keys_of(const Command& command) const;
    /// Its shortcuts now.
    std::vector<std::string_view> keys_of(const Command& command) const;
    /// Of the commands with this shortcut, the last declared that can run now, or else the first. Null for
    /// none.
    const Command* command_for(const KeyEvent& event) const;

    /// What `views[index]` shows now.
    Frame frame(std::size_t index) const;

    ViewTheme theme = ViewTheme::dark;
    TextureFilter texture_filter = TextureFilter::automatic;
    bool show_decorations = true;
    bool show_camera = true; // In the flat views.

private:
    CommandTable commands_;
    Interaction interaction_;
    mutable EntityOverlay entity_overlay_{*this};
    mutable Extensions extensions_{*this, commands_, interaction_};
    RunningPlugins plugins_{extensions_}; // Last: they stop before anything that they use.
    Scripts scripts_{extensions_, commands_};
};

} // namespace bw
