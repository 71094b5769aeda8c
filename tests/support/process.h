#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "support/files.h"

namespace fovea::test {

/// The program `fovea` of this build.
std::string program_path();

struct Outcome {
    int status = 0;  ///< The exit status, or 128 plus the signal.
    std::string out, err;
};

/// A child process, killed with the object. The program "fovea" is the one just built.
class Process {
  public:
    explicit Process(std::vector<std::string> words);
    ~Process();

    void signal(int number) const;
    /// What it has written so far.
    std::string out() const;
    std::string err() const;
    Outcome wait();

  private:
    ScratchFolder streams_;
    pid_t pid_ = 0;
};

inline Outcome run(std::vector<std::string> words) {
    return Process(std::move(words)).wait();
}

}  // namespace fovea::test
