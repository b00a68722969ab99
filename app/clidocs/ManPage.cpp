#include "clidocs/CliDocs.h"

namespace tileweld::cli {
namespace {

/// Text in which roff finds no request and no hyphen, and `code` is bold.
std::string roff(std::string_view text)
{
    std::string result;
    bool isCode = false;
    for (const char character : escaped(text, "-\\")) {
        if (character == '`') {
            isCode = !isCode;
            result += isCode ? "\\fB" : "\\fR";
            continue;
        }
        if ((character == '.' || character == '\'') && (result.empty() || result.back() == '\n')) {
            result += "\\&";
        }
        result += character;
    }
    return result;
}

std::string heading(const Argument& argument)
{
    if (argument.isPositional()) {
        return "\\fI" + roff(argument.name) + "\\fR";
    }
    return "\\fB" + roff(joined(argument.spellings(), ", ")) + "\\fR" +
           (argument.isFlag() ? "" : " \\fI" + roff(argument.valueName) + "\\fR");
}

std::string synopsis(const DescribedCommand& command)
{
    std::vector<std::string> parts{"\\fBtileweld\\-cli " + roff(command.entry->name) + "\\fR"};
    for (const auto* arguments : {&command.positionals, &command.options}) {
        for (const Argument& argument : *arguments) {
            if (argument.isRequired) {
                parts.push_back(
                    heading({argument.spellings().front(), argument.valueName, "", argument.target}));
            } else if (argument.isPositional()) {
                parts.push_back('[' + heading(argument) + ']');
            }
        }
    }
    return joined(parts, " ") + " [\\fIOPTIONS\\fR]\n.br\n";
}

std::string section(const DescribedCommand& command)
{
    std::string text = ".SS " + roff(command.entry->name) + '\n' + roff(command.entry->summary) + ".\n";
    for (const auto* arguments : {&command.positionals, &command.options}) {
        for (const Argument& argument : *arguments) {
            text += ".TP\n" + heading(argument) + '\n' + roff(argument.help) + ".\n";
            text += argument.isRepeatable() ? "It may be repeated.\n" : "";
        }
    }
    return text;
}

} // namespace

std::string manPage(const Reference& commands)
{
    std::string synopses;
    std::string sections;
    std::string examples;
    for (const DescribedCommand& command : commands) {
        synopses += synopsis(command);
        sections += section(command);
        for (const std::string& example : command.entry->examples) {
            examples += roff("tileweld-cli " + command.entry->name + ' ' + example) + '\n';
        }
    }
    return R"(.TH TILEWELD\-CLI 1 "" "Tileweld )" TILEWELD_VERSION R"("
.SH NAME
tileweld\-cli \- weld, test and export the collision of tile maps
.SH SYNOPSIS
)" + synopses +
           R"(\fBtileweld\-cli \-\-help\fR | \fB\-\-version\fR
.SH DESCRIPTION
)" + roff(programSummary) +
           R"(
It needs no display.
Coordinates are map pixels, with y pointing down.
Warnings and errors go to standard error.
.SH COMMANDS
)" + sections +
           R"(.SH ENVIRONMENT
.TP
.B TILEWELD_THREADS
How many threads merging uses.
The default is all cores.
.SH EXIT STATUS
)" + roff(exitStatusHelp) +
           R"(
.SH EXAMPLES
.nf
)" + examples +
           R"(.fi
.SH SEE ALSO
.BR tileweld (1),
whose Help menu has the whole manual.
)";
}

} // namespace tileweld::cli
