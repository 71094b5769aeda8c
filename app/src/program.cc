#include <fmt/format.h>
#include <xapian.h>

#include <CLI/CLI.hpp>

#include "command.h"
#include "fovea/error.h"
#include "terminal.h"

namespace fovea::app {
namespace {

template <class Value>
CLI::Option* add_option(CLI::App& parser, const Option& option, Value* target) {
    if constexpr (std::is_same_v<Value, bool>) {
        return parser.add_flag(option.name, *target, option.help);
    } else if constexpr (std::is_same_v<Value, std::vector<std::string>>) {
        // A repeatable flag takes one value at a time, so that it cannot swallow the arguments after it.
        return parser.add_option(option.name, *target, option.help)->allow_extra_args(option.name[0] != '-');
    } else {
        return parser.add_option(option.name, *target, option.help)->capture_default_str();
    }
}

void add_command(CLI::App& program, const Command& command) {
    CLI::App& parser = *program.add_subcommand(command.name, command.summary);
    parser.footer("Example:\n  " + command.example);
    for (const Option& option : command.options) {
        CLI::Option* added =
            std::visit([&](auto* target) { return add_option(parser, option, target); }, option.target);
        added->required(option.required);
        if (!option.choices.empty()) added->check(CLI::IsMember(option.choices));
    }
}

Status parse_and_run(int argc, char** argv) {
    CLI::App program("Finds figures in biomedical articles, by text and by image region.", "fovea");
    program.set_version_flag("--version", FOVEA_VERSION);
    program.require_subcommand(0, 1);
    std::ranges::sort(all_commands(), {}, &Command::name);
    for (const Command* command : all_commands()) add_command(program, *command);
    if (argc > 1 && argv[1][0] != '-' &&
        std::ranges::count(all_commands(), std::string(argv[1]), &Command::name) == 0) {
        print_error(fmt::format("there is no command '{}'; 'fovea --help' lists them", argv[1]));
        return bad_usage;
    }
    try {
        program.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? succeeded : bad_usage;
    }
    for (const Command* command : all_commands()) {
        if (program.got_subcommand(command->name)) return command->run();
    }
    fmt::print(stderr, "{}", program.help());
    return bad_usage;
}

}  // namespace

Status run_program(int argc, char** argv) {
    try {
        const Status status = parse_and_run(argc, argv);
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw Error("cannot write the output");
        return status;
    } catch (const Xapian::Error& error) {
        print_error(error.get_description());
    } catch (const std::exception& error) {
        print_error(error.what());
    }
    return failed;
}

}  // namespace fovea::app
