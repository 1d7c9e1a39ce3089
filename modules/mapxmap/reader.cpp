#include "primitive_reader.hpp"

#include <bw/kit/text.hpp>

#include <expat.h>

#include <memory>

namespace bw::xmap {
namespace {

constexpr std::size_t max_depth = 64;
constexpr std::size_t batch_size = 512;
constexpr std::size_t piece_size = std::size_t{1} << 20;
constexpr std::size_t max_reports = 100;

enum class Element { unknown, root, entity, epair, brush, plane, patch, field };

std::string attribute(const XML_Char** attributes, std::string_view name) {
    for (; *attributes; attributes += 2) {
        if (attributes[0] == name)
            return attributes[1];
    }
    return {};
}

struct Entity {
    std::uint32_t object;
    std::uint32_t line;
    std::string source; // Keys that follow a brush are moved up into it.
    std::string_view source_tail;
    std::vector<std::pair<std::string, std::string>> keys;
};

class Reader {
public:
    Reader(Host host, std::string_view text, const bw_map_sink& sink)
        : host_(host), text_(text), sink_(sink) {}

    Status read() {
        if (!parser_)
            throw std::bad_alloc();
        XML_SetUserData(parser_.get(), this);
        XML_SetElementHandler(parser_.get(), handler<&Reader::start, const XML_Char*, const XML_Char**>,
                              handler<&Reader::end, const XML_Char*>);
        XML_SetCharacterDataHandler(parser_.get(), handler<&Reader::characters, const XML_Char*, int>);
        XML_SetEntityDeclHandler(parser_.get(), [](void* self, auto...) {
            static_cast<Reader*>(self)->stop(
                Error{"The file declares an XML entity, which a map may not do."});
        });

        bool parsed = true;
        for (std::size_t offset = 0; parsed && offset < text_.size(); offset += piece_size) {
            const std::string_view piece = text_.substr(offset, piece_size);
            parsed = XML_Parse(parser_.get(), piece.data(), static_cast<int>(piece.size()),
                               offset + piece.size() == text_.size()) == XML_STATUS_OK;
        }
        BW_CHECK(Status(stopped_));
        if (!parsed) {
            Error failure = here("The XML is damaged or cut off: " +
                                 std::string(XML_ErrorString(XML_GetErrorCode(parser_.get()))) + ".");
            if (entities_.empty())
                return failure;
            failure.message += " The rest of the file is kept as it is.";
            host_.error(failure);
        }
        BW_CHECK(primitives_.send(sink_.primitives));
        return send_outline();
    }

private:
    /// Keeps exceptions from unwinding through Expat, which is C.
    template <auto Method, class... Arguments>
    static void handler(void* self, Arguments... arguments) {
        auto& reader = *static_cast<Reader*>(self);
        if (!reader.stopped_)
            return;
        try {
            if (Status status = (reader.*Method)(arguments...); !status)
                reader.stop(std::move(status.error()));
        } catch (const std::exception& exception) {
            reader.stop(Error{exception.what()});
        }
    }

    void stop(Error why) {
        stopped_ = here(std::move(why.message));
        XML_StopParser(parser_.get(), XML_FALSE);
    }

    std::uint32_t line() const { return static_cast<std::uint32_t>(XML_GetCurrentLineNumber(parser_.get())); }

    Error here(std::string message) const {
        return {.message = std::move(message),
                .line = line(),
                .column = static_cast<std::uint32_t>(XML_GetCurrentColumnNumber(parser_.get()) + 1)};
    }

    /// The text that no object has yet, up to the end of the current tag.
    std::string_view untaken() const {
        return text_.substr(taken_, XML_GetCurrentByteIndex(parser_.get()) +
                                        XML_GetCurrentByteCount(parser_.get()) - taken_);
    }

    std::string_view take() {
        const std::string_view text = untaken();
        taken_ += text.size();
        return text;
    }

    Element classify(std::string_view name) {
        if (open_.empty())
            return name == "mapq3" || name == "mapdoom3" ? Element::root : Element::unknown;
        switch (open_.back()) {
        case Element::root: // <entity/> holds nothing, and has no inside to add to.
            return name == "entity" && !untaken().ends_with("/>") ? Element::entity : Element::unknown;
        case Element::entity:
            return name == "epair"   ? Element::epair
                   : name == "brush" ? Element::brush
                   : name == "patch" ? Element::patch
                                     : Element::unknown;
        case Element::brush:
            return name == "plane" ? Element::plane : Element::unknown;
        case Element::plane:
        case Element::patch:
            return fields_.back().find(name) ? Element::field : Element::unknown;
        default:
            return Element::unknown;
        }
    }

    Status start(const XML_Char* name, const XML_Char** attributes) {
        if (open_.size() == max_depth)
            return Error{"Elements are nested deeper than the limit of " + std::to_string(max_depth) + "."};
        open_.push_back(classify(name));
        switch (open_.back()) {
        case Element::root:
            prolog_ = take();
            columns_first_ = lists_columns_first(prolog_);
            break;
        case Element::entity:
            entities_.push_back({static_cast<std::uint32_t>(objects_.size()), line(), std::string(take())});
            objects_.push_back({BW_KIND_ENTITY, static_cast<std::uint32_t>(entities_.size() - 1),
                                BW_NO_OBJECT, BW_NO_OBJECT, BW_NO_OBJECT});
            break;
        case Element::epair:
            pair_ = {attribute(attributes, "key"), attribute(attributes, "value")};
            break;
        case Element::brush:
        case Element::patch:
            primitive_line_ = line();
            fields_.assign(open_.back() == Element::patch ? 1 : 0, {});
            break;
        case Element::plane:
            fields_.emplace_back();
            break;
        case Element::field:
            field_ = &fields_.back().find(name)->emplace();
            if (name == std::string_view("matrix")) {
                fields_.back().width = attribute(attributes, "width");
                fields_.back().height = attribute(attributes, "height");
            }
            break;
        case Element::unknown:
            if (open_.size() == 1)
                return Error{"This is not a map: its outermost element must be <mapq3> or <mapdoom3>."};
        }
        return {};
    }

    Status characters(const XML_Char* text, int size) {
        if (open_.back() == Element::field)
            field_->append(text, static_cast<std::size_t>(size));
        return {};
    }

    Status end(const XML_Char*) {
        const Element element = open_.back();
        open_.pop_back();
        if (element == Element::entity) {
            entities_.back().source_tail = take();
        } else if (element == Element::epair) {
            entities_.back().keys.push_back(std::move(pair_));
            entities_.back().source += take();
        } else if (element == Element::brush || element == Element::patch) {
            add_primitive(element == Element::brush ? BW_KIND_BRUSH : BW_KIND_PATCH);
            if (primitives_.waiting() == batch_size)
                return primitives_.send(sink_.primitives);
        }
        return {};
    }

    void add_primitive(std::uint32_t kind) {
        const bw_primitive primitive{.source = to_c(take()), .line = primitive_line_};
        const Status added = kind == BW_KIND_BRUSH
                                 ? primitives_.add_brush(fields_, primitive)
                                 : primitives_.add_patch(fields_.front(), columns_first_, primitive);
        if (!added) {
            if (++reports_ <= max_reports)
                host_.error({.message = added.error().message + " The object is kept as text.",
                             .line = primitive_line_});
            primitives_.add_opaque(primitive);
            kind = BW_KIND_OPAQUE;
        }
        objects_.push_back({kind, primitive_count_++, entities_.back().object, BW_NO_OBJECT, BW_NO_OBJECT});
    }

    Status send_outline() const {
        std::vector<bw_node> nodes;
        std::deque<std::vector<bw_pair>> pairs;
        bool has_world = false;
        for (const Entity& entity : entities_) {
            bool is_world = false;
            std::vector<bw_pair>& own = pairs.emplace_back();
            for (const auto& [key, value] : entity.keys) {
                own.push_back({to_c(key), to_c(value)});
                if (iequals(key, "classname"))
                    is_world = !has_world && iequals(value, "worldspawn");
            }
            has_world |= is_world;
            nodes.push_back({.source = to_c(entity.source),
                             .source_tail = to_c(entity.source_tail),
                             .pairs = own.data(),
                             .pair_count = own.size(),
                             .flags = std::uint32_t{BW_NODE_COUNTED} | (is_world ? BW_NODE_WORLD : 0),
                             .line = entity.line});
        }
        return finish(sink_, {objects_.data(), objects_.size(), nodes.data(), nodes.size(), to_c(prolog_),
                              to_c(text_.substr(taken_))});
    }

    Host host_;
    std::string_view text_;
    const bw_map_sink& sink_;
    std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{XML_ParserCreate(nullptr),
                                                                         XML_ParserFree};
    Status stopped_;

    std::vector<Element> open_;
    std::size_t taken_ = 0;
    std::string_view prolog_;
    bool columns_first_ = false;
    std::vector<bw_map_object> objects_;
    std::vector<Entity> entities_;
    std::pair<std::string, std::string> pair_;

    PrimitiveReader primitives_;
    std::vector<Fields> fields_; // Of the open brush's planes, or of the open patch.
    std::string* field_ = nullptr;
    std::uint32_t primitive_line_ = 0;
    std::uint32_t primitive_count_ = 0;
    std::size_t reports_ = 0;
};

} // namespace

Status read(Host host, Bytes file, const bw_map_sink& sink) {
    return Reader(host, as_text(file), sink).read();
}

} // namespace bw::xmap
