#include "monitor.hpp"

#include "feedback.hpp"
#include "steps.hpp"

// Boost.Asio 1.81 uses std::exchange without including this.
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include <thread>

namespace bw {
namespace {

using boost::asio::ip::tcp;
using namespace std::chrono_literals;

/// Takes one connection. It reads on a thread of its own, as a tool that is not heard stalls.
class Monitor {
public:
    explicit Monitor(Reporter& reporter) : reporter_(reporter), feedback_(reporter) {
        listener_.async_accept(socket_, [this](const boost::system::error_code& failure) {
            listener_.close();
            if (!failure)
                read();
        });
    }

    std::string address() const { return "127.0.0.1:" + std::to_string(listener_.local_endpoint().port()); }

    /// Listens while `tool` runs, then takes what is still on its way.
    template <class Tool>
    Status during(const Tool& tool) {
        std::jthread thread([this] { events_.run(); });
        const Status outcome = [&] {
            const std::shared_ptr<void> stop(nullptr, [this](void*) { events_.stop(); });
            return tool();
        }();
        thread.join();
        events_.restart();
        events_.poll();
        if (socket_.is_open())
            events_.run_for(2s);
        if (readable_)
            feedback_.finish();
        return outcome;
    }

private:
    void read() {
        socket_.async_read_some(boost::asio::buffer(buffer_), [this](const boost::system::error_code& failure,
                                                                     std::size_t size) {
            if (readable_) {
                const Status fed = feedback_.feed({buffer_.data(), size});
                readable_ = static_cast<bool>(fed);
                if (!fed)
                    reporter_.entry({"The rest of the tool's reports cannot be read: " + fed.error().message +
                                     ". See the log."});
            }
            if (!failure)
                read();
        });
    }

    Reporter& reporter_;
    FeedbackReader feedback_;
    bool readable_ = true;
    boost::asio::io_context events_;
    tcp::acceptor listener_{events_, {boost::asio::ip::address_v4::loopback(), 0}, false};
    tcp::socket socket_{events_};
    std::array<char, 16 << 10> buffer_{};
};

} // namespace

Status run_with_monitor(ToolCommand command, ToolOutput& output, Reporter& reporter) {
    Monitor monitor(reporter);
    command.arguments.insert(command.arguments.begin() + 1, {"-connect", monitor.address()});
    return monitor.during([&] { return run_plainly(std::move(command), output, reporter); });
}

} // namespace bw
