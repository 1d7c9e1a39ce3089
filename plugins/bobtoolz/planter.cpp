// Putting entities on the ground: new ones with the mouse, and selected ones from where they hang.
#include "bobtoolz.hpp"

#include <bw/kit/path.hpp>
#include <bw/kit/scanner.hpp>

#include <random>

namespace bw::bobtoolz {
namespace {

struct Planting {
    std::string classname = "misc_model";
    std::optional<std::string> models; // Separated by semicolons.
    double offset = 0;
    Vec2 pitch{0, 0}, yaw{0, 360}, scale{1, 1}; // Least and most.
    std::optional<std::string> link;
};

struct Planter {
    Planting planting;
    Id last = no_id; // The end of the chain.
    std::minstd_rand random;

    /// Rounded to two decimals, to keep the file readable.
    double within(const Vec2& range) {
        return std::round(glm::mix(range.x, range.y, std::uniform_real_distribution()(random)) * 100) / 100;
    }
};

/// One line of a planting file, after its first word. False if it makes no sense.
bool read_setting(Planting& planting, const std::string& key, std::string_view rest) {
    const std::vector<std::string_view> words = split(rest);
    const std::string text(rest.size() > 1 && rest.starts_with('"') && rest.ends_with('"')
                               ? rest.substr(1, rest.size() - 2)
                               : rest);
    if (text.empty())
        return false;
    const std::optional<double> least = parse_number(words.front()), most = parse_number(words.back());
    const bool numbers = least && most && std::max(std::abs(*least), std::abs(*most)) <= world_limit;
    if (key == "entity")
        planting.classname = text;
    else if (key == "model")
        (planting.models ? planting.models->append(";") : planting.models.emplace()) +=
            with_forward_slashes(text);
    else if (key == "link")
        planting.link = text;
    else if (key == "offset" && numbers && words.size() == 1)
        planting.offset = *least;
    else if ((key == "pitch" || key == "yaw" || key == "scale") && numbers && words.size() <= 2)
        (key == "pitch" ? planting.pitch : key == "yaw" ? planting.yaw : planting.scale) = {*least, *most};
    else
        return key == "numlinks"; // Other editors count links with it; names here never repeat.
    return true;
}

Result<Planting> parse_planting(std::string_view text) {
    if (is_utf16(text))
        return Error{"The file is saved as UTF-16. Save it as UTF-8."};
    Planting planting;
    Scanner scanner(text);
    for (scanner.skip_blank(); !scanner.at_end(); scanner.skip_blank()) {
        Error unknown = scanner.error("Expected entity, model or link with a name, offset with a number, or "
                                      "pitch, yaw or scale with two numbers.");
        const std::string key = lower(scanner.take_word());
        const std::string_view line = scanner.take_line();
        if (!read_setting(planting, key, trim(line.substr(0, line.find("//")))))
            return unknown;
    }
    return planting;
}

/// The first surface that would stop something falling. With `only_drawn`, caulk and sky do not.
Result<std::optional<Vec3>> ground_along(const Editor& editor, const Ray& ray, bool only_drawn) {
    constexpr std::size_t most_passed = 256;
    std::vector<Id> passed;
    while (passed.size() < most_passed) {
        const std::optional<Hit> hit = editor.pick(ray, primitive_kinds, passed);
        if (!hit)
            break;
        passed.push_back(hit->id);
        BW_TRY(brushes, editor.brushes({&hit->id, 1}));
        BW_TRY(patches, editor.patches({&hit->id, 1}));
        const Surface& surface =
            brushes.empty() ? patches.at(0).surface : brushes[0].faces.at(hit->face).surface;
        const bw_texture_info info = editor.texture(surface.texture);
        const bool trigger =
            iends_with(surface.texture, "trigger"); // Its material must be solid, to be touched.
        if (!trigger && !info.nonsolid && !info.liquid && !(only_drawn && (info.nodraw || info.sky)))
            return std::optional(hit->point);
    }
    return std::optional<Vec3>();
}

/// A whole number, and never inside the ground.
double resting_height(const Vec3& ground) {
    return std::ceil(ground.z - weld_epsilon);
}

Status plant(Edit& edit, Planter& planter, const Ray& ray) {
    BW_TRY(ground, ground_along(edit, ray, true));
    if (!ground) {
        BW_TRY(bare, ground_along(edit, ray, false)); // A map that is still all caulk.
        ground = bare;
    }
    if (!ground)
        return Error{"There is no ground under the pointer."};

    const Planting& planting = planter.planting;
    Entity entity(planting.classname);
    entity.set("origin", Vec3(round(Vec2(*ground)), resting_height(*ground) + planting.offset));
    const std::string list = planting.models.value_or("");
    if (const std::vector<std::string_view> models = split(list, ";"); !models.empty())
        entity.set("model", models[planter.random() % models.size()]);
    const double pitch = planter.within(planting.pitch), yaw = planter.within(planting.yaw);
    if (pitch != 0)
        entity.set("angles", Vec3(pitch, yaw, 0));
    else if (yaw != 0)
        entity.set("angle", number_text(yaw < 0 ? yaw + 360 : yaw)); // -1 and -2 mean up and down.
    if (const double scale = planter.within(planting.scale); scale != 1)
        entity.set("modelscale", number_text(scale));
    if (planting.link) {
        BW_TRY(names, FreshNames::of(edit, name_key(edit)));
        const std::string name = names.next(*planting.link);
        entity.set(name_key(edit), name);
        if (Result<Entity> last = edit.entity(planter.last)) { // It may have been undone.
            last->set("target", name);
            BW_CHECK(edit.replace(*last));
        }
    }
    BW_TRY(id, edit.add(entity));
    planter.last = id;
    return {};
}

Status drop(Edit& edit, double model_offset) {
    BW_TRY(entities, edit.entities(edit.selected(entity_kind)));
    std::vector<Entity> dropped;
    for (Entity& entity : entities) {
        if (entity.bounds.empty())
            continue;
        const Vec3 origin = entity.origin().value_or(Vec3(0));
        const double clearance =
            entity.value("model").empty() ? origin.z - entity.bounds.min.z : model_offset;
        // From a little higher, so that what already stands on the ground finds that ground again.
        const Vec3 start = origin + Vec3(0, 0, 1 + std::max(-clearance, 0.0));
        BW_TRY(ground, ground_along(edit, {start, {0, 0, -1}}, false));
        if (ground) {
            entity.set("origin", Vec3(origin.x, origin.y, resting_height(*ground) + clearance));
            dropped.push_back(std::move(entity));
        }
    }
    return dropped.empty() ? Error{"No selected point entity has ground below it."} : edit.replace(dropped);
}

struct FileArgs {
    std::string path;
};

Action planter_action(const char* id, const char* title, const char* help) {
    return {.id = id, .title = title, .help = help, .section = planter_section};
}

} // namespace

void add_planter(Editor editor) {
    const auto planter = std::make_shared<Planter>();
    const auto adopt = [planter](Session&, const Planting& planting) -> Status {
        if (std::min(planting.scale.x, planting.scale.y) < 0.01)
            return Error{"A scale must be at least 0.01."};
        planter->planting = planting;
        planter->last = no_id;
        return {};
    };
    const auto input = [planter](Session& session, const Input& event) -> Result<bool> {
        if (event.type == BW_INPUT_CANCEL)
            planter->last = no_id;
        if (!event.presses(BW_BUTTON_LEFT) || event.shift || event.ctrl || event.alt)
            return false;
        if (event.view.flat() && event.view.kind != BW_VIEW_TOP)
            return Error{"Plant in the camera or the top view."};
        BW_CHECK(plant(session, *planter, event.ray));
        return true;
    };
    editor.add_tool(
        planter_action("bobtoolz.plant", "Planter", "Put an entity on the ground with each click."),
        {.hint = "Click the ground in the camera or the top view to plant. Esc ends.", .input = input});
    editor.add_command(
        planter_action("bobtoolz.planting", "Planter Settings...", "Choose what the planter plants."), adopt,
        option(&Planting::classname, "class", "Of the entities").as(BW_TYPE_CLASSNAME),
        option(&Planting::models, "models", "To choose among, separated by semicolons"),
        option(&Planting::offset, "offset", "Height above the ground").within(-4096, 4096),
        option(&Planting::pitch, "pitch", "Least and most, in degrees"),
        option(&Planting::yaw, "yaw", "Least and most, in degrees"),
        option(&Planting::scale, "scale", "Least and most"),
        option(&Planting::link, "link", "A name, to make each entity target the next"));
    editor.add_command(
        planter_action("bobtoolz.load_planting", "Load Planter Settings...",
                       "Read what to plant from a text file."),
        [adopt](Session& session, const FileArgs& args) -> Status {
            BW_TRY(text, session.host().read_file(args.path));
            BW_TRY(planting, in_file(parse_planting(text), args.path));
            return in_file(adopt(session, planting), args.path);
        },
        required(&FileArgs::path, "path", "A planting file").as(BW_TYPE_FILE_TO_READ));
    editor.add_command({.id = "bobtoolz.drop",
                        .title = "Drop Entities",
                        .help = "Lower the selected point entities to the ground.",
                        .section = planter_section,
                        .needs = BW_NEEDS_ENTITIES},
                       [planter](Edit& edit) { return drop(edit, planter->planting.offset); });
    on_opening(editor, [planter] { planter->last = no_id; });
}

} // namespace bw::bobtoolz
