// Radiant's XML entity definitions.
#include <bw/entity.hpp>
#include <bw/settings.hpp>

#include <tinyxml2.h>

#include <map>

namespace bw::ent {
namespace {

using tinyxml2::XMLElement;
using Lists = std::map<std::string, std::vector<OptionDraft>, std::less<>>;

// Each use of a list copies it. Real files copy a few hundred entries.
constexpr std::size_t max_copied_bytes = std::size_t{64} << 20;

/// A child of <classes>. Each is parsed alone, so that malformed XML costs one class.
struct Piece {
    std::string_view tag, text;
    std::uint32_t line;
};

/// "point", "group" or "list" if `text` starts with such a tag after `bracket`, and otherwise empty.
std::string_view tag_at(std::string_view text, std::string_view bracket) {
    if (!text.starts_with(bracket))
        return {};
    text.remove_prefix(bracket.size());
    for (const std::string_view tag : {"point", "group", "list"}) {
        if (text.size() > tag.size() && text.starts_with(tag) &&
            (is_space(text[tag.size()]) || text[tag.size()] == '>'))
            return tag;
    }
    return {};
}

/// A piece ends after its closing tag, or else where the next one or the end of <classes> starts.
std::vector<Piece> pieces_of(std::string_view text) {
    std::vector<Piece> pieces;
    bool open = false;
    const auto close_at = [&](const Scanner& in) {
        if (std::exchange(open, false))
            pieces.back().text.remove_suffix(in.rest().size());
    };
    for (Scanner in(text); in.take_until("<"), !in.at_end();) {
        if (in.accept("<!--")) {
            in.take_until("-->");
        } else if (in.accept("<![CDATA[")) {
            in.take_until("]]>");
        } else if (!tag_at(in.rest(), "</").empty()) {
            in.take_until(">");
            in.take(1);
            close_at(in);
        } else {
            const std::string_view tag = tag_at(in.rest(), "<");
            if (!tag.empty() || in.rest().starts_with("</classes"))
                close_at(in);
            if (!tag.empty())
                pieces.push_back({tag, in.rest(), in.line()});
            open |= !tag.empty();
            in.take(1);
            if (trim(in.take_until("<")).ends_with("/>") && !tag.empty())
                close_at(in);
        }
    }
    return pieces;
}

Error error_in(const Piece& piece, int line, std::string message) {
    return {.message = std::move(message),
            .line = piece.line + static_cast<std::uint32_t>(std::max(line, 1) - 1)};
}

Result<const XMLElement*> parse(tinyxml2::XMLDocument& document, const Piece& piece) {
    if (document.Parse(piece.text.data(), piece.text.size()) == tinyxml2::XML_SUCCESS &&
        document.RootElement())
        return document.RootElement();
    return error_in(piece, document.ErrorLineNum(),
                    document.ErrorID() == tinyxml2::XML_ERROR_PARSING_ATTRIBUTE
                        ? "An XML attribute is malformed or repeated."
                        : "An XML tag is malformed or never closed.");
}

std::string attribute(const XMLElement& element, const char* name) {
    const char* value = element.Attribute(name);
    return value ? value : "";
}

/// The element's own text, without its children's, and without the rules that head them.
std::string text_of(const XMLElement& element) {
    std::string text;
    for (const tinyxml2::XMLNode* node = element.FirstChild(); node; node = node->NextSibling()) {
        std::string_view part = node->ToText() ? trim(node->Value()) : "";
        const std::string_view last_line = part.substr(part.rfind('\n') + 1);
        if (node->NextSibling() && trim(last_line).starts_with("---"))
            part = trim(part.substr(0, part.size() - last_line.size()));
        if (!part.empty())
            text.append(text.empty() ? "" : "\n").append(part);
    }
    return text;
}

std::uint32_t key_type(std::string_view tag) {
    static const std::map<std::string_view, std::uint32_t> types{
        {"integer", BW_KEY_INTEGER},    {"real", BW_KEY_NUMBER},          {"boolean", BW_KEY_BOOLEAN},
        {"integer3", BW_KEY_VECTOR},    {"real3", BW_KEY_VECTOR},         {"angle", BW_KEY_ANGLE},
        {"direction", BW_KEY_ANGLE},    {"angles", BW_KEY_ANGLES},        {"color", BW_KEY_COLOR1},
        {"target", BW_KEY_LINK_TARGET}, {"targetname", BW_KEY_LINK_NAME}, {"model", BW_KEY_MODEL},
        {"sound", BW_KEY_SOUND},        {"texture", BW_KEY_TEXTURE}};
    const auto found = types.find(tag);
    return found == types.end() ? std::uint32_t{BW_KEY_TEXT} : found->second;
}

class Reader {
public:
    Status read_list(const Piece& piece) {
        BW_TRY(list, parse(document_, piece));
        std::vector<OptionDraft> options;
        for (const XMLElement* item = list->FirstChildElement("item"); item;
             item = item->NextSiblingElement("item"))
            options.push_back({attribute(*item, "value"), attribute(*item, "name")});
        lists_[attribute(*list, "name")] = std::move(options);
        return {};
    }

    Status read_class(const Piece& piece, ClassDraft& draft) {
        BW_TRY(element, parse(document_, piece));
        draft.name = attribute(*element, "name");
        if (draft.name.empty())
            return error_in(piece, 1, "The name attribute is missing.");
        if (const char* color = element->Attribute("color");
            color && !(draft.color = parse_numbers<3>(color)))
            return error_in(piece, 1, "The colour must be three numbers, as in \"1 0.5 0\".");
        if (const char* box = element->Attribute("box"); box && !(draft.box = parse_numbers<6>(box)))
            return error_in(piece, 1, "The box must be six numbers, as in \"-8 -8 -8 8 8 8\".");
        draft.description = text_of(*element);
        draft.model = fixed_model(attribute(*element, "model"));
        KeyDraft flags{"spawnflags", BW_KEY_FLAGS};
        for (const XMLElement* child = element->FirstChildElement(); child;
             child = child->NextSiblingElement()) {
            const Status status =
                child->Name() == std::string_view("flag") ? add_flag(*child, flags) : add_key(*child, draft);
            if (!status)
                return error_in(piece, child->GetLineNum(), status.error().message);
        }
        if (!flags.options.empty())
            draft.keys.push_back(std::move(flags));
        return {};
    }

private:
    static Status add_flag(const XMLElement& element, KeyDraft& flags) {
        const std::optional<unsigned> bit = parse_number<unsigned>(trim(attribute(element, "bit")));
        if (!bit || *bit > 31)
            return Error{"A flag's bit must be a number from 0 to 31."};
        flags.options.push_back({std::to_string(1U << *bit),
                                 attribute(element, element.Attribute("name") ? "name" : "key"),
                                 text_of(element), attribute(element, "value") == "1"});
        return {};
    }

    Status add_key(const XMLElement& element, ClassDraft& draft) {
        KeyDraft key{attribute(element, "key"), key_type(element.Name()), attribute(element, "name"),
                     text_of(element), attribute(element, "value")};
        if (key.key.empty())
            return Error{"The key attribute is missing."};
        if (const auto list = lists_.find(element.Name()); list != lists_.end()) {
            for (auto option = list->second.begin();
                 option != list->second.end() && copied_ <= max_copied_bytes; ++option)
                copied_ += sizeof *option + option->value.size() + option->label.size();
            if (copied_ > max_copied_bytes)
                return Error{"The file's keys use more than 64 MB of lists in all."};
            key.type = BW_KEY_CHOICE;
            key.options = list->second;
        }
        draft.keys.push_back(std::move(key));
        return {};
    }

    tinyxml2::XMLDocument document_;
    Lists lists_;
    std::size_t copied_ = 0;
};

bool recognizes(std::string_view text) {
    return text.find("<classes") != std::string_view::npos;
}

Status read(Host host, std::string_view text, EntitySink sink) {
    const std::vector<Piece> pieces = pieces_of(text);
    Reader reader;
    for (const Piece& piece : pieces) {
        if (const Status status = piece.tag == "list" ? reader.read_list(piece) : Status(); !status)
            host.error(status.error());
    }
    for (const Piece& piece : pieces) {
        if (piece.tag == "list")
            continue;
        ClassDraft draft{.line = piece.line};
        if (piece.tag == "group")
            draft.kind = BW_CLASS_BRUSH;
        const Status status = reader.read_class(piece, draft);
        sink.add_or_report(draft, status);
    }
    if (text.find("</classes") == std::string_view::npos && !pieces.empty())
        host.warn(error_in(pieces.back(), 1, "The file has no </classes> after this: it may be cut off."));
    return {};
}

constexpr bw_entity_traits traits{"ent xml", "scripts/*.ent"};

} // namespace
} // namespace bw::ent

constexpr bw_setting settings[] = {bw::definition_files_setting("ent", bw::ent::traits.default_files),
                                   bw::fallback_definitions_setting("ent")};

BW_MODULE_WITH_SETTINGS("entityent", settings,
                        bw::provide_entities<bw::ent::traits, bw::ent::recognizes, bw::ent::read>("ent"));
