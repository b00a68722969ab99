#include "cli/Arguments.h"

#include "tileweld/base/Error.h"
#include "tileweld/base/Text.h"

namespace tileweld::cli {

namespace {

double numberFrom(const std::string& text)
{
    const std::optional<double> value = parseNumber(text);
    if (!value) {
        throw Error({.cause = inQuotes(text) + " is not a number"});
    }
    return *value;
}

} // namespace

std::vector<std::string> Argument::spellings() const
{
    const std::size_t comma = name.find(',');
    if (comma == std::string::npos) {
        return {name};
    }
    return {name.substr(0, comma), name.substr(comma + 1)};
}

void Arguments::addFlag(const std::string& name, bool& value, const std::string& help)
{
    m_arguments.push_back({name, "", help, &value});
}

void Arguments::addText(const std::string& name, const std::string& valueName, std::string& value,
                        const std::string& help)
{
    addValue(name, valueName, help, [&value](const std::string& text) { value = text; });
}

void Arguments::addPath(const std::string& name, const std::string& valueName, std::filesystem::path& value,
                        const std::string& help)
{
    addValue(name, valueName, help, [&value](const std::string& text) {
        if (text.empty()) {
            throw Error({.cause = "the file's name is empty"});
        }
        value = pathFromUtf8(text);
    });
    m_arguments.back().isPath = true;
}

void Arguments::addNumber(const std::string& name, const std::string& valueName, std::optional<double>& value,
                          const std::string& help)
{
    addValue(name, valueName, help, [&value](const std::string& text) { value = numberFrom(text); });
}

void Arguments::addPoint(const std::string& name, std::optional<Vec2>& value, const std::string& help)
{
    m_arguments.push_back({name, "X Y", help, [&value](const std::string& x, const std::string& y) {
                               value = Vec2{numberFrom(x), numberFrom(y)};
                           }});
}

void Arguments::addList(const std::string& name, const std::string& valueName,
                        std::vector<std::string>& values, const std::string& help)
{
    m_arguments.push_back({name, valueName, help, &values});
}

void Arguments::addValue(const std::string& name, const std::string& valueName, const std::string& help,
                         Argument::Store store)
{
    m_arguments.push_back({name, valueName, help, std::move(store)});
    m_arguments.back().isRequired = m_arguments.back().isPositional();
}

Argument& Arguments::find(const std::string& spelling)
{
    for (Argument& argument : m_arguments) {
        if (argument.spellings().back() == spelling) {
            return argument;
        }
    }
    throw std::logic_error(spelling + " has not been added");
}

} // namespace tileweld::cli
