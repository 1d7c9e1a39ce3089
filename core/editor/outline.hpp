// The map as a tree of rows, for the outliner.
#pragma once
#include "document/links.hpp"
#include "scene/scene.hpp"

#include <set>

namespace bw {

struct OutlineRow {
    enum class Type : std::uint8_t { layer, group, entity, primitive, loose };

    Type type;
    /// no_object for the default layer. A `loose` row gathers a layer's world brushes, and has the layer's
    /// id.
    ObjectId id;
    std::uint16_t depth = 0;
    bool expandable = false;
    bool expanded = false;
};

struct OutlineText {
    std::string title;
    std::string detail;
};

/// [one thread] Holds rows only for what is expanded, and makes their text on demand.
class Outline {
public:
    /// Follows the scene by its differences. Returns whether any row may look different.
    bool update(const Scene& scene);
    /// Lists only the groups and entities whose name or values hold each word, and what holds those.
    void search(const Scene& scene, std::string_view words);
    void expand(const Scene& scene, const OutlineRow& row, bool expanded);
    /// Expands the layers and open groups round the selection, and gives its innermost first row.
    std::optional<std::size_t> reveal_selection(const Scene& scene, ObjectId open_group);

    const std::vector<OutlineRow>& rows() const { return rows_; }
    /// Whether the row's object, or anything that it holds, is selected.
    bool holds_selection(const OutlineRow& row) const;
    OutlineText text(const Scene& scene, const LinkRules& rules, const OutlineRow& row) const;

private:
    using Key = std::pair<OutlineRow::Type, ObjectId>;

    bool matches(const Node& node) const;
    void find_matches();
    void find_holders();
    std::vector<OutlineRow> children(const Hierarchy& hierarchy, const OutlineRow& row) const;
    void list_rows(const Scene& scene);

    MapState state_;
    std::vector<std::string> words_;
    ObjectSet found_;       // By the search, with their groups and layers.
    ObjectSet round_found_; // Those groups, which a search expands.
    std::set<Key> expanded_{{OutlineRow::Type::layer, no_object}};
    std::set<Key> toggled_;        // During the search.
    ObjectSet holders_;            // Of the selection.
    std::set<Key> holding_layers_; // And their `loose` rows.
    std::vector<OutlineRow> rows_;
};

} // namespace bw
