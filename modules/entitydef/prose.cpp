#include "prose.hpp"

#include <map>

namespace bw::def {
namespace {

enum class Section { other, keys, notes };

struct Entry {
    std::string_view name, help;
    bool quoted;
};

bool is_letter(char c) {
    return lower(c) >= 'a' && lower(c) <= 'z';
}

bool is_name_character(char c) {
    return is_letter(c) || (c >= '0' && c <= '9') || c == '_' || c == '!';
}

bool is_among(std::string_view words, std::string_view word) {
    const std::vector<std::string_view> list = split(words);
    return std::any_of(list.begin(), list.end(),
                       [&](std::string_view known) { return iequals(known, word); });
}

/// "-------- KEYS --------" or "Keys:".
std::optional<Section> heading(std::string_view line) {
    const std::string title = lower(trim(line));
    if (!title.starts_with("---") && !title.starts_with("===") &&
        !is_among("keys: flags: spawnflags: notes:", title))
        return std::nullopt;
    if (title.find("key") != std::string::npos)
        return Section::keys;
    return title.find("note") != std::string::npos ? Section::notes : Section::other;
}

/// `"name" help`, `name : help`, `name - help`, or a name and help with a tab between them.
std::optional<Entry> entry_of(std::string_view line) {
    Scanner in(trim(line));
    const bool quoted = in.accept("\"");
    const std::string_view name = in.take_while(is_name_character);
    if (name.empty() || parse_number(name) || (quoted && !in.accept("\"")))
        return std::nullopt;
    const bool tabbed = in.take_while(is_space).find('\t') != std::string_view::npos;
    const bool separated = in.accept(":") || in.accept("- ") || in.accept("-\t") || in.accept("-- ");
    // `"classname" "light"` is an example, and `http://` an address.
    if ((!quoted && !tabbed && !separated) || (!separated && in.peek() == '"') || in.rest().starts_with("//"))
        return std::nullopt;
    return Entry{name, trim(in.rest()), quoted};
}

bool names_a_key(const Entry& entry, Section section) {
    if (section == Section::notes ||
        is_among("classname spawnflags default note notes example eg x", entry.name))
        return false;
    // Elsewhere, a capital starts a sentence.
    return entry.quoted || section == Section::keys || lower(entry.name.front()) == entry.name.front();
}

std::uint32_t customary_type(std::string_view key) {
    constexpr std::pair<std::string_view, std::uint32_t> types[] = {
        {"target target2 target3 target4 killtarget pathtarget deathtarget combattarget", BW_KEY_LINK_TARGET},
        {"targetname", BW_KEY_LINK_NAME},
        {"angle", BW_KEY_ANGLE},
        {"angles", BW_KEY_ANGLES},
        {"origin modelscale_vec gridsize", BW_KEY_VECTOR},
        {"color _color", BW_KEY_COLOR1},
        {"model model2", BW_KEY_MODEL},
        {"noise", BW_KEY_SOUND},
        {"notfree notteam notsingle notbot nobots nohumans", BW_KEY_BOOLEAN}};
    for (const auto& [keys, type] : types) {
        if (is_among(keys, key))
            return type;
    }
    return BW_KEY_TEXT;
}

/// The numbers in "(default 1 1 1)", "Default: 8.", "defaults to 2" or "(100 default)".
std::string stated_default(std::string_view help) {
    const std::vector<std::string_view> words = split(help, " \t:=()");
    const auto word = std::find_if(words.begin(), words.end(),
                                   [](std::string_view text) { return istarts_with(text, "default"); });
    if (word == words.end())
        return {};
    if (word != words.begin() && parse_number(word[-1]) && word[-1].data() > help.data() &&
        *(word[-1].data() - 1) == '(')
        return std::string(word[-1]);
    auto next = word + 1;
    next += next != words.end() && is_among("is to", *next);
    std::string numbers;
    for (bool more = word->back() != ',' && word->back() != '.'; more && next != words.end(); ++next) {
        const std::string_view number = next->substr(0, next->find_last_not_of(".,;") + 1);
        if (!parse_number(number))
            break;
        numbers.append(numbers.empty() ? "" : " ").append(number);
        more = number.size() == next->size() &&
               help.substr(number.data() + number.size() - help.data()).starts_with(' ');
    }
    return numbers;
}

} // namespace

std::vector<KeyDraft> keys_in_prose(std::string_view text, std::vector<OptionDraft>& flags) {
    std::vector<KeyDraft> keys;
    std::map<std::string, std::size_t> places;
    Section section = Section::other;
    std::string* help = nullptr; // Of the entry that an indented line continues.
    for (Scanner in(text); !in.at_end(); in.take(1)) {
        const std::string_view line = in.take_line();
        if (help && !trim(line).empty() &&
            (line.starts_with("* ") || (is_space(line[0]) && !entry_of(line)))) {
            help->append(help->empty() ? "" : "\n").append(trim(line));
            continue;
        }
        help = nullptr;
        section = heading(line).value_or(section);
        const std::optional<Entry> entry = heading(line) ? std::nullopt : entry_of(line);
        if (!entry)
            continue;
        const auto flag = std::find_if(flags.begin(), flags.end(), [&](const OptionDraft& option) {
            return section == Section::keys ? option.label == entry->name
                                            : iequals(option.label, entry->name);
        });
        if (flag != flags.end()) {
            help = &flag->help;
        } else if (names_a_key(*entry, section)) {
            const auto [place, is_new] = places.try_emplace(lower(entry->name), keys.size());
            if (is_new)
                keys.push_back({std::string(entry->name), customary_type(entry->name)});
            help = &keys[place->second].help;
        }
        if (help)
            help->append(help->empty() ? "" : "\n").append(entry->help);
    }
    for (KeyDraft& key : keys)
        key.default_value = stated_default(Scanner(key.help).take_line());
    return keys;
}

} // namespace bw::def
