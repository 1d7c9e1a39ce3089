#include "render/asset_loader.hpp"

namespace bw::render {

std::shared_ptr<Texture> AssetLoader::shared(const std::string& key,
                                             const std::function<std::shared_ptr<Texture>()>& make) {
    std::unique_lock all(mutex_);
    Entry& entry = entries_[key];
    all.unlock();
    const std::scoped_lock one(entry.mutex);
    std::shared_ptr<Texture> texture = entry.texture.lock();
    if (!texture)
        entry.texture = texture = make();
    return texture;
}

/// Empty if there is no file, or it cannot be read.
Image AssetLoader::decode(const std::string& file) const {
    if (file.empty())
        return {};
    Result<Image> image = read_image(game_.source(), file);
    if (image)
        return std::move(*image);
    game_.source().log.warn(image.error());
    return {};
}

std::shared_ptr<Texture> AssetLoader::sky_of(const Material& material) {
    return shared("sky:" + material.name, [&] {
        std::array<Image, 6> sides;
        bool boxed = false;
        for (std::size_t side = 0; side < sides.size(); ++side) {
            sides[side] = shrunk(decode(material.sky_box[side]), max_sky_side);
            boxed |= !sides[side].rgba.empty();
        }
        Image clouds = boxed ? Image{} : decode(material.image);
        return clouds.rgba.empty() ? sky_from_box(std::move(sides)) : sky_from_clouds(std::move(clouds));
    });
}

std::shared_ptr<Texture> AssetLoader::texture_of(const Material& material) {
    if (material.image.empty() && material.scripted && (material.nodraw || material.used_images.empty())) {
        return shared("swatch:" + material.name, [&] {
            const std::scoped_lock lock(font_mutex_);
            return mipmapped(swatch_image(material.name.substr(material.name.rfind('/') + 1, 32), font_));
        });
    }
    return shared("image:" + material.image, [&] {
        Image image = decode(material.image);
        return mipmapped(image.rgba.empty() ? placeholder_image() : std::move(image),
                         material.face_name.empty() ? max_skin_side : max_texture_side);
    });
}

Look AssetLoader::look_of(const Material& material) {
    if (material.sky)
        return {.texture = sky_of(material)};
    const bool faded = material.blend == Blend::opaque && material.opacity < 1;
    return {.texture = texture_of(material),
            .blend = faded ? Blend::alpha : material.blend,
            .opacity = material.opacity,
            .alpha_test = material.alpha_test.value_or(0),
            .two_sided = material.two_sided};
}

Look AssetLoader::look(const LookKey& key) {
    const Materials& materials = game_.materials();
    const Material material =
        materials.with_face_flags(materials.for_face(key.texture.text()), key.flags, key.contents);
    Look look = look_of(material);
    if (material.sky || material.image.empty())
        return look;
    // Asking for the size reads the file again, so that is left to images that stand in for another.
    const ImageSize decoded = look.texture->full_size;
    const ImageSize size = material.sizing_image == material.image
                               ? decoded
                               : materials.size_for_face(key.texture.text()).value_or(decoded);
    look.size = {size.width, size.height};
    return look;
}

Figure AssetLoader::figure(const ModelChoice& choice) {
    const Result<std::shared_ptr<const Model>> read = game_.models().get(choice);
    if (!read) {
        game_.source().log.warn(read.error());
        return {};
    }
    const Model& model = **read;
    Figure figure{.bounds = model.bounds, .billboard = model.billboard};
    std::map<const Image*, std::shared_ptr<Texture>> skins;
    for (const ModelMesh& mesh : model.meshes) {
        Look look;
        if (mesh.skin) {
            std::shared_ptr<Texture>& skin = skins[mesh.skin.get()];
            look.texture = skin = skin ? skin : mipmapped(*mesh.skin, max_skin_side);
        } else {
            look = look_of(game_.materials().named(mesh.material));
        }
        look.alpha_test = mesh.masked ? 0.5F : look.alpha_test;
        look.blend = mesh.additive ? Blend::add : look.blend;
        look.two_sided |= model.billboard;
        figure.triangle_count += mesh.triangles.size() / 3;
        figure.parts.push_back({{mesh.vertices, mesh.triangles}, std::move(look)});
    }
    return figure;
}

} // namespace bw::render
