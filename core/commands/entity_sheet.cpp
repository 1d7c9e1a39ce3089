#include "commands/entity_sheet.hpp"

#include "commands/entity_editing.hpp"

#include <bw/kit/text.hpp>

#include <fmt/core.h>

#include <set>

namespace bw {
namespace {

KeyDefinition guessed_definition(std::string_view key) {
    constexpr std::pair<std::string_view, KeyType> usual[] = {{"spawnflags", KeyType::flags},
                                                              {"angle", KeyType::angle},
                                                              {"_color", KeyType::color1},
                                                              {"model", KeyType::model}};
    for (const auto& [name, type] : usual) {
        if (iequals(name, key))
            return {std::string(key), type};
    }
    return {std::string(key)};
}

/// The bits that the class does not name get an empty label.
std::vector<KeyOption> all_flags(const std::vector<KeyOption>& named) {
    std::vector<KeyOption> flags(32);
    for (const KeyOption& flag : named) {
        if (const std::uint32_t bit = flag_bits(flag.value); std::has_single_bit(bit))
            flags[static_cast<std::size_t>(std::countr_zero(bit))] = flag;
    }
    return flags;
}

/// The keys that every class has, as the first defines them. Flags keep only the names that all agree on.
std::vector<KeyDefinition> shared_keys(const std::vector<const EntityClass*>& classes) {
    if (classes.empty() || std::find(classes.begin(), classes.end(), nullptr) != classes.end())
        return {};
    std::vector<KeyDefinition> keys = classes.front()->keys;
    for (const EntityClass* other : std::span(classes).subspan(1)) {
        std::erase_if(keys, [&](const KeyDefinition& key) { return !other->find_key(key.key); });
        for (KeyDefinition& key : keys) {
            const KeyDefinition& theirs = *other->find_key(key.key);
            std::erase_if(key.options, [&](const KeyOption& ours) {
                return std::none_of(theirs.options.begin(), theirs.options.end(),
                                    [&](const KeyOption& option) {
                                        return option.value == ours.value && option.label == ours.label;
                                    });
            });
            if (key.default_value != theirs.default_value)
                key.default_value.clear();
        }
    }
    return keys;
}

class SheetRows {
public:
    std::size_t row_for(const KeyDefinition& definition, int repeat) {
        const auto [entry, added] = places_.try_emplace({lower(definition.key), repeat}, rows_.size());
        if (added) {
            rows_.push_back({definition, repeat});
            holders_.push_back(0);
        }
        return entry->second;
    }

    void add_values(const Node& entity) {
        std::map<std::string, int> repeats;
        for (const Pair& pair : entity.pairs) {
            if (pair.bookkeeping)
                continue;
            const int repeat = ++repeats[lower(pair.key)];
            const std::size_t place =
                row_for(repeat == 1 ? guessed_definition(pair.key) : KeyDefinition{pair.key}, repeat);
            SheetRow& row = rows_[place];
            const std::uint32_t bits = flag_bits(pair.value);
            if (holders_[place]++ == 0) {
                row.value = pair.value;
                row.bits_of_all = bits;
            }
            row.present = true;
            row.mixed |= row.value != pair.value;
            row.bits_of_any |= bits;
            row.bits_of_all &= bits;
        }
    }

    std::vector<SheetRow> finish(std::size_t entities) && {
        for (std::size_t place = 0; place < rows_.size(); ++place) {
            SheetRow& row = rows_[place];
            if (row.present && holders_[place] != entities) {
                row.mixed = true;
                row.bits_of_all = 0;
            }
            if (row.mixed)
                row.value.clear();
            if (row.definition.type == KeyType::flags)
                row.definition.options = all_flags(row.definition.options);
        }
        return std::move(rows_);
    }

private:
    std::vector<SheetRow> rows_;
    std::vector<std::size_t> holders_; // How many entities have each row.
    std::map<std::pair<std::string, int>, std::size_t> places_;
};

/// A color1 key that holds numbers above 1 is read as color255, as compilers do.
double color_scale(const Vec3& numbers, KeyType type) {
    return type == KeyType::color255 || any(greaterThan(numbers, Vec3(1))) ? 1 : 255;
}

/// The first three words.
std::string_view color_part(std::string_view value) {
    const std::vector<std::string_view> words = split(value);
    return words.size() <= 3 ? value
                             : value.substr(0, static_cast<std::size_t>(words[2].end() - value.begin()));
}

} // namespace

EntitySheet entity_sheet(const Document& document, std::span<const ObjectId> entities,
                         const EntityClasses& classes) {
    std::set<std::string_view> names;
    for (const ObjectId id : entities)
        names.insert(document.node(id)->classname());
    std::vector<const EntityClass*> definitions;
    for (const std::string_view name : names)
        definitions.push_back(classes.find(name));

    SheetRows rows;
    rows.row_for({"classname"}, 1);
    for (const KeyDefinition& key : shared_keys(definitions))
        rows.row_for(key, 1);
    for (const ObjectId id : entities)
        rows.add_values(*document.node(id));
    if (entities.size() != 1 || entities.front() != document.world())
        rows.row_for(guessed_definition("spawnflags"), 1);

    EntitySheet sheet{.rows = std::move(rows).finish(entities.size())};
    if (names.size() != 1) {
        sheet.title = fmt::format("{} entities of {} classes", entities.size(), names.size());
        return sheet;
    }
    sheet.title = (entities.size() == 1 ? "" : fmt::format("{} × ", entities.size())).append(*names.begin());
    sheet.description = definitions.front() ? definitions.front()->description
                                            : "The game's definitions do not have this class.";
    return sheet;
}

std::optional<glm::u8vec3> color_of(std::string_view value, KeyType type) {
    const std::optional<Vec3> numbers = parse_vector(color_part(value));
    if (!numbers)
        return std::nullopt;
    return glm::u8vec3(round(clamp(*numbers * color_scale(*numbers, type), 0.0, 255.0)));
}

std::string with_color(std::string_view value, KeyType type, glm::u8vec3 color) {
    const std::string_view old = color_part(value);
    const Vec3 numbers = Vec3(color) / color_scale(parse_vector(old).value_or(Vec3(0)), type);
    return vector_text({rounded(numbers.r, 1000), rounded(numbers.g, 1000), rounded(numbers.b, 1000)})
        .append(value.substr(old.size()));
}

} // namespace bw
