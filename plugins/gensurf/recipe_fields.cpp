#include "recipe_fields.hpp"

#include <bw/kit/text.hpp>

#include <fmt/core.h>

namespace bw::gensurf {
namespace {

constexpr std::string_view pin_key = "_gensurf_pin";

template <class T>
RecipeField field(T Recipe::* member, const char* name, const char* help, double least = 0, double most = 0) {
    return {plugin::option(member, name, help).within(least, most),
            [member](const Recipe& recipe) { return plugin::detail::spelling(recipe.*member); }};
}

RecipeField named(std::uint32_t type, std::string Recipe::* member, const char* name, const char* help) {
    RecipeField text = field(member, name, help);
    text.field.parameter.type = type;
    return text;
}

template <class T>
RecipeField one_of(T Recipe::* member, const char* name, const char* help, const char* names) {
    return {plugin::choice(member, name, help, names), [member, names](const Recipe& recipe) {
                return std::string(split(names).at(static_cast<std::size_t>(recipe.*member)));
            }};
}

bool parse_numbers(std::string_view text, std::span<double> numbers) {
    const std::vector<std::string_view> words = split(text, ", ");
    for (std::size_t index = 0; index < words.size() && index < numbers.size(); ++index) {
        const std::optional<double> number = parse_number(words[index]);
        if (!number || !std::isfinite(*number))
            return false;
        numbers[index] = *number;
    }
    return words.size() == numbers.size();
}

/// Nothing if the parameter would not take it. The value points into `text`.
std::optional<bw_value> parse_value(const bw_parameter& parameter, std::string_view text) {
    bw_value value{.type = parameter.type, .text = to_c(text)};
    bool fits = true;
    if (parameter.type == BW_TYPE_FLAG) {
        value.numbers[0] = text == "true";
        fits = text == "true" || text == "false";
    } else if (parameter.type == BW_TYPE_PAIR) {
        fits = parse_numbers(text, {value.numbers, 2});
    } else if (parameter.type == BW_TYPE_INTEGER || parameter.type == BW_TYPE_NUMBER) {
        fits = parse_numbers(text, {value.numbers, 1}) && value.numbers[0] >= parameter.least &&
               value.numbers[0] <= parameter.most;
    } else if (parameter.type == BW_TYPE_CHOICE) {
        const std::vector<std::string_view> names = split(parameter.choices);
        fits = std::find(names.begin(), names.end(), text) != names.end();
    }
    return fits ? std::optional(value) : std::nullopt;
}

std::string key_of(const plugin::Field<Recipe>& field) {
    return std::string(key_prefix) + field.parameter.name;
}

Error bad_key(std::string_view key, std::string_view text) {
    return {fmt::format("The terrain's key '{}' cannot be '{}'.", key, text)};
}

} // namespace

std::array<RecipeField, 28> recipe_fields() {
    using R = Recipe;
    return std::to_array<RecipeField>({
        one_of(&R::orientation, "orientation", "A wall is named by the angle that it faces",
               "ground ceiling wall0 wall90 wall180 wall270"),
        one_of(&R::waveform, "waveform", "What shapes the surface", "hills waves_x waves_y fractal image"),
        field(&R::wavelength, "wavelength", "From one crest to the next", 1, world_limit),
        field(&R::amplitude, "amplitude", "Height of a crest", 0, 65536),
        field(&R::roughness, "roughness", "Greatest height of the random bumps", 0, 65536),
        field(&R::seed, "seed", "Chooses the bumps and the fractal", 1, 32767),
        named(BW_TYPE_FILE_TO_READ, &R::image, "image", "The height map of the waveform 'image'"),
        field(&R::image_heights, "image_heights", "For black, and for white"),
        field(&R::from, "from", "The low corner: X and Y, or on a wall the distance along it and Z"),
        field(&R::to, "to", "The high corner"),
        field(&R::columns, "columns", "Divisions of the first axis", 1, 128),
        field(&R::rows, "rows", "Divisions of the second axis", 1, 128),
        field(&R::near_heights, "near_heights", "Of the two corners at the low end of the second axis"),
        field(&R::far_heights, "far_heights", "Of the two corners at its high end"),
        field(&R::linear_borders, "linear_borders", "Run the borders straight from corner to corner"),
        field(&R::snap, "snap", "Heights are multiples of this", 0, 256),
        field(&R::decimate, "decimate", "Percentage of the vertices to leave out, for brushes", 0, 100),
        named(BW_TYPE_TEXTURE, &R::texture, "texture", "Of the surface; else the current one"),
        named(BW_TYPE_TEXTURE, &R::other_texture, "other_texture", "Of the other faces; else caulk"),
        named(BW_TYPE_TEXTURE, &R::steep_texture, "steep_texture", "Of steep faces; else the surface's"),
        field(&R::steep_angle, "steep_angle", "Degrees beyond which a face is steep", 0, 90),
        field(&R::shift, "shift", "Of the textures, in texels"),
        field(&R::scale, "scale", "Units to a texel; 0 for the game's default"),
        field(&R::patches, "patches", "Make smooth patches instead of brushes"),
        field(&R::detail, "detail", "Make the brushes detail"),
        field(&R::hints, "hints", "Cover the brushes with hint brushes"),
        field(&R::terrain_key, "terrain_key", "Set the key 'terrain', for q3map's blending"),
        field(&R::replace, "replace", "Replace the selected terrain, keeping its fixed points"),
    });
}

void append_recipe(plugin::Entity& entity, const Recipe& recipe) {
    for (const RecipeField& each : recipe_fields()) {
        if (const std::string text = each.spell(recipe); text != each.field.fallback)
            entity.pairs.emplace_back(key_of(each.field), text);
    }
    int number = 0;
    for (const Pin& pin : recipe.pins)
        entity.pairs.emplace_back(
            fmt::format("{}{}", pin_key, ++number),
            fmt::format("{} {} {}", vector_text(pin.at), number_text(pin.radius), number_text(pin.rate)));
}

Result<Recipe> read_recipe(const plugin::Entity& entity) {
    Recipe recipe;
    for (const RecipeField& each : recipe_fields()) {
        const std::string_view text = entity.value(key_of(each.field));
        if (text.empty())
            continue;
        const std::optional<bw_value> value = parse_value(each.field.parameter, text);
        if (!value)
            return bad_key(key_of(each.field), text);
        each.field.store(recipe, *value);
    }
    for (const auto& [key, text] : entity.pairs) {
        if (!key.starts_with(pin_key))
            continue;
        std::array<double, 5> numbers{};
        if (!parse_numbers(text, numbers) || std::abs(numbers[4]) > max_pin_rate)
            return bad_key(key, text);
        recipe.pins.push_back({{numbers[0], numbers[1], numbers[2]}, numbers[3], numbers[4]});
    }
    return recipe;
}

} // namespace bw::gensurf
