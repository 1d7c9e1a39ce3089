#include "reader.hpp"

#include "dialects.hpp"
#include "grammar.hpp"
#include "outline_builder.hpp"
#include "recovery.hpp"

namespace bw::textmap {
namespace {

/// Small enough for the host to build one batch's polygons while the next is parsed.
constexpr std::size_t batch_size = 1536;
constexpr std::size_t most_diagnostics = 50;
/// Each costs an object, and a file that is no map may have one in every byte.
constexpr std::size_t most_problems = 100'000;

/// Why a relative of the format is not read, or null.
const char* refusal(std::string_view text) {
    if (is_utf16(text))
        return "This map is saved as UTF-16, which no compiler reads. Save it as UTF-8 or ANSI text.";
    Cursor cursor(without_bom(text));
    cursor.next();
    const std::string_view word = cursor.keyword();
    if (double version = 0; word == "Version" && cursor.number(version))
        return "This is a Doom 3 or Quake 4 map, which Brushwork does not read.";
    if (word == "iwmap")
        return "This is a Call of Duty map, which Brushwork does not read.";
    if (word == "versioninfo")
        return "This is a Source engine map (VMF), which Brushwork does not read.";
    return nullptr;
}

std::string what_comes(Cursor cursor) {
    if (cursor.at_end())
        return "the file ends";
    if (is_line_end(cursor.peek()))
        return "the line ends";
    std::string word(cursor.word().substr(0, 24));
    std::replace_if(
        word.begin(), word.end(), [](char c) { return static_cast<unsigned char>(c) > '~'; }, '?');
    return word.starts_with('"') ? "found " + word : "found \"" + word + "\"";
}

class Reader {
public:
    Reader(std::string_view text, const bw_map_sink& sink)
        : text_(text), sink_(sink), cursor_(without_bom(text)), cache_(line_end_of(text, "\n").front()) {}

    Status read(Host host) {
        const std::string_view header = read_header();
        evidence_.add_header(header);
        Cursor next = ahead();
        for (; !next.at_end(); next = ahead())
            BW_CHECK(starts_entity(next) ? read_entity(next) : read_junk(next));
        if (next.open_comment) {
            next = Cursor({cursor_.at, next.open_comment});
            next.line = cursor_.line;
            next.next();
            complain(next,
                     [] { return "This comment has no closing \"*/\", so it hides the rest of the file."; });
        }
        if (!understood_ && !diagnostics_.empty())
            return refuse("Nothing in this file reads as a map. ");
        report(host);

        BW_CHECK(send_batch());
        return finish(sink_, outline_.finish(header, cursor_.rest()), evidence_.likely(),
                      evidence_.possible());
    }

private:
    struct Diagnostic {
        Error error;
        bool is_warning;
    };

    /// At the next token. `cursor_` stays at the end of the last object's text.
    Cursor ahead() const {
        Cursor next = cursor_;
        next.next();
        return next;
    }

    /// The comments that are about the file rather than its first entity: those down to a blank line, an
    /// editor's own note, or the first layer definition.
    std::string_view read_header() {
        const Cursor first = ahead();
        std::optional<std::string_view> header;
        std::uint32_t line = 1;
        for (Cursor scan = cursor_;; line = scan.line) {
            const char* start = scan.at;
            scan.finish_line();
            const std::string_view text = scan.since(start);
            if (text.empty() || scan.at > first.at)
                break;
            if (const std::optional<LayerDefinition> layer = parse_layer_definition(text)) {
                if (!header) {
                    header = {text_.data(), start};
                    cursor_.at = start;
                }
                outline_.add_comment_layer(*layer, scan.since(cursor_.at), line);
                cursor_ = scan;
            } else if (!header && (trim(text).empty() || text.starts_with(game_comment) ||
                                   text.starts_with(format_comment))) {
                cursor_ = scan;
            }
        }
        return header.value_or(cursor_.since(text_.data()));
    }

    static bool starts_entity(Cursor next) { return next.accept('{') ? !at_entity(next) : at_pair(next); }

    /// Whether the "}" at `next` closes the entity, or is one too many.
    bool closes_entity(Cursor next) const {
        next.accept('}');
        if (at_pair(next))
            return at_classname_keys(next) && !classname_of(outline_.pairs()).empty();
        return next.next() != '}' && next.peek() != '(' && !at_primitive(next);
    }

    Status read_entity(Cursor next) {
        const char* piece_start = cursor_.at;
        const std::uint32_t line = next.line;
        const bool bare = at_primitive(next);
        outline_.begin_entity(bare ? std::string_view() : next.since(piece_start), line);
        node_.pieces.clear();
        node_.oddities = open_entity(next, bare) ? unclosed : unopened | unclosed;

        std::size_t primitives = 0;
        bool last_is_opaque = false;
        for (next = ahead(); !next.at_end(); next = ahead()) {
            Cursor after = next;
            if (bw_pair pair; next.peek() == '"' && parse_pair(after, pair)) {
                outline_.add_pair(pair);
                understood_ = true;
                last_is_opaque = false;
                end_line_at(after);
                continue;
            }
            if (next.peek() == '}' && closes_entity(next)) {
                next.accept('}');
                end_line_at(next);
                node_.oddities &= ~unclosed;
                break;
            }
            if (after = next; after.accept('{') && at_classname_keys(after))
                break;
            if (primitives == 0 || cursor_.at != piece_start)
                node_.pieces.push_back({primitives, cursor_.since(piece_start)});
            last_is_opaque = !read_primitive(next);
            piece_start = cursor_.at;
            ++primitives;
            BW_CHECK(send_full_batch());
        }

        if (primitives == 0) { // The head ends where a first primitive would go.
            const char* tail = node_.oddities & unclosed ? cursor_.at : last_line_start_;
            node_.pieces.push_back({0, {piece_start, tail}});
            piece_start = tail;
        }
        node_.pieces.push_back({primitives, cursor_.since(piece_start)});
        if (node_.oddities & unclosed) {
            node_.oddities |= last_is_opaque ? std::uint32_t{ends_in_opaque} : 0;
            if (!bare && !(last_is_opaque && next.at_end()))
                complain(next, [&] {
                    return "The entity that starts on line " + std::to_string(line) +
                           " has no closing \"}\"" +
                           (next.at_end() ? ": the file ends first." : ": the next entity starts first.");
                });
        }
        evidence_.add_pairs(outline_.pairs());
        outline_.end_entity(node_);
        return {};
    }

    bool open_entity(Cursor next, bool bare) {
        if (!bare && next.accept('{')) {
            end_line_at(next);
            return true;
        }
        complain(
            next,
            [&] { return bare ? "These brushes are in no entity." : "This entity has no opening \"{\"."; },
            bare);
        return false;
    }

    void end_line_at(const Cursor& place) {
        last_line_start_ = cursor_.at;
        cursor_ = place;
        cursor_.finish_line();
    }

    /// False if it had to be kept as opaque.
    bool read_primitive(const Cursor& next) {
        Cursor after = next;
        if (PrimitiveParser{batch_, &cache_}.parse(after)) {
            understood_ = true;
            end_primitive(next, after);
            return true;
        }
        if (const std::string_view keyword = unknown_primitive(next); !keyword.empty()) {
            const auto message = [&] {
                return "A " + std::string(keyword.substr(0, 24)) +
                       " cannot be shown or edited. Its text is kept.";
            };
            complain(next, message, true);
        } else {
            if (bw_pair pair; next.peek() == '"')
                parse_pair(after = next, pair);
            else if (next.peek() != '{')
                after.expected = "a key, or the \"{\" of a brush";
            complain(after, [&] {
                const bool stray = next.peek() == '}' || at_entity(next);
                return stray ? "This \"" + std::string(1, next.peek()) + "\" is one too many."
                             : expectation(after, next.line);
            });
        }
        skip_damage(after = next);
        add_opaque(next, after);
        return false;
    }

    Status read_junk(const Cursor& next) {
        Cursor after = next;
        after.expected = "the \"{\" of an entity";
        complain(next, [&] {
            return next.peek() == '{' ? "This \"{\" is one too many." : expectation(after, next.line);
        });
        skip_to_entity(after);
        add_opaque(next, after);
        return send_full_batch();
    }

    static std::string expectation(const Cursor& failure, std::uint32_t first_line) {
        return "Expected " + std::string(failure.expected) + ", but " + what_comes(failure) +
               ". The object on line " + std::to_string(first_line) + " is kept as text.";
    }

    void add_opaque(const Cursor& start, const Cursor& end) {
        bw_primitive& opaque = batch_.primitives.emplace_back(bw_primitive{.kind = BW_KIND_OPAQUE});
        end_primitive(start, end);
        if (!ends_line(view(opaque.source)) && ahead().at_end()) {
            cut_off_source_ = std::string(view(opaque.source)) + cut_off_mark;
            opaque.source = to_c(cut_off_source_);
        }
    }

    void end_primitive(const Cursor& start, const Cursor& end) {
        bw_primitive& primitive = batch_.primitives.back();
        outline_.add_primitive(primitive.kind, start.since(cursor_.at));
        end_line_at(end);
        primitive.source = to_c(cursor_.since(last_line_start_));
        primitive.line = start.line;
    }

    Status send_full_batch() {
        if (diagnostics_.size() + unlisted_ > most_problems)
            return refuse("This file has over " + std::to_string(most_problems) + " faults. The first: ");
        return batch_.primitives.size() < batch_size ? Status() : send_batch();
    }

    /// At the first problem.
    Error refuse(const std::string& reason) const {
        Error error = diagnostics_.front().error;
        error.message.insert(0, reason);
        return error;
    }

    Status send_batch() {
        if (batch_.primitives.empty())
            return {};
        evidence_.add_batch(batch_);
        cache_.clear();
        return batch_.send(sink_.primitives);
    }

    /// `message` is called only for the problems that are listed.
    template <class Message>
    void complain(const Cursor& place, const Message& message, bool is_warning = false) {
        if (diagnostics_.size() == most_diagnostics) {
            ++unlisted_;
            unlisted_errors_ |= !is_warning;
            return;
        }
        const std::string_view before = without_bom(place.since(text_.data()));
        const std::size_t column = before.size() - (before.find_last_of("\r\n") + 1) + 1;
        diagnostics_.push_back(
            {{.message = message(), .line = place.line, .column = static_cast<std::uint32_t>(column)},
             is_warning});
    }

    void report(Host host) {
        if (unlisted_ > 0)
            diagnostics_.push_back(
                {{std::to_string(unlisted_) + " more problems are not listed."}, !unlisted_errors_});
        for (const auto& [error, is_warning] : diagnostics_)
            is_warning ? host.warn(error) : host.error(error);
    }

    std::string_view text_;
    const bw_map_sink& sink_;
    Cursor cursor_;
    const char* last_line_start_ = nullptr; // Where `cursor_` was before its last step.
    PrimitiveBatch batch_;
    SurfaceCache cache_;
    NodeText node_;
    std::string cut_off_source_;
    OutlineBuilder outline_;
    DialectEvidence evidence_;
    bool understood_ = false;
    std::vector<Diagnostic> diagnostics_;
    std::size_t unlisted_ = 0;
    bool unlisted_errors_ = false;
};

} // namespace

bool recognizes_map(Bytes file) {
    const std::string_view text = as_text(file);
    Cursor cursor(without_bom(text));
    if (refusal(text) || cursor.next() == '{' || cursor.at_end())
        return true;
    // A map whose start is damaged.
    const std::string_view start = cursor.rest().substr(0, 4096);
    return !start.starts_with('<') && start.find('\0') == std::string_view::npos &&
           start.find("\"classname\"") != std::string_view::npos;
}

Status read_map(Host host, Bytes file, const bw_map_sink& sink) {
    if (const char* reason = refusal(as_text(file)))
        return Error{reason};
    return Reader(as_text(file), sink).read(host);
}

} // namespace bw::textmap
