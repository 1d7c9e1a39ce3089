// What the game makes of a face's texture name.
#pragma once
#include "assets/image.hpp"

#include <array>
#include <span>

namespace bw {

enum class Blend { opaque, alpha, add, multiply };

struct Material {
    std::string name;      // In full, as the game knows it: "textures/base/wall".
    std::string face_name; // As a face spells it: "base/wall". Empty if no face can use it.
    bool scripted = false;
    std::string image;        // The game file to show. Empty if there is none.
    std::string sizing_image; // The game file whose size counts: `image`, or the original that it replaces.

    Blend blend = Blend::opaque;
    float opacity = 1;
    std::optional<float> alpha_test; // Texels whose alpha is below this, from 0 to 1, are holes.
    bool two_sided = false;
    bool sky = false;
    bool nodraw = false; // A tool texture: the game shows nothing.
    bool nonsolid = false;
    bool liquid = false;
    std::array<std::string, 6> sky_box; // Game files for rt, lf, ft, bk, up, dn. Empty if there is none.
    std::vector<std::string> surface_parameters; // Lower case: "playerclip".
    SurfaceBits defaults; // What the image gives a face that has no numbers of its own.

    std::string script_file;
    std::uint32_t script_line = 0;
    std::vector<std::string> stage_maps;  // One for each stage, as written: "$lightmap".
    std::vector<std::string> used_images; // Names, for find_image, of all that the game loads for the script.

    /// Neither a script nor an image stands behind the name.
    bool missing() const { return !scripted && image.empty(); }
};

/// A named bit of a face's `contents` or `flags`.
struct SurfaceFlag {
    std::string name;
    std::uint32_t bit = 0; // Its value, such as 0x8000000.
    bool contents = false;
};

/// [any thread] Reads the scripts on first use.
class Materials {
public:
    explicit Materials(const AssetSource& source);
    ~Materials();

    /// Every script, and every image that a face can use, sorted by name.
    std::vector<Material> list() const;
    /// The material of a face's or patch's texture.
    Material for_face(std::string_view texture) const;
    /// The material with this full name, as models give it. An extension is ignored.
    Material named(std::string_view name) const;
    /// `material` as the game draws it on a face that has its own surface flags (Quake 2's trans33, sky ...).
    /// Where the face's number is 0, the material's default holds.
    Material with_face_flags(Material material, std::uint32_t flags, std::uint32_t contents = 0) const;

    Result<Image> image(const Material& material) const;
    /// The size that scales a face's texture coordinates. Remembered. Nothing if the image is missing.
    std::optional<ImageSize> size_for_face(std::string_view texture) const;

    /// The bits that this game's faces can carry.
    std::vector<SurfaceFlag> surface_flags() const;

    /// Drops what was read from these game files. Returns whether any material may look different now.
    bool forget(std::span<const std::string> changed_files);
    void forget_all();

private:
    struct Catalogue;
    std::unique_ptr<Catalogue> catalogue_;
};

} // namespace bw
