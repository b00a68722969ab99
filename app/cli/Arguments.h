#pragma once

#include "tileweld/geometry/Point.h"

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace tileweld::cli {

struct Argument {
    /// Takes one value. Throws Error if it is unfit.
    using Store = std::function<void(const std::string&)>;
    /// Takes two.
    using StorePair = std::function<void(const std::string&, const std::string&)>;

    std::string name; ///< Such as "MAP", "--level" or "-o,--output".
    std::string valueName;
    std::string help;
    std::variant<bool*, std::vector<std::string>*, Store, StorePair> target;
    bool isRequired = false;
    bool isPath = false;
    std::vector<std::string> suggestions;

    bool isPositional() const { return !name.starts_with('-'); }
    bool isFlag() const { return std::holds_alternative<bool*>(target); }
    bool isRepeatable() const { return std::holds_alternative<std::vector<std::string>*>(target); }
    /// The short one first.
    std::vector<std::string> spellings() const;
};

/// Ties a command's arguments to its variables. A name without a leading `-` is a positional argument,
/// which is required. The parser, the help, the man page and shell completion are all made from this list.
class Arguments {
public:
    void addFlag(const std::string& name, bool& value, const std::string& help);
    void addText(const std::string& name, const std::string& valueName, std::string& value,
                 const std::string& help);
    void addPath(const std::string& name, const std::string& valueName, std::filesystem::path& value,
                 const std::string& help);
    /// Takes only finite decimal numbers, whatever the locale.
    void addNumber(const std::string& name, const std::string& valueName, std::optional<double>& value,
                   const std::string& help);
    /// An option that takes X and Y.
    void addPoint(const std::string& name, std::optional<Vec2>& value, const std::string& help);
    /// An option that may be repeated.
    void addList(const std::string& name, const std::string& valueName, std::vector<std::string>& values,
                 const std::string& help);

    /// Makes an option that has been added compulsory.
    void require(const std::string& name) { find(name).isRequired = true; }
    /// Lets a positional argument be left out.
    void makeOptional(const std::string& name) { find(name).isRequired = false; }
    /// Gives shells the values to offer for an option that has been added.
    template <typename Values, typename ToName = std::identity>
    void suggest(const std::string& name, const Values& values, const ToName& toName = {})
    {
        for (const auto& value : values) {
            find(name).suggestions.emplace_back(std::invoke(toName, value));
        }
    }

    const std::vector<Argument>& all() const { return m_arguments; }

private:
    void addValue(const std::string& name, const std::string& valueName, const std::string& help,
                  Argument::Store store);
    Argument& find(const std::string& spelling);

    std::vector<Argument> m_arguments;
};

} // namespace tileweld::cli
