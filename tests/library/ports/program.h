#pragma once

#include <stdio.h>

/// The program's one argument is a path, in UTF-8 on every system. Returns its exit status.
int run(const char* file);
