#include "render/asset_cache.hpp"

#include "base/parallel.hpp"
#include "render/asset_loader.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <chrono>
#include <deque>

namespace bw::render {
namespace {

using Clock = std::chrono::steady_clock;

/// Each picture takes processor time from the decoders, so unfinished ones are kept few.
constexpr std::chrono::milliseconds wake_interval{400};

template <class Value>
struct Slot {
    Value value;
    bool used = true;
};

struct LookHash {
    std::size_t operator()(const LookKey& key) const {
        return key.texture.index() + (std::uint64_t{key.flags} << 16) + (std::uint64_t{key.contents} << 32);
    }
};

struct ModelOrder {
    bool operator()(const ModelChoice& a, const ModelChoice& b) const {
        return std::tie(a.path, a.skin, a.frame) < std::tie(b.path, b.skin, b.frame);
    }
};

/// Runs loads on the workers, first come first served, and keeps their results for the owner's thread.
class LoadQueue {
public:
    using Delivery = std::function<void()>;
    using Load = std::function<Delivery()>;

    explicit LoadQueue(std::function<void()> wake) : wake_(std::move(wake)) {}
    ~LoadQueue() {
        const std::scoped_lock lock(mutex_);
        waiting_.clear();
    }

    void add(Load load) {
        {
            const std::scoped_lock lock(mutex_);
            if (unfinished_++ == 0)
                last_wake_ = Clock::now();
            waiting_.push_back(std::move(load));
        }
        ++undelivered_;
        // Jobs start in any order, so each takes the oldest load.
        jobs_.run_unattended([this] { run_next(); });
    }

    void deliver() {
        std::unique_lock lock(mutex_);
        const std::vector<Delivery> finished = std::exchange(finished_, {});
        lock.unlock();
        undelivered_ -= finished.size();
        for (const Delivery& delivery : finished)
            delivery();
    }

    bool busy() const { return undelivered_ != 0; }
    void wait() { jobs_.wait(); }

private:
    void run_next() {
        std::unique_lock lock(mutex_);
        if (waiting_.empty())
            return;
        const Load load = std::move(waiting_.front());
        waiting_.pop_front();
        lock.unlock();
        Delivery delivery = load();
        lock.lock();
        finished_.push_back(std::move(delivery));
        if (--unfinished_ != 0 && Clock::now() - last_wake_ < wake_interval)
            return;
        last_wake_ = Clock::now();
        lock.unlock();
        if (wake_)
            wake_();
    }

    std::function<void()> wake_;
    std::size_t undelivered_ = 0; // The owner's alone.
    std::mutex mutex_;
    std::deque<Load> waiting_;
    std::vector<Delivery> finished_;
    std::size_t unfinished_ = 0;
    Clock::time_point last_wake_;
    JobGroup jobs_; // Last: it waits for the jobs that use the rest.
};

} // namespace

struct AssetCache::State {
    State(const Game& source, std::function<void()> wake) : game(source), queue(std::move(wake)) {}

    template <class Key, class Value>
    void load(const Key& key, const std::shared_ptr<Slot<Value>>& slot) {
        queue.add([this, key, weak = std::weak_ptr(slot), by = loader]() -> LoadQueue::Delivery {
            constexpr bool is_look = std::is_same_v<Value, Look>;
            Value value;
            if (weak.expired())
                return [] {};
            if constexpr (is_look)
                value = by->look(key);
            else
                value = by->figure(key);
            return [this, weak, by, value = std::move(value)]() mutable {
                // A load from before a reload may finish after the one that replaces it.
                if (const auto target = weak.lock(); target && by == loader) {
                    target->value = std::move(value);
                    (is_look ? arrivals.looks : arrivals.figures) = true;
                }
            };
        });
    }

    template <class Slots, class Key, class Value>
    const Value& use(Slots& slots, const Key& key, const Value& meanwhile) {
        std::shared_ptr<Slot<Value>>& slot = slots[key];
        if (!slot) {
            slot = std::make_shared<Slot<Value>>(Slot<Value>{meanwhile});
            load(key, slot);
        }
        slot->used = true;
        return slot->value;
    }

    void for_each_slot(const auto& visit) {
        for (auto& [key, slot] : looks)
            visit(key, slot);
        for (auto& [key, slot] : figures)
            visit(key, slot);
    }

    const Game& game;
    const Look blank{mipmapped(plain_image(255, 255, 255))};
    const Look grey{mipmapped(plain_image(112, 114, 120))};
    std::shared_ptr<AssetLoader> loader = std::make_shared<AssetLoader>(game);
    boost::unordered_flat_map<LookKey, std::shared_ptr<Slot<Look>>, LookHash> looks;
    std::map<ModelChoice, std::shared_ptr<Slot<Figure>>, ModelOrder> figures;
    Arrivals arrivals;
    LoadQueue queue;
};

AssetCache::AssetCache(const Game& game, std::function<void()> wake)
    : state_(std::make_unique<State>(game, std::move(wake))) {}

AssetCache::~AssetCache() = default;

const Look& AssetCache::look(const LookKey& key) {
    return state_->use(state_->looks, key, state_->grey);
}

const Figure& AssetCache::figure(const ModelChoice& choice) {
    return state_->use(state_->figures, choice, Figure{});
}

const Look& AssetCache::blank() const {
    return state_->blank;
}

AssetCache::Arrivals AssetCache::receive() {
    state_->queue.deliver();
    return std::exchange(state_->arrivals, {});
}

bool AssetCache::loading() const {
    return state_->queue.busy();
}

void AssetCache::wait() {
    state_->queue.wait();
}

void AssetCache::reload() {
    state_->loader = std::make_shared<AssetLoader>(state_->game);
    state_->for_each_slot([&](const auto& key, const auto& slot) { state_->load(key, slot); });
}

void AssetCache::mark_all_unused() {
    state_->for_each_slot([](const auto&, const auto& slot) { slot->used = false; });
}

void AssetCache::drop_unused() {
    const auto unused = [](const auto& entry) { return !entry.second->used; };
    erase_if(state_->looks, unused);
    erase_if(state_->figures, unused);
}

} // namespace bw::render
