#include "assets/entity_inheritance.hpp"

#include <bw/kit/text.hpp>

#include <map>
#include <set>

namespace bw {
namespace {

constexpr int max_depth = 64;
// Inheritance copies, so a small file could ask for gigabytes. The largest real sets copy about 5 MB.
constexpr std::size_t max_inherited_bytes = std::size_t{256} << 20;

std::size_t bytes_of(const EntityClass& definition) {
    std::size_t bytes = definition.description.size() + definition.model.size();
    for (const KeyDefinition& key : definition.keys) {
        bytes += sizeof key + key.key.size() + key.label.size() + key.help.size() + key.default_value.size();
        for (const KeyOption& option : key.options)
            bytes += sizeof option + option.value.size() + option.label.size() + option.help.size();
    }
    return bytes;
}

/// Collects keys in order of first mention.
class KeyMerger {
public:
    void add(KeyDefinition key, bool overrides) {
        const auto [place, is_new] = places_.try_emplace(lower(key.key), keys_.size());
        if (is_new)
            keys_.push_back({.type = key.type});
        KeyDefinition& known = keys_[place->second];
        if (key.type == KeyType::flags) {
            for (KeyOption& option : key.options) {
                auto& bits = flags_[place->second];
                if (const auto bit = parse_number(option.value); bit && (overrides || !bits.contains(*bit)))
                    bits[*bit] = std::move(option);
            }
        }
        if (is_new || overrides)
            known = std::move(key);
    }

    std::vector<KeyDefinition> finish() {
        for (auto& [place, bits] : flags_) {
            if (keys_[place].type != KeyType::flags)
                continue;
            keys_[place].options.clear();
            for (auto& [bit, option] : bits)
                keys_[place].options.push_back(std::move(option));
        }
        return std::move(keys_);
    }

private:
    std::vector<KeyDefinition> keys_;
    std::map<std::string, std::size_t> places_;
    std::map<std::size_t, std::map<double, KeyOption>> flags_; // By a key's place, then by bit.
};

void inherit_appearance(StatedClass& heir, const StatedClass& base) {
    if (!heir.has_color)
        heir.definition.color = base.definition.color;
    if (!heir.has_box)
        heir.definition.box = base.definition.box;
    heir.has_color |= base.has_color;
    heir.has_box |= base.has_box;
    if (heir.definition.model.empty()) {
        heir.definition.model = base.definition.model;
        heir.definition.parsed_model = base.definition.parsed_model;
    }
    if (heir.definition.description.empty())
        heir.definition.description = base.definition.description;
}

class Resolver {
public:
    Resolver(std::vector<StatedClass> classes, Log& log)
        : classes_(std::move(classes)), states_(classes_.size()), log_(log) {
        for (std::size_t i = 0; i < classes_.size(); ++i) {
            Definitions& named = by_name_[lower(classes_[i].definition.name)];
            (classes_[i].is_base ? named.bases : named.placeable)[classes_[i].set].insert(i);
        }
    }

    std::vector<EntityClass> placeable() {
        std::vector<std::size_t> winners;
        for (const auto& [name, named] : by_name_) {
            if (!named.placeable.empty())
                winners.push_back(*named.placeable.begin()->second.rbegin());
        }
        std::sort(winners.begin(), winners.end());
        for (const std::size_t index : winners)
            resolve(index, 0);
        std::vector<EntityClass> result;
        result.reserve(winners.size());
        for (const std::size_t index : winners)
            result.push_back(std::move(classes_[index].definition));
        return result;
    }

private:
    enum class State : char { waiting, resolving, resolved };
    using BySet = std::map<std::size_t, std::set<std::size_t>>;

    /// Files often have a base "Light" beside a class "light".
    struct Definitions {
        BySet bases, placeable;
    };

    /// The heir's own file has the first say, since two games' files reuse the same names.
    std::optional<std::size_t> find_base(const std::string& name, std::size_t heir) const {
        const auto named = by_name_.find(lower(name));
        if (named == by_name_.end())
            return std::nullopt;
        std::optional<std::size_t> best;
        int best_rank = -1;
        for (const BySet* sets : {&named->second.bases, &named->second.placeable}) {
            for (const auto set : {sets->find(classes_[heir].set), sets->begin()}) {
                if (set == sets->end())
                    continue;
                // A class that names itself extends its previous definition.
                const auto end = set->second.find(heir);
                if (end == set->second.begin())
                    continue;
                const std::size_t index = *std::prev(end);
                const int rank =
                    2 * (set->first == classes_[heir].set) + (classes_[index].definition.name == name);
                if (rank > best_rank) {
                    best = index;
                    best_rank = rank;
                }
            }
        }
        return best;
    }

    Result<const StatedClass*> resolved_base(const std::string& name, std::size_t heir, int depth) {
        const std::optional<std::size_t> base = find_base(name, heir);
        if (!base)
            return Error{"no other class has that name"};
        if (states_[*base] == State::resolving)
            return Error{"they inherit from each other"};
        if (depth >= max_depth)
            return Error{"base classes are nested more than 64 deep"};
        resolve(*base, depth + 1);
        if (inherited_bytes_ <= max_inherited_bytes)
            inherited_bytes_ += bytes_of(classes_[*base].definition);
        if (inherited_bytes_ > max_inherited_bytes)
            return Error{"the classes inherit more than 256 MB in all"};
        return &classes_[*base];
    }

    void resolve(std::size_t index, int depth) {
        if (states_[index] != State::waiting)
            return;
        states_[index] = State::resolving;
        StatedClass& heir = classes_[index];
        KeyMerger keys;
        for (const std::string& name : heir.bases) {
            const Result<const StatedClass*> base = resolved_base(name, index, depth);
            if (!base) {
                log_.warn({"\"" + heir.definition.name.substr(0, 80) + "\" inherits nothing from \"" + name +
                               "\": " + base.error().message + ".",
                           heir.file, heir.line});
                continue;
            }
            inherit_appearance(heir, **base);
            for (const KeyDefinition& key : (*base)->definition.keys)
                keys.add(key, false);
        }
        for (KeyDefinition& key : heir.definition.keys)
            keys.add(std::move(key), true);
        heir.definition.keys = keys.finish();
        states_[index] = State::resolved;
    }

    std::vector<StatedClass> classes_;
    std::vector<State> states_;
    std::map<std::string, Definitions> by_name_;
    std::size_t inherited_bytes_ = 0;
    Log& log_;
};

} // namespace

std::vector<EntityClass> resolve_inheritance(std::vector<StatedClass> classes, Log& log) {
    return Resolver(std::move(classes), log).placeable();
}

} // namespace bw
