#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI { // NOLINT(readability-identifier-naming)
class App;
}

namespace tileweld::cli {

constexpr int exitDone = 0;
constexpr int exitBadInput = 2;

/// Ties a command's arguments to its variables. A name without a leading `-` is a positional argument,
/// which is required. CLI11 does the parsing; going through here keeps its header out of the commands.
class Arguments {
public:
    explicit Arguments(CLI::App& command) : m_command(&command) {}

    void addFlag(const std::string& name, bool& value, const std::string& help);
    void addText(const std::string& name, const std::string& valueName, std::string& value,
                 const std::string& help);
    void addPath(const std::string& name, const std::string& valueName, std::filesystem::path& value,
                 const std::string& help);
    /// Takes only finite decimal numbers, whatever the locale.
    void addNumber(const std::string& name, const std::string& valueName, std::optional<double>& value,
                   const std::string& help);
    /// An option that may be repeated.
    void addList(const std::string& name, const std::string& valueName, std::vector<std::string>& values,
                 const std::string& help);
    /// Makes an option that has been added compulsory.
    void require(const std::string& name);

private:
    void addValue(const std::string& name, const std::string& valueName, const std::string& help,
                  const std::function<void(const std::string&)>& store);

    CLI::App* m_command;
};

/// One verb of tileweld-cli. The table in Commands.cpp lists them.
class Command {
public:
    virtual ~Command() = default;

    virtual void declare(Arguments& arguments) = 0;
    /// Returns the exit status. Throws Error for bad input.
    virtual int run() = 0;
};

struct CommandEntry {
    std::string name;
    std::string summary;
    std::vector<std::string> examples; ///< What follows the command's name.
    std::unique_ptr<Command> command;
};

std::vector<CommandEntry> allCommands();

} // namespace tileweld::cli
