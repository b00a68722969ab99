#pragma once

#include "tileweld/model/LdtkProject.h"

namespace tileweld {

/// LDtk's names are those of a program's variables. Throws Error.
void checkIdentifier(const std::string& name);
/// As LDtk would respell the name of a level, layer, tileset, class, enum or enum value in that project.
std::string inNameCase(std::string name, const LdtkProject& project);
/// With `_` for spaces, and a number if it is taken. Throws Error.
std::string unusedIdentifier(std::string wanted, const std::vector<std::string>& taken);

} // namespace tileweld
