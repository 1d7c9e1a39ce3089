#include "registry/xml_file.hpp"

#include <fmt/core.h>

#include <bw/kit/scanner.hpp>

#include <map>
#include <set>

namespace bw {
namespace {

using tinyxml2::XMLElement;
using tinyxml2::XMLNode;

constexpr std::uintmax_t max_xml_size = 1 << 20;

const char* syntax_problem(tinyxml2::XMLError code) {
    switch (code) {
    case tinyxml2::XML_ERROR_EMPTY_DOCUMENT:
        return "the file is empty";
    case tinyxml2::XML_ERROR_PARSING_ATTRIBUTE:
        return "an attribute is repeated, or lacks its value or a quote";
    case tinyxml2::XML_ERROR_PARSING_COMMENT:
        return "a comment is not closed";
    case tinyxml2::XML_ERROR_PARSING_TEXT:
        return "text lies outside any element, or the file is cut off";
    case tinyxml2::XML_ELEMENT_DEPTH_EXCEEDED:
        return "its elements are nested too deeply";
    default:
        return "an element that starts here is misspelt or not closed";
    }
}

bool is_blank(const XMLNode* node) {
    return node && node->ToText() && trim(node->Value()).empty();
}

/// Returns the new node. Without `sibling`, it goes first.
XMLNode* add_text(XMLNode& parent, XMLNode* sibling, const std::string& text) {
    XMLNode* node = parent.GetDocument()->NewText(text.c_str());
    return sibling ? parent.InsertAfterChild(sibling, node) : parent.InsertFirstChild(node);
}

std::string indent_of(const XMLNode& node) {
    const std::string_view blank = is_blank(node.PreviousSibling()) ? node.PreviousSibling()->Value() : "";
    return std::string(blank.substr(blank.rfind('\n') + 1));
}

/// The parser drops the blanks between nodes. They are put back from the lines on which the nodes stood.
void restore_blanks(XMLNode& parent, const std::vector<std::string_view>& lines) {
    std::vector<XMLNode*> children;
    bool has_text = false;
    for (XMLNode* child = parent.FirstChild(); child; child = child->NextSibling()) {
        children.push_back(child);
        has_text |= child->ToText() != nullptr;
    }
    int last_line = std::max(parent.GetLineNum(), 1);
    for (XMLNode* child : children) {
        const int line = child->GetLineNum();
        if (!has_text && line > last_line && line <= std::ssize(lines)) {
            const std::string_view own = lines[line - 1];
            add_text(parent, child->PreviousSibling(),
                     std::string(trim(lines[line - 2]).empty() ? "\n\n" : "\n")
                         .append(own.substr(0, own.find_first_not_of(" \t"))));
        } else if (!has_text && child->ToComment() && child->PreviousSibling()) {
            add_text(parent, child->PreviousSibling(), " ");
        }
        last_line = line;
        restore_blanks(*child, lines);
    }
    if (is_blank(parent.FirstChild()) || parent.ToDocument())
        add_text(parent, parent.LastChild(), "\n" + indent_of(parent));
}

} // namespace

Result<std::string> read_xml(const Path& file, std::string_view what, tinyxml2::XMLDocument& document) {
    if (std::error_code cause; std::filesystem::file_size(file, cause) > max_xml_size && !cause)
        return Error{fmt::format("The {} is larger than the limit of {} MiB.", what, max_xml_size >> 20),
                     to_utf8(file)};
    BW_TRY(text, read_file(file));
    if (is_utf16(text))
        return Error{fmt::format("The {} is saved as UTF-16. Save it as UTF-8.", what), to_utf8(file)};
    if (document.Parse(text.data(), text.size()) != tinyxml2::XML_SUCCESS)
        return Error{fmt::format("The {} is not valid XML: {}.", what, syntax_problem(document.ErrorID())),
                     to_utf8(file), static_cast<std::uint32_t>(document.ErrorLineNum())};
    if (!document.RootElement())
        return Error{fmt::format("The {} holds no element.", what), to_utf8(file), 1};
    return std::move(text);
}

std::uint32_t line_of(const XMLElement& element) {
    return static_cast<std::uint32_t>(element.GetLineNum());
}

Error error_on(const XMLElement& element, std::string message) {
    return {.message = std::move(message), .line = line_of(element)};
}

std::string text_of(const XMLElement& element) {
    return std::string(trim(element.GetText() ? element.GetText() : ""));
}

Result<std::string> required_attribute(const XMLElement& element, const char* name) {
    std::string value(trim(attribute_text(element, name)));
    if (value.empty())
        return error_on(element, fmt::format("<{}> needs the attribute \"{}\".", element.Name(), name));
    return value;
}

Status read_settings(const XMLElement& parent, Settings& settings) {
    for (const XMLElement* element : child_elements(parent, "set")) {
        BW_TRY(name, required_attribute(*element, "name"));
        const char* value = element->Attribute("value");
        if (!value)
            return error_on(*element, "<set> needs the attribute \"value\".");
        settings.values.emplace_back(std::move(name), value);
    }
    return {};
}

void EditedXml::start(const char* root) {
    document_.InsertEndChild(document_.NewDeclaration());
    add_text(document_, document_.LastChild(), "\n");
    document_.InsertEndChild(document_.NewElement(root));
    add_text(document_, document_.LastChild(), "\n");
}

Status EditedXml::read(const Path& file, std::string_view what) {
    BW_TRY(text, read_xml(file, what, document_));
    restore_layout(text);
    return {};
}

void EditedXml::restore_layout(std::string_view text) {
    crlf_ = text.find("\r\n") != std::string_view::npos;
    std::vector<std::string_view> lines;
    for (Scanner scanner(text); !scanner.at_end(); scanner.take(1))
        lines.push_back(scanner.take_until("\n"));
    restore_blanks(document_, lines);
}

Status EditedXml::write(const Path& file, ReplaceOptions options) const {
    tinyxml2::XMLPrinter printer(nullptr, true);
    document_.Print(&printer);
    std::string text;
    for (const char c : std::string_view(printer.CStr()))
        text.append(c == '\n' && crlf_ ? "\r" : "").push_back(c);
    return replace_file(file, text, options);
}

std::vector<XMLElement*> children_to_edit(XMLElement& parent, const char* name) {
    std::vector<XMLElement*> children;
    for (XMLElement* child = parent.FirstChildElement(name); child; child = child->NextSiblingElement(name))
        children.push_back(child);
    return children;
}

XMLElement& add_element(XMLElement& parent, const char* name, XMLElement* sibling) {
    if (parent.NoChildren())
        add_text(parent, nullptr, "\n" + indent_of(parent));
    const XMLElement* model = sibling ? sibling : parent.LastChildElement();
    XMLNode* place =
        is_blank(parent.LastChild()) ? parent.LastChild()->PreviousSibling() : parent.LastChild();
    if (sibling) {
        // A comment on the sibling's line stays there.
        place = sibling;
        if (XMLNode* next = place->NextSibling(); is_blank(next) && std::string_view(next->Value()) == " ")
            place = next->NextSibling();
    }
    XMLNode* blank = add_text(parent, place, "\n" + (model ? indent_of(*model) : indent_of(parent) + "  "));
    return *parent.InsertAfterChild(blank, parent.GetDocument()->NewElement(name))->ToElement();
}

void remove_element(XMLElement& element) {
    XMLNode& parent = *element.Parent();
    if (is_blank(element.PreviousSibling()))
        parent.DeleteChild(element.PreviousSibling());
    parent.DeleteChild(&element);
    if (parent.FirstChild() == parent.LastChild() && is_blank(parent.FirstChild()))
        parent.DeleteChildren();
}

void put_in_order(const std::vector<XMLElement*>& elements) {
    if (elements.empty())
        return;
    XMLElement& parent = *elements.front()->Parent()->ToElement();
    const std::set<XMLElement*> moving(elements.begin(), elements.end());
    std::vector<XMLNode*> markers;
    for (XMLElement* child : children_to_edit(parent)) {
        if (moving.contains(child))
            markers.push_back(add_text(parent, child, ""));
    }
    for (std::size_t index = 0; index < markers.size(); ++index) {
        parent.InsertAfterChild(markers[index], elements[index]);
        parent.DeleteChild(markers[index]);
    }
}

void write_settings(XMLElement& parent, const Settings& before, const Settings& after) {
    using Values = std::map<std::string, std::string>;
    const auto last_of_each = [](const Settings& settings) {
        return Values(settings.values.rbegin(), settings.values.rend());
    };
    const Values old = last_of_each(before), wanted = last_of_each(after);
    std::map<std::string, XMLElement*> elements;
    for (XMLElement* element : children_to_edit(parent, "set")) {
        const std::string name(trim(attribute_text(*element, "name")));
        if (old.contains(name) && !wanted.contains(name))
            remove_element(*element);
        else
            elements[name] = element;
    }
    for (const auto& [name, value] : wanted) {
        if (const auto was = old.find(name); was != old.end() && was->second == value)
            continue;
        XMLElement*& element = elements[name];
        if (!element) {
            element = &add_element(parent, "set", parent.LastChildElement("set"));
            element->SetAttribute("name", name.c_str());
        }
        element->SetAttribute("value", value.c_str());
    }
}

} // namespace bw
