#include "command.h"

#include "fovea/error.h"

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

std::map<std::string, std::vector<std::string>> parse_filters(const std::vector<std::string>& given) {
    std::map<std::string, std::vector<std::string>> filters;
    for (const std::string& filter : given) {
        const size_t equals = filter.find('=');
        if (equals == std::string::npos) throw RequestError("the filter '" + filter + "' is not NAME=VALUE");
        filters[filter.substr(0, equals)].push_back(filter.substr(equals + 1));
    }
    return filters;
}

}  // namespace fovea::app
