#include "entity_writer.hpp"

#include "grammar.hpp"
#include "layer_comments.hpp"

namespace bw::textmap {
namespace {

struct KeyLine {
    std::size_t piece;
    std::string_view text;
    bw_pair pair;
};

/// Adds the keys in one piece of an entity's text. Returns its opening brace, or the place where that would
/// be.
std::string_view find_keys(std::string_view text, std::size_t piece, std::vector<KeyLine>& lines) {
    Cursor cursor(text);
    const std::string_view brace =
        cursor.accept('{') ? cursor.since(cursor.at - 1) : std::string_view(text.data(), 0);
    while (cursor.next() == '"') {
        const char* start = cursor.at;
        bw_pair pair;
        if (!parse_pair(cursor, pair))
            break;
        lines.push_back({piece, cursor.since(start), pair});
    }
    return brace;
}

bool same_pair(const bw_pair& a, const bw_pair& b) {
    return view(a.key) == view(b.key) && view(a.value) == view(b.value);
}

/// `gap` stands between the key and the value.
Status append_pair(std::string& out, const bw_pair& pair, std::string_view gap) {
    const std::size_t start = out.size();
    out.append("\"").append(view(pair.key)).append("\"").append(gap);
    out.append("\"").append(view(pair.value)).append("\"");

    const std::string_view text = std::string_view(out).substr(start);
    const auto refuse = [&](const char* cause) {
        return Error{"its key \"" + std::string(view(pair.key).substr(0, 64)) + "\" holds " + cause};
    };
    if (std::any_of(text.begin(), text.end(), is_line_end))
        return refuse("a line break. Write \\n instead");
    Cursor cursor(text);
    if (bw_pair read; !parse_pair(cursor, read) || !same_pair(read, pair))
        return refuse("a quote that would end it early. Use ' instead");
    return {};
}

Status replace_pair(const KeyLine& line, const bw_pair& pair, std::string_view piece, Splicer& splicer,
                    std::string_view line_end) {
    const std::string_view gap(end_of(view(line.pair.key)) + 1, line.pair.value.data - 1);
    std::string& out = splicer.replace(line.text);
    BW_CHECK(append_pair(out, pair, gap));
    // A final backslash is safe only at the end of a line.
    if (view(pair.value).ends_with('\\') && !is_line_end(Cursor({end_of(line.text), end_of(piece)}).peek()))
        out.append(line_end);
    return {};
}

} // namespace

void learn_entity_manner(std::string_view head, Manner& manner) {
    std::vector<KeyLine> lines;
    find_keys(head, 0, lines);
    manner.line_end = line_end_of(head, manner.line_end);
    manner.numbers_entities = manner.numbers_brushes =
        lead_of(head).find("// entity ") != std::string_view::npos;
    if (!lines.empty())
        manner.key_indent = Splicer::indent_before(lines.front().text.data(), head);
}

NodeText blank_entity(std::size_t number, const Manner& manner, std::deque<std::string>& storage) {
    const std::string comment =
        manner.numbers_entities ? "// entity " + std::to_string(number) + manner.line_end : std::string();
    return {{{0, storage.emplace_back(comment + "{" + manner.line_end)},
             {SIZE_MAX, storage.emplace_back("}" + manner.line_end)}}};
}

void open_entity(NodeText& text, const Manner& manner, std::deque<std::string>& storage) {
    std::string_view& head = text.pieces.front().text;
    const std::string_view lead = lead_of(head);
    head = storage.emplace_back(lead).append("{").append(manner.line_end).append(head.substr(lead.size()));
}

Status set_keys(NodeText& text, Pairs pairs, const Manner& manner, std::deque<std::string>& storage) {
    std::vector<KeyLine> lines;
    std::string_view anchor = find_keys(text.pieces.front().text, 0, lines);
    for (std::size_t piece = 1; piece < text.pieces.size(); ++piece)
        find_keys(text.pieces[piece].text, piece, lines);

    std::vector<Match> matches;
    const auto same_line = [&](std::size_t before, std::size_t after) {
        return same_pair(lines[before].pair, pairs[after]);
    };
    // Lines are matched by key. Of two with one key, the one that still has its value is preferred.
    const auto same_key = [&](std::size_t before, std::size_t after) {
        return view(lines[before].pair.key) == view(pairs[after].key) &&
               (same_line(before, after) || before + 1 == lines.size() || !same_line(before + 1, after));
    };
    align(lines.size(), pairs.size(), same_key, matches);

    std::size_t piece = 0;
    std::string_view source = text.pieces.front().text;
    const std::string_view line_end = line_end_of(source, manner.line_end);
    std::string_view indent = manner.key_indent;
    Splicer splicer(source, storage.emplace_back(), line_end);
    const auto finish_piece = [&] {
        splicer.finish();
        text.pieces[piece].text = storage.back();
    };
    for (const auto [before, after] : matches) {
        if (before == Match::none) {
            std::string& out = splicer.add_line(anchor, indent);
            BW_CHECK(append_pair(out, pairs[after], " "));
            out.append(line_end);
            continue;
        }
        const KeyLine& line = lines[before];
        if (line.piece != piece) {
            finish_piece();
            piece = line.piece;
            source = text.pieces[piece].text;
            splicer = Splicer(source, storage.emplace_back(), line_end);
        }
        anchor = line.text;
        indent = Splicer::indent_before(anchor.data(), source);
        if (after == Match::none)
            splicer.erase(anchor);
        else if (!same_line(before, after))
            BW_CHECK(replace_pair(line, pairs[after], source, splicer, line_end));
    }
    finish_piece();
    return {};
}

} // namespace bw::textmap
