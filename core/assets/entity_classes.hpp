// The game's entity definitions.
#pragma once
#include "assets/asset_source.hpp"

#include <bw/kit/math.hpp>

#include <span>

namespace bw {

enum class KeyType {
    text,
    integer,
    number,
    boolean,
    choice,
    flags,
    color255,
    color1,
    angle,
    angles,
    vector,
    model,
    sprite,
    sound,
    texture,
    link_name,
    link_target
};

/// A value of a `choice` key, or a bit of a `flags` key.
struct KeyOption {
    std::string value; // For a flag, the bit's value: "65536".
    std::string label;
    std::string help;
    bool on_by_default = false; // For a flag.
};

struct KeyDefinition {
    std::string key;
    KeyType type = KeyType::text;
    std::string label;
    std::string help;
    std::string default_value;
    std::vector<KeyOption> options;
    bool read_only = false;
};

struct ModelExpression;

struct EntityClass {
    std::string name;
    bool brush = false; // Made of brushes, as opposed to a point.
    std::string description;
    glm::vec3 color{0.8F};           // From 0 to 1.
    Bounds box{Vec3(-8), Vec3(8)};   // About the origin.
    std::vector<KeyDefinition> keys; // Inherited ones included. The spawn flags are the key "spawnflags".
    std::string model;               // An expression for `model_of`. Empty for none.
    std::shared_ptr<const ModelExpression> parsed_model; // Of `model`. EntityClasses fills it in.

    /// Ignores case. Null if the class has no such key.
    const KeyDefinition* find_key(std::string_view key) const;
};

/// What to draw for one entity.
struct ModelChoice {
    std::string path;
    int skin = 0;
    int frame = 0;
    Vec3 scale{1};

    bool operator==(const ModelChoice&) const = default;
};

/// Gives an entity's value for a key: empty if it has none.
using KeyLookup = std::function<std::string_view(std::string_view key)>;

/// From the class's expression, or else the entity's `model` key. `definition` may be null.
std::optional<ModelChoice> model_of(const EntityClass* definition, const KeyLookup& value_of);

/// An immutable set of classes, without base classes, sorted by name.
class EntityClasses {
public:
    EntityClasses() = default;
    explicit EntityClasses(std::vector<EntityClass> classes, std::vector<std::string> files = {});

    std::span<const EntityClass> all() const { return classes_; }
    /// Ignores case. Null if the class is not defined.
    const EntityClass* find(std::string_view name) const;
    /// The files that were read, includes too, and the wildcard patterns that were searched for.
    std::span<const std::string> files() const { return files_; }

private:
    std::vector<EntityClass> classes_;
    std::vector<std::string> files_;
};

/// The definitions that the profile names. A bad file or class is reported and skipped.
EntityClasses read_entity_classes(const AssetSource& source);

/// The definitions in one file, with its includes. `path` is as FileSystem::read takes it.
Result<EntityClasses> read_entity_file(const AssetSource& source, std::string_view path);

} // namespace bw
