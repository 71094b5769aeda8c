#pragma once

#include <functional>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace fovea::app {

/// Exit statuses. A command that throws ends with `failed`.
enum Status { succeeded = 0, failed = 1, bad_usage = 2, some_items_failed = 3, interrupted = 130 };

struct Option {
    std::string name;  ///< "--limit", or "INDEX" for a positional argument.
    std::variant<bool*, unsigned*, double*, std::string*, std::vector<std::string>*> target;
    std::string help;
    bool required = false;
    std::vector<std::string> choices;
};

/// A subcommand. Each file of commands/ defines one at namespace scope, which adds it to the program.
/// Only program.cc sees CLI11, which is slow to compile.
struct Command {
    Command(std::string name, std::string summary, std::string example, std::vector<Option> options,
            std::function<Status()> run);

    std::string name, summary, example;
    std::vector<Option> options;
    std::function<Status()> run;
};

std::vector<const Command*>& all_commands();

/// From the values of --filter, each NAME=VALUE. Throws RequestError.
std::map<std::string, std::vector<std::string>> parse_filters(const std::vector<std::string>& given);

/// Runs the command that the arguments name, and reports what it throws.
Status run_program(int argc, char** argv);

}  // namespace fovea::app
