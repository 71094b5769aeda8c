#pragma once

#include <unistd.h>
#include <xapian.h>

#include <thread>

#include "support/process.h"

namespace fovea::test {

struct ShardServer {
    // Ports below the ephemeral range, and apart for test programs that run at once.
    ShardServer(const std::filesystem::path& shard, int number)
        : address("127.0.0.1:" + std::to_string(20'000 + getpid() % 2000 * 4 + number)),
          process({"xapian-tcpsrv", "--interface", "127.0.0.1", "--port", address.substr(10), shard}) {
        for (int tries = 0; tries < 500; ++tries) {
            try {
                Xapian::Remote::open("127.0.0.1", std::stoi(address.substr(10)));
                return;
            } catch (const Xapian::NetworkError&) {
                std::this_thread::sleep_for(std::chrono::milliseconds(20));
            }
        }
        BOOST_FAIL("xapian-tcpsrv did not start: " << process.err());
    }

    std::string address;
    Process process;
};

}  // namespace fovea::test
