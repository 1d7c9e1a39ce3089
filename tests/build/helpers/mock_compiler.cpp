// Takes its arguments as actions, in order. See `act`.
#include <arpa/inet.h>
#include <sys/resource.h>
#include <unistd.h>

#include <netinet/in.h>
#include <netinet/tcp.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <random>
#include <sstream>
#include <vector>

namespace {

std::string contents(const std::string& file) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return bytes.str();
}

struct Mock {
    std::vector<std::string> words;
    std::size_t next = 0;
    std::string address; // After -connect.

    const std::string& take() { return words.at(next++); }

    /// Sends a file to the monitor in pieces of 1 to `longest` bytes.
    void replay(const std::string& file, int longest) const {
        if (!address.starts_with("127.0.0.1:"))
            throw std::runtime_error("The monitor is not on the loopback address.");
        const int link = socket(AF_INET, SOCK_STREAM, 0), on = 1;
        const sockaddr_in to{AF_INET,
                             htons(static_cast<std::uint16_t>(std::stoi(address.substr(10)))),
                             {htonl(INADDR_LOOPBACK)}};
        if (connect(link, reinterpret_cast<const sockaddr*>(&to), sizeof to) != 0)
            throw std::runtime_error("Nobody listens.");
        setsockopt(link, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
        std::mt19937 random(static_cast<unsigned>(longest));
        const std::string bytes = contents(file);
        for (std::size_t sent = 0; sent < bytes.size(); usleep(20)) {
            const std::size_t size = std::min<std::size_t>(1 + (random() % longest), bytes.size() - sent);
            const ssize_t written = write(link, bytes.data() + sent, size);
            if (written < 0)
                throw std::runtime_error("The monitor hung up.");
            sent += static_cast<std::size_t>(written);
        }
        close(link);
    }

    /// Leaves a grandchild in a session of its own, which writes its process id to `file`.
    static void start_family(const std::string& file) {
        if (fork() != 0)
            return;
        if (fork() == 0) {
            setsid();
            std::ofstream(file + ".new") << getpid();
            std::filesystem::rename(file + ".new", file);
        }
        sleep(100);
        _exit(0);
    }

    void act(const std::string& action) {
        if (action == "-connect") {
            address = take();
        } else if (action == "replay") {
            const std::string& file = take();
            replay(file, std::stoi(take()));
        } else if (action == "append" || action == "append-file" || action == "append-env") {
            std::ofstream out(take(), std::ios::binary | std::ios::app);
            const std::string& what = take();
            const char* variable = std::getenv(what.c_str());
            out << (action == "append"        ? what
                    : action == "append-file" ? contents(what)
                    : variable                ? variable
                                              : "");
        } else if (action == "say") {
            std::cout << take() << std::endl;
        } else if (action == "show") {
            std::cout << contents(take()) << std::flush;
        } else if (action == "flood") {
            for (int line = std::stoi(take()); line > 0; --line)
                std::cout << "WARNING: " << line << std::string(90, '.') << '\n';
        } else if (action == "await") {
            for (const std::string& file = take(); !std::filesystem::exists(file);)
                usleep(2000);
        } else if (action == "family") {
            start_family(take());
        } else if (action == "crash") {
            const rlimit no_core{};
            setrlimit(RLIMIT_CORE, &no_core);
            std::abort();
        } else if (action == "hang") {
            sleep(100);
        } else {
            throw std::runtime_error("Told to " + action + ".");
        }
    }
};

} // namespace

int main(int argc, char** argv) {
    try {
        for (Mock mock{{argv + 1, argv + argc}}; mock.next < mock.words.size();)
            mock.act(mock.take());
        return 0;
    } catch (const std::exception& failure) {
        std::cerr << failure.what() << '\n';
        return 3;
    }
}
