#include "clidocs/CliDocs.h"

namespace tileweld::cli {
namespace {

std::string firstLine(const std::string& text)
{
    return text.substr(0, text.find('\n'));
}

/// In single quotes, which zsh and fish both let a string leave and enter again.
std::string shellWord(std::string_view text)
{
    std::string word = "'";
    for (const char character : text) {
        word += character == '\'' ? std::string("'\\''") : std::string(1, character);
    }
    return word + '\'';
}

std::string bashCases(const DescribedCommand& command)
{
    std::string values;
    std::vector<std::string> names;
    for (const Argument& option : command.options) {
        names.push_back(joined(option.spellings(), " "));
        if (!option.isFlag() && !option.isPath) {
            values += "        " + option.spellings().back() +
                      ") values=" + shellWord(joined(option.suggestions, " ")) + " ;;\n";
        }
    }
    return "    " + command.entry->name + ")\n        options=" + shellWord(joined(names, " ")) +
           "\n        case $previous in\n" + values + "        esac\n        ;;\n";
}

std::string zshValue(const Argument& argument)
{
    const std::string name = argument.isPositional() ? argument.name : argument.valueName;
    const std::string choices =
        argument.suggestions.empty() ? " " : '(' + joined(argument.suggestions, " ") + ')';
    return ':' + escaped(name, ":") + ':' + (argument.isPath ? "_files" : choices);
}

std::string zshCases(const DescribedCommand& command)
{
    std::vector<std::string> specs;
    for (const Argument& option : command.options) {
        const std::string repeats = option.isRepeatable() ? "*" : '(' + joined(option.spellings(), " ") + ')';
        for (const std::string& name : option.spellings()) {
            const bool takesEquals = !option.isFlag() && name.starts_with("--");
            specs.push_back(
                shellWord(joined(std::vector<std::string>{repeats, name, takesEquals ? "=[" : "[",
                                                          escaped(firstLine(option.help), "[]:\\"), "]",
                                                          option.isFlag() ? "" : zshValue(option)},
                                 "")));
        }
    }
    for (const Argument& positional : command.positionals) {
        specs.push_back(shellWord(zshValue(positional)));
    }
    return command.entry->name + ")\n    _arguments \\\n        " + joined(specs, " \\\n        ") +
           "\n    ;;\n";
}

std::string fishLine(const DescribedCommand& command, const Argument& option)
{
    std::string line =
        "complete -c tileweld-cli -n '__fish_seen_subcommand_from " + command.entry->name + '\'';
    for (const std::string& name : option.spellings()) {
        line += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
    }
    if (!option.isFlag()) {
        line += option.isPath ? " -r" : " -x";
    }
    if (!option.suggestions.empty()) {
        line += " -a " + shellWord(joined(option.suggestions, " "));
    }
    return line + " -d " + shellWord(firstLine(option.help)) + '\n';
}

} // namespace

std::string bashCompletion(const Reference& commands)
{
    std::string names;
    std::string cases;
    for (const DescribedCommand& command : commands) {
        names += command.entry->name + ' ';
        cases += bashCases(command);
    }
    return R"sh(_tileweld_cli() {
    local current=$2 previous=$3 options values=FILES
    # Bash splits --format=lua at the sign.
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    ((COMP_CWORD == 1)) && values=')sh" +
           names + R"sh(--help --version'
    case ${COMP_WORDS[1]} in
)sh" + cases +
           R"sh(    esac
    [[ $values == FILES && $current == -* ]] && values=$options
    if [[ $values == FILES ]]; then
        COMPREPLY=()
        compopt -o default 2>/dev/null
    else
        read -ra COMPREPLY <<<"$(compgen -W "$values" -- "$current" | tr '\n' ' ')"
    fi
}
complete -F _tileweld_cli tileweld-cli
)sh";
}

std::string zshCompletion(const Reference& commands)
{
    std::string summaries;
    std::string cases;
    for (const DescribedCommand& command : commands) {
        summaries += "    " + shellWord(command.entry->name + ':' + command.entry->summary) + '\n';
        cases += zshCases(command);
    }
    return R"sh(#compdef tileweld-cli

local -a verbs=(
)sh" + summaries +
           R"sh(    '--help:List the commands, with examples'
    '--version:Print the version'
)
if ((CURRENT == 2)); then
    _describe command verbs
    return
fi
shift words
((CURRENT--))
case $words[1] in
)sh" + cases +
           "esac\n";
}

std::string fishCompletion(const Reference& commands)
{
    const std::string atStart = "complete -c tileweld-cli -n __fish_use_subcommand -f ";
    std::string script = atStart + "-l help -d 'List the commands, with examples'\n" + atStart +
                         "-l version -d 'Print the version'\n";
    for (const DescribedCommand& command : commands) {
        script +=
            '\n' + atStart + "-a " + command.entry->name + " -d " + shellWord(command.entry->summary) + '\n';
        for (const Argument& option : command.options) {
            script += fishLine(command, option);
        }
    }
    return script;
}

} // namespace tileweld::cli
