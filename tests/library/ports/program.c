#include "tests/library/ports/program.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>

int wmain(int argc, wchar_t** argv)
{
    char file[4096];
    _setmode(_fileno(stdout), _O_BINARY);
    return argc == 2 && WideCharToMultiByte(CP_UTF8, 0, argv[1], -1, file, sizeof file, NULL, NULL)
               ? run(file)
               : 2;
}
#else
int main(int argc, char** argv)
{
    return argc == 2 ? run(argv[1]) : 2;
}
#endif
