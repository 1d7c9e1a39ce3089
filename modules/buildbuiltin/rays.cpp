// The only file that knows Embree.
#include "rays.hpp"

#include <embree3/rtcore.h>

#include <algorithm>
#include <cmath>

namespace bw::compiler {

namespace {

constexpr float density_per_halving = 32;
constexpr int opaque_density = 255;
constexpr float ray_start = 1.0F / 32; // Clear of a face that the ray starts on.
/// Rays between points of the grid often meet an edge exactly, and would pass a screen's two triangles there.
constexpr glm::vec3 off_grid(0.0079F, 0.0031F, 0.0013F);

using Device = std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)>;
using Scene = std::unique_ptr<RTCSceneTy, decltype(&rtcReleaseScene)>;

struct Query : RTCIntersectContext {
    explicit Query(const RayPacket& rays) {
        rtcInitIntersectContext(this);
        for (int lane = 0; lane < lane_count; ++lane) {
            active[lane] = rays.length[lane] > ray_start ? -1 : 0;
            packet.ray.org_x[lane] = rays.from.x[lane] + off_grid.x;
            packet.ray.org_y[lane] = rays.from.y[lane] + off_grid.y;
            packet.ray.org_z[lane] = rays.from.z[lane] + off_grid.z;
            packet.ray.tnear[lane] = ray_start;
            packet.ray.time[lane] = 0;
            packet.ray.mask[lane] = ~0U;
            packet.ray.id[lane] = lane;
            packet.ray.flags[lane] = 0;
            packet.hit.geomID[lane] = RTC_INVALID_GEOMETRY_ID;
        }
        std::copy_n(rays.direction.x.data(), lane_count, packet.ray.dir_x);
        std::copy_n(rays.direction.y.data(), lane_count, packet.ray.dir_y);
        std::copy_n(rays.direction.z.data(), lane_count, packet.ray.dir_z);
        std::copy_n(rays.length.data(), lane_count, packet.ray.tfar);
    }

    bool hit(int lane) const { return packet.hit.geomID[lane] != RTC_INVALID_GEOMETRY_ID; }

    alignas(32) int active[lane_count];
    RTCRayHit8 packet;
    std::array<glm::ivec3, lane_count> densities{};
};

void pass_screen(const RTCFilterFunctionNArguments* call) {
    auto& query = *static_cast<Query*>(call->context);
    for (unsigned i = 0; i < call->N; ++i) {
        if (call->valid[i] == 0)
            continue;
        const Blocker& blocker =
            static_cast<const Blocker*>(call->geometryUserPtr)[RTCHitN_primID(call->hit, call->N, i)];
        const float u = RTCHitN_u(call->hit, call->N, i), v = RTCHitN_v(call->hit, call->N, i);
        glm::ivec3& density = query.densities[RTCRayN_id(call->ray, call->N, i)];
        density += blocker.screen->density_at(blocker.texture[0] * (1 - u - v) + blocker.texture[1] * u +
                                              blocker.texture[2] * v);
        if (any(lessThan(density, glm::ivec3(opaque_density))))
            call->valid[i] = 0;
    }
}

void ignore_hits(const RTCFilterFunctionNArguments* call) {
    std::fill_n(call->valid, call->N, 0);
}

void attach(RTCDevice device, RTCScene scene, std::span<Blocker> blockers) {
    if (blockers.empty())
        return;
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    auto* corners = static_cast<glm::vec3*>(rtcSetNewGeometryBuffer(
        geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(glm::vec3), 3 * blockers.size()));
    auto* indices = static_cast<unsigned*>(rtcSetNewGeometryBuffer(
        geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(unsigned), blockers.size()));
    for (unsigned i = 0; corners && indices && i < 3 * blockers.size(); ++i) {
        corners[i] = blockers[i / 3].corners[i % 3];
        indices[i] = i;
    }
    if (blockers.front().screen) {
        rtcSetGeometryUserData(geometry, blockers.data());
        rtcSetGeometryOccludedFilterFunction(geometry, pass_screen);
        rtcSetGeometryIntersectFilterFunction(geometry, ignore_hits);
    }
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
}

Scene make_scene(RTCDevice device, std::span<Blocker> opaque, std::span<Blocker> screens) {
    Scene scene(rtcNewScene(device), rtcReleaseScene);
    rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_ROBUST); // No ray slips between two triangles.
    attach(device, scene.get(), opaque);
    attach(device, scene.get(), screens);
    rtcCommitScene(scene.get());
    return scene;
}

} // namespace

Screen::Screen(const Pixels& image, bool by_alpha, bool by_color) : size_(image.width, image.height) {
    std::array<int, 256> density_of{opaque_density};
    for (int share = 1; share < 256; ++share)
        density_of[share] =
            static_cast<int>(-density_per_halving * std::log2(static_cast<float>(share) / 255));
    densities_.reserve(image.rgba.size() / 4);
    for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
        const std::uint8_t* texel = &image.rgba[at];
        glm::ivec3 density(by_alpha ? density_of[255 - texel[3]] : 0);
        if (by_color)
            density += glm::ivec3(density_of[texel[0]], density_of[texel[1]], density_of[texel[2]]);
        densities_.emplace_back(min(density, opaque_density));
    }
}

glm::ivec3 Screen::density_at(const glm::vec2& texture) const {
    const glm::ivec2 texel = clamp(glm::ivec2(fract(texture) * glm::vec2(size_)), glm::ivec2(0), size_ - 1);
    return densities_[texel.y * size_.x + texel.x];
}

struct Tracer::Scenes {
    std::vector<Blocker> blockers; // The sky, then what else is opaque, then screens.
    Device device{rtcNewDevice(nullptr), rtcReleaseDevice};
    Scene all{nullptr, rtcReleaseScene}, sky{nullptr, rtcReleaseScene};
};

Result<Tracer> Tracer::create(std::vector<Blocker> blockers) {
    const auto scenes = std::make_shared<Scenes>(std::move(blockers));
    RTCDevice device = scenes->device.get();
    if (!device)
        return Error{"Embree, which traces the light, does not run on this processor."};
    const auto first = scenes->blockers.begin(), last = scenes->blockers.end();
    const auto screens = std::stable_partition(first, last, [](const Blocker& each) { return !each.screen; });
    const auto walls = std::stable_partition(first, screens, [](const Blocker& each) { return each.sky; });
    scenes->all = make_scene(device, {first, screens}, {screens, last});
    scenes->sky = make_scene(device, {first, walls}, {});
    if (const RTCError error = rtcGetDeviceError(device); error != RTC_ERROR_NONE)
        return Error{"Embree, which traces the light, failed with error " + std::to_string(error) + "."};
    Tracer tracer;
    tracer.scenes_ = scenes;
    return tracer;
}

VectorLanes Tracer::transmit(const RayPacket& rays) const {
    Query query(rays);
    rtcOccluded8(query.active, scenes_->all.get(), &query, &query.packet.ray);
    VectorLanes shares;
    for (int lane = 0; lane < lane_count; ++lane) {
        if (query.active[lane] != 0 && query.packet.ray.tfar[lane] < 0)
            shares.set(lane, glm::vec3(0));
        else if (query.densities[lane] == glm::ivec3(0))
            shares.set(lane, glm::vec3(1));
        else
            shares.set(lane, exp2(glm::vec3(query.densities[lane]) / -density_per_halving));
    }
    return shares;
}

Lanes Tracer::distances_to_sky(const RayPacket& rays) const {
    Query query(rays);
    rtcIntersect8(query.active, scenes_->sky.get(), &query, &query.packet);
    Lanes distances;
    for (int lane = 0; lane < lane_count; ++lane)
        distances[lane] = query.hit(lane) ? query.packet.ray.tfar[lane] : 0;
    return distances;
}

std::array<RayHit, lane_count> Tracer::first_hits(const RayPacket& rays) const {
    Query query(rays);
    rtcIntersect8(query.active, scenes_->all.get(), &query, &query.packet);
    std::array<RayHit, lane_count> hits;
    for (int lane = 0; lane < lane_count; ++lane) {
        if (!query.hit(lane))
            continue;
        const float u = query.packet.hit.u[lane], v = query.packet.hit.v[lane];
        hits[lane] = {&scenes_->blockers[query.packet.hit.primID[lane]],
                      {1 - u - v, u, v},
                      query.packet.ray.tfar[lane]};
    }
    return hits;
}

} // namespace bw::compiler
