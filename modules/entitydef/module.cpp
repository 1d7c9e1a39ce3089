// QUAKED comments, in .def files and in game source.
#include "prose.hpp"

#include <bw/settings.hpp>

#include <map>

namespace bw::def {
namespace {

constexpr std::string_view opener = "/*QUAKED";
constexpr int flag_bits = 32;

void skip_spaces(Scanner& in) {
    in.take_while([](char c) { return c == ' ' || c == '\t'; });
}

/// Quoted text, or a word. Stays on its line.
std::string_view take_label(Scanner& in) {
    skip_spaces(in);
    if (!in.accept("\""))
        return in.take_word();
    const std::string_view label = in.take_while([](char c) { return c != '"' && c != '\n'; });
    in.accept("\"");
    return label;
}

/// Up to the next ")" on the line. Real files lose a "(" now and then, and Radiant does not mind.
std::string take_group(Scanner& in) {
    std::string group(in.take_while([](char c) { return c != ')' && c != '\n'; }));
    in.accept(")");
    skip_spaces(in);
    return group;
}

/// The name, the colour, and the box or "?".
Status read_heading(Scanner& in, ClassDraft& draft) {
    in.take_while(is_space);
    draft.name = in.take_while([](char c) { return !is_space(c) && c != '('; });
    if (draft.name.empty())
        return in.error("A class name must follow QUAKED.");
    skip_spaces(in);
    if (in.peek() == '(') {
        const Error malformed = in.error("The colour must be three numbers, as in (1 0.5 0).");
        if (!(draft.color = parse_numbers<3>(take_group(in))))
            return malformed;
    }
    if (in.peek() != '(') {
        draft.kind = in.accept("?") || draft.color ? BW_CLASS_BRUSH : BW_CLASS_BASE;
        return {};
    }
    const Error malformed = in.error("The box must be two corners, as in (-8 -8 -8) (8 8 8).");
    const std::string first = take_group(in);
    if (!(draft.box = parse_numbers<6>(first + ' ' + take_group(in))))
        return malformed;
    return {};
}

std::vector<OptionDraft> read_flags(Scanner& in) {
    std::vector<OptionDraft> flags;
    for (int bit = 0; bit < flag_bits; ++bit) {
        const std::string_view label = take_label(in);
        if (!label.empty() && label != "-" && label != "?" && !iequals(label, "x") &&
            !istarts_with(label, "unused"))
            flags.push_back({std::to_string(std::uint64_t{1} << bit), std::string(label)});
    }
    in.take_line();
    return flags;
}

/// The two parts of `0, "label"` or `"key", "value"`.
std::pair<std::string, std::string> pair_of(std::string_view text) {
    const std::size_t comma = std::min(text.find(','), text.size());
    Scanner first(text.substr(0, comma)), second(trim(text.substr(std::min(comma + 1, text.size()))));
    return {std::string(take_label(first)), std::string(take_label(second))};
}

Result<KeyDraft> read_choice(std::string_view key, std::string_view list, const Scanner& place) {
    KeyDraft choice{std::string(key), BW_KEY_CHOICE};
    for (Scanner in(list); in.skip_blank(), !in.at_end(); in.accept(",")) {
        const Result<std::string_view> item = take_parenthesized(in);
        if (!item)
            return place.error("Each choice must be written as (0, \"label\").");
        auto [value, label] = pair_of(*item);
        choice.options.push_back({std::move(value), std::move(label)});
    }
    return choice;
}

using Defaults = std::map<std::string, std::string>;

/// TrenchBroom's { ... } after the first line.
Status read_block(Scanner& in, ClassDraft& draft, Defaults& defaults) {
    while (in.skip_blank(), !in.accept("}")) {
        if (in.accept(";"))
            continue;
        const std::string word =
            lower(in.take_while([](char c) { return lower(c) >= 'a' && lower(c) <= 'z'; }));
        if (word.empty())
            return in.error("The block must hold base, choice, default or model, and end with \"}\".");
        const std::string_view key = word == "choice" ? take_label(in) : "";
        in.skip_blank();
        BW_TRY(inside, take_parenthesized(in));
        if (word == "base") {
            for (const std::string_view base : split(inside, "\", \t\n"))
                draft.bases.emplace_back(base);
        } else if (word == "model") {
            draft.model = inside;
        } else if (word == "default") {
            defaults.insert(pair_of(inside));
        } else if (word == "choice") {
            BW_TRY(choice, read_choice(key, inside, in));
            draft.keys.push_back(std::move(choice));
        }
    }
    return {};
}

/// Help may also start with a brace.
bool accept_block(Scanner& in) {
    Scanner ahead = in;
    ahead.take_while(is_space);
    if (!ahead.accept("{"))
        return false;
    ahead.skip_blank();
    for (const std::string_view word : {"base", "choice", "default", "model", "}"}) {
        if (istarts_with(ahead.rest(), word)) {
            in = ahead;
            return true;
        }
    }
    return false;
}

/// Radiant's `model="path"` and its heading are for the editor; the rest is for the mapper.
void read_description(std::string_view text, ClassDraft& draft) {
    constexpr std::string_view marker = "model=\"";
    std::string description;
    for (Scanner in(text); !in.at_end(); in.take(1)) {
        std::string_view line = in.take_line();
        const std::size_t at = line.find(marker);
        if (at != std::string_view::npos && (at == 0 || is_space(line[at - 1]))) {
            if (draft.model.empty())
                draft.model = fixed_model(Scanner(line.substr(at + marker.size())).take_until("\""));
            line = line.substr(0, at);
        }
        if (line.find("MODEL FOR RADIANT") == std::string_view::npos)
            description.append(line) += '\n';
    }
    draft.description = trim(description);
}

/// Joins what the block says of a key with what the prose says.
void add_keys(ClassDraft& draft, std::vector<KeyDraft> described, const Defaults& defaults) {
    std::map<std::string, std::size_t> places;
    for (std::size_t i = 0; i < draft.keys.size(); ++i)
        places[lower(draft.keys[i].key)] = i;
    const auto key_named = [&](const KeyDraft& wanted) -> KeyDraft& {
        const auto [place, is_new] = places.try_emplace(lower(wanted.key), draft.keys.size());
        return is_new ? draft.keys.emplace_back(wanted) : draft.keys[place->second];
    };
    for (KeyDraft& key : described) {
        KeyDraft& known = key_named(key);
        known.help = std::move(key.help);
    }
    for (const auto& [key, value] : defaults) {
        KeyDraft& known = key_named({key});
        known.default_value = value;
        for (OptionDraft& flag : known.options)
            flag.on_by_default =
                known.type == BW_KEY_FLAGS && (parse_number<std::uint32_t>(value).value_or(0) &
                                               parse_number<std::uint32_t>(flag.value).value_or(0));
    }
}

/// `comment` is the text between the opener and the end of the comment. Lines count from its start.
Status read_class(std::string_view comment, ClassDraft& draft) {
    Scanner in(comment);
    BW_CHECK(read_heading(in, draft));
    std::vector<OptionDraft> flags = read_flags(in);
    Defaults defaults;
    if (accept_block(in))
        BW_CHECK(read_block(in, draft, defaults));
    read_description(in.rest(), draft);
    std::vector<KeyDraft> described = keys_in_prose(draft.description, flags);
    if (!flags.empty())
        described.push_back({.key = "spawnflags", .type = BW_KEY_FLAGS, .options = std::move(flags)});
    add_keys(draft, std::move(described), defaults);
    return {};
}

bool recognizes(std::string_view text) {
    return text.find(opener) != std::string_view::npos;
}

Status read(Host host, std::string_view text, EntitySink sink) {
    for (Scanner in(text); in.take_until(opener), in.accept(opener);) {
        ClassDraft draft{.line = in.line()};
        const std::string_view rest = in.take_until(opener);
        const std::size_t end = rest.find("*/");
        Status status = read_class(rest.substr(0, end), draft);
        if (end == std::string_view::npos && in.at_end())
            status = Error{.message = "The file ends before the comment's \"*/\".", .line = 1};
        else if (end == std::string_view::npos)
            host.warn({.message = "The next class starts before this comment's \"*/\".", .line = draft.line});
        if (!status) {
            status.error().line += draft.line - 1;
            status.error().column = 0;
        }
        sink.add_or_report(draft, std::move(status));
    }
    return {};
}

constexpr bw_entity_traits traits{"def qc c cpp h", "scripts/*.def"};

} // namespace
} // namespace bw::def

constexpr bw_setting settings[] = {bw::definition_files_setting("def", bw::def::traits.default_files),
                                   bw::fallback_definitions_setting("def")};

BW_MODULE_WITH_SETTINGS("entitydef", settings,
                        bw::provide_entities<bw::def::traits, bw::def::recognizes, bw::def::read>("def"));
