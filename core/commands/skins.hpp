// What the texturing commands and panels have in common. Here a FaceId may also name a patch, as its face 0.
#pragma once
#include "commands/declare.hpp"
#include "geometry/skin.hpp"

#include <unordered_map>

namespace bw {

/// Adds the object's faces, or the patch.
void append_skins(const Document& document, ObjectId id, std::vector<FaceId>& skins);
/// The selected faces, or those of the selected brushes, and the selected patches. Sorted.
std::vector<FaceId> selected_skins(const Workspace& workspace);
bool has_selected_skins(const Workspace& workspace);

const Surface& surface_of(const Document& document, FaceId id);
/// [any thread, while the workspace does not change]
Skin skin_of(const Workspace& workspace, FaceId id);

/// Stores `skin(i)`, which is called on the workers, as `ids[i]`. `ids` is sorted. An object that comes out
/// the same is left as it is.
void replace_skins(Edit& edit, std::span<const FaceId> ids, const std::function<Skin(std::size_t)>& skin);
/// `change` is called on the workers.
void change_skins(Edit& edit, const Workspace& workspace, std::span<const FaceId> ids,
                  const std::function<void(Skin&)>& change);

/// For a command of the Texture menu that needs faces, brushes or patches.
CommandInfo skin_command(CommandInfo info);

/// Units to a texel on a new face.
double default_texture_scale(const Workspace& workspace);

/// [any thread] Reads and writes face flags, for which a face without its own follows its texture.
class FlagResolver {
public:
    explicit FlagResolver(const Materials& materials) : materials_(materials) {}

    FaceFlags in_effect(const Surface& surface) const;
    /// The surface gets flags of its own only if it needs them.
    void set(Surface& surface, const FaceFlags& flags) const;

private:
    const Materials& materials_;
    mutable std::mutex mutex_;
    mutable std::unordered_map<std::uint32_t, FaceFlags> defaults_; // By Name::index.
};

/// One value of many skins.
template <class T>
struct Common {
    std::optional<T> first;
    bool mixed = false;

    void add(const T& value) {
        mixed = mixed || (first && *first != value);
        first = first.value_or(value);
    }
};

/// One set of bits of many skins.
struct CommonBits {
    std::uint32_t in_all = UINT32_MAX;
    std::uint32_t in_any = 0;

    void add(std::int64_t bits) {
        in_all &= static_cast<std::uint32_t>(bits);
        in_any |= static_cast<std::uint32_t>(bits);
    }
};

struct SkinSummary {
    std::size_t faces = 0;
    std::size_t patches = 0;
    Common<Name> texture;
    std::array<Common<double>, 5> numbers; // In the order of `number_parameters`.
    CommonBits contents, flags;
    Common<double> value;
};

/// As `texture.set` names them.
inline constexpr std::array number_parameters{"shift_s", "shift_t", "scale_s", "scale_t", "rotation"};

SkinSummary summarize_skins(const Workspace& workspace, std::span<const FaceId> ids);

} // namespace bw
