// XML files that people edit by hand, and that Brushwork edits too.
#pragma once
#include "registry/library_xml.hpp"
#include "registry/profile.hpp"

namespace bw {

/// Returns the file's text. `what` names it in a failure: "profile".
Result<std::string> read_xml(const Path& file, std::string_view what, tinyxml2::XMLDocument& document);

Error error_on(const tinyxml2::XMLElement& element, std::string message);
std::uint32_t line_of(const tinyxml2::XMLElement& element);
/// Trimmed.
std::string text_of(const tinyxml2::XMLElement& element);
Result<std::string> required_attribute(const tinyxml2::XMLElement& element, const char* name);

/// Appends the <set> children of `parent`.
Status read_settings(const tinyxml2::XMLElement& parent, Settings& settings);

/// A document that is written again with its comments, unknown parts, indentation and line ends.
class EditedXml {
public:
    /// A document with only a `root` element.
    void start(const char* root);
    Status read(const Path& file, std::string_view what);

    tinyxml2::XMLElement& root() { return *document_.RootElement(); }
    Status write(const Path& file, ReplaceOptions options = {}) const;

private:
    void restore_layout(std::string_view text);

    tinyxml2::XMLDocument document_;
    bool crlf_ = false;
};

std::vector<tinyxml2::XMLElement*> children_to_edit(tinyxml2::XMLElement& parent, const char* name = nullptr);

/// On a line of its own, after `sibling`; without one, at the parent's end.
tinyxml2::XMLElement& add_element(tinyxml2::XMLElement& parent, const char* name,
                                  tinyxml2::XMLElement* sibling = nullptr);
void remove_element(tinyxml2::XMLElement& element);
/// Has these siblings change places until they stand in this order. Nothing else moves.
void put_in_order(const std::vector<tinyxml2::XMLElement*>& elements);

/// Changes the <set> children whose values differ between `before` and `after`, and no others.
void write_settings(tinyxml2::XMLElement& parent, const Settings& before, const Settings& after);

} // namespace bw
