#include "CommandLine.h"

#include "Command.h"
#include "Console.h"
#include "Text.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace tileweld::cli {
namespace {

std::string exampleLine(const CommandEntry& entry, const std::string& example)
{
    return "  tileweld-cli " + entry.name + ' ' + example + '\n';
}

void declareCommands(CLI::App& program, const std::vector<CommandEntry>& commands)
{
    std::string overview = "Examples:\n";
    for (const CommandEntry& entry : commands) {
        CLI::App& command = *program.add_subcommand(entry.name, entry.summary)->group("Commands");
        Arguments arguments(command);
        entry.command->declare(arguments);
        std::string examples = "Examples:\n";
        for (const std::string& example : entry.examples) {
            examples += exampleLine(entry, example);
        }
        command.footer(examples);
        overview += exampleLine(entry, entry.examples.front());
    }
    program.footer(overview + "\n`tileweld-cli COMMAND --help` gives a command's options.\n"
                              "The exit status is 0 when done, and 2 for bad input or usage.");
}

Error noSuchCommand(const std::vector<std::string>& words, const std::vector<CommandEntry>& commands)
{
    std::string names;
    for (const CommandEntry& entry : commands) {
        names += (names.empty() ? "" : ", ") + entry.name;
    }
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

void Arguments::addValue(const std::string& name, const std::string& valueName, const std::string& help,
                         const std::function<void(const std::string&)>& store)
{
    m_command->add_option_function<std::string>(name, store, help)
        ->type_name(valueName)
        ->required(!name.starts_with('-'));
}

void Arguments::addFlag(const std::string& name, bool& value, const std::string& help)
{
    m_command->add_flag(name, value, help);
}

void Arguments::addText(const std::string& name, const std::string& valueName, std::string& value,
                        const std::string& help)
{
    addValue(name, valueName, help, [&value](const std::string& text) { value = text; });
}

void Arguments::addPath(const std::string& name, const std::string& valueName, std::filesystem::path& value,
                        const std::string& help)
{
    addValue(name, valueName, help, [name, &value](const std::string& text) {
        if (text.empty()) {
            throw CLI::ValidationError(name, "the file's name is empty");
        }
        value = pathFromUtf8(text);
    });
}

void Arguments::addNumber(const std::string& name, const std::string& valueName, std::optional<double>& value,
                          const std::string& help)
{
    addValue(name, valueName, help, [name, &value](const std::string& text) {
        value = parseNumber(text);
        if (!value) {
            throw CLI::ValidationError(name, inQuotes(text) + " is not a number");
        }
    });
}

void Arguments::addList(const std::string& name, const std::string& valueName,
                        std::vector<std::string>& values, const std::string& help)
{
    m_command->add_option(name, values, help)->type_name(valueName)->allow_extra_args(false);
}

void Arguments::require(const std::string& name)
{
    m_command->get_option(name)->required();
}

int runCommandLine(const std::vector<std::string>& words)
{
    CLI::App program(
        "Welds a tile map's collision shapes into seamless polygons, and tests and exports them.",
        "tileweld-cli");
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
