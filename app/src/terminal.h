#pragma once

#include <string>
#include <string_view>

#include "command.h"

namespace fovea::app {

/// With a space for each control character, so that a caption or a file's name cannot send the terminal
/// commands.
std::string printable(std::string_view text);

/// One line on standard error.
void print_error(std::string_view message);

/// Names and counts the items that a command refuses.
class Refusals {
  public:
    void add(std::string_view origin, std::string_view cause);
    /// Prints their number, if there are any.
    Status sum_up() const;

  private:
    size_t count_ = 0;
};

}  // namespace fovea::app
