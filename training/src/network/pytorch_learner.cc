// training/python/fovea_training/pointers/learner.py is the other end, and describes the messages.

#include <fmt/format.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <span>
#include <system_error>

#include "fovea/error.h"
#include "network/learner.h"

namespace fovea {
namespace {

/// A Python module whose standard input and output are a socket, so that its death raises no SIGPIPE.
class PythonModule {
  public:
    PythonModule(const std::string& python, const char* name) {
        std::array<int, 2> ends{};
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
            throw Error(std::generic_category().message(errno));
        socket_ = ends[0];
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        for (const int stream : {STDIN_FILENO, STDOUT_FILENO})
            posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
        std::array<const char*, 4> arguments{python.c_str(), "-m", name};
        const int failure = posix_spawnp(&process_, arguments[0], &actions, nullptr,
                                         const_cast<char**>(arguments.data()), environ);
        posix_spawn_file_actions_destroy(&actions);
        close(ends[1]);
        if (failure == 0) return;
        close(socket_);
        throw Error(std::generic_category().message(failure));
    }
    PythonModule(const PythonModule&) = delete;
    PythonModule& operator=(const PythonModule&) = delete;
    ~PythonModule() {
        close(socket_);
        waitpid(process_, nullptr, 0);
    }

    template <class T>
    void write(std::span<T> values) const {
        transfer(std::as_bytes(values), send, MSG_NOSIGNAL);
    }
    template <class T>
    void read(std::span<T> values) const {
        transfer(std::as_writable_bytes(values), recv, MSG_WAITALL);
    }

  private:
    void transfer(auto bytes, auto call, int flags) const {
        while (!bytes.empty()) {
            const ssize_t count = call(socket_, bytes.data(), bytes.size(), flags);
            if (count <= 0) throw Error("Python stopped early");
            bytes = bytes.subspan(count);
        }
    }

    int socket_ = -1;
    pid_t process_ = 0;
};

std::span<uchar> bytes_of(const cv::Mat& batch) {
    return {batch.data, batch.total() * batch.elemSize()};
}

class PyTorchLearner : public Learner {
  public:
    explicit PyTorchLearner(const std::string& python) : module_(python, "fovea_training.pointers.learner") {
        if (read_text() != "ready") throw Error("Python gave an unexpected answer");
    }

    void start(const Network& network, int batch, cv::Size size) override {
        const std::string bytes = network.serialise();
        request('s', batch, size.height, size.width, int(bytes.size()));
        module_.write(std::span(bytes));
    }

    void forward(const cv::Mat& inputs, cv::Mat& outputs) override {
        request('f');
        module_.write(bytes_of(inputs));
        module_.read(bytes_of(outputs));
    }

    void update(const cv::Mat& slopes, float learning_rate) override {
        request('u', learning_rate);
        module_.write(bytes_of(slopes));
    }

    Network network() override {
        request('n');
        return Network::parse(read_text());
    }

  private:
    void request(auto... fields) const { (module_.write(std::span(&fields, 1)), ...); }

    std::string read_text() const {
        std::uint32_t length = 0;
        module_.read(std::span(&length, 1));
        // Whatever else Python prints would be read as a length of hundreds of megabytes.
        if (length > 1U << 26) throw Error("Python gave an unexpected answer");
        std::string text(length, '\0');
        module_.read(std::span(text));
        return text;
    }

    PythonModule module_;
};

}  // namespace

std::unique_ptr<Learner> pytorch_learner(const std::string& python) {
    try {
        return std::make_unique<PyTorchLearner>(python);
    } catch (const Error& error) {
        throw Error(fmt::format(
            "cannot start PyTorch with {0}: {1}. The stages networks and regions need it: in Fovea's source, "
            "run `{0} -m pip install -e training/python`, or name another interpreter with --python",
            python, error.what()));
    }
}

}  // namespace fovea
