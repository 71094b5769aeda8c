#include "command.h"

namespace fovea::app {

Command::Command(std::string name, std::string summary, std::string example, std::vector<Option> options,
                 std::function<Status()> run)
    : name(std::move(name)),
      summary(std::move(summary)),
      example(std::move(example)),
      options(std::move(options)),
      run(std::move(run)) {
    all_commands().push_back(this);
}

std::vector<const Command*>& all_commands() {
    static std::vector<const Command*> commands;
    return commands;
}

}  // namespace fovea::app
