#include "cli/CommandLine.h"

#include "cli/Command.h"
#include "cli/Console.h"
#include "tileweld/base/Listing.h"
#include "tileweld/base/Text.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace tileweld::cli {
namespace {

std::string exampleLine(const CommandEntry& entry, const std::string& example)
{
    return "  tileweld-cli " + entry.name + ' ' + example + '\n';
}

CLI::Option* addToParser(CLI::App& command, const Argument& argument)
{
    if (bool* const* flag = std::get_if<bool*>(&argument.target)) {
        return command.add_flag(argument.name, **flag, argument.help);
    }
    if (const auto* list = std::get_if<std::vector<std::string>*>(&argument.target)) {
        return command.add_option(argument.name, **list, argument.help)->allow_extra_args(false);
    }
    const auto store = [name = argument.name](const auto& target, const auto&... texts) {
        try {
            target(texts...);
        } catch (const Error& error) {
            throw CLI::ValidationError(name, error.message().cause);
        }
    };
    if (const auto* pair = std::get_if<Argument::StorePair>(&argument.target)) {
        using Texts = std::pair<std::string, std::string>;
        return command.add_option_function<Texts>(
            argument.name,
            [store, target = *pair](const Texts& texts) { store(target, texts.first, texts.second); },
            argument.help);
    }
    return command.add_option_function<std::string>(
        argument.name,
        [store, target = std::get<Argument::Store>(argument.target)](const std::string& text) {
            store(target, text);
        },
        argument.help);
}

void declareCommands(CLI::App& program, const std::vector<CommandEntry>& commands)
{
    std::string overview = "Examples:\n";
    for (const CommandEntry& entry : commands) {
        CLI::App& command = *program.add_subcommand(entry.name, entry.summary)->group("Commands");
        Arguments arguments;
        entry.command->declare(arguments);
        for (const Argument& argument : arguments.all()) {
            addToParser(command, argument)->type_name(argument.valueName)->required(argument.isRequired);
        }
        std::string examples = "Examples:\n";
        for (const std::string& example : entry.examples) {
            examples += exampleLine(entry, example);
        }
        command.footer(examples);
        overview += exampleLine(entry, entry.examples.front());
    }
    program.footer(overview + "\n`tileweld-cli COMMAND --help` gives a command's options.\n" +
                   exitStatusHelp);
}

Error noSuchCommand(const std::vector<std::string>& words, const std::vector<CommandEntry>& commands)
{
    const std::string names = listed(commands, &CommandEntry::name);
    const std::string problem =
        words.empty() ? "name a command" : "there is no command " + inQuotes(words[0]);
    return Error({.cause = problem + "; the commands are " + names + "\nSee `tileweld-cli --help`."});
}

/// CLI11 wants the words last to first, and knows a negative number from an option by its first digit.
std::vector<std::string> inParserForm(std::vector<std::string> words)
{
    for (std::string& word : words) {
        if (word.starts_with("-.") && parseNumber(word)) {
            word.insert(1, "0");
        }
    }
    std::ranges::reverse(words);
    return words;
}

} // namespace

int runCommandLine(const std::vector<std::string>& words)
{
    CLI::App program(programSummary, "tileweld-cli");
    program.set_version_flag("--version", "tileweld-cli " TILEWELD_VERSION);
    program.get_formatter()->label("SUBCOMMAND", "COMMAND");
    program.require_subcommand(0, 1);
    const std::vector<CommandEntry> commands = allCommands();
    declareCommands(program, commands);

    try {
        program.parse(inParserForm(words));
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        program.exit(request, text);
        printResult(text.str());
        return exitDone;
    } catch (const CLI::ParseError& error) {
        if (!program.get_subcommands().empty()) {
            const std::string name = program.get_subcommands().front()->get_name();
            throw Error({.cause = error.what() + ("\nSee `tileweld-cli " + name + " --help`.")});
        }
    }
    for (const CommandEntry& entry : commands) {
        if (program.got_subcommand(entry.name)) {
            return entry.command->run();
        }
    }
    throw noSuchCommand(words, commands);
}

} // namespace tileweld::cli
