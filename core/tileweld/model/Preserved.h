#pragma once

#include <memory>

namespace tileweld {

struct FileForm;

/// What a file said about a thing beyond what the model holds: unknown parts, order and spelling. Only
/// the readers and writers look inside. It travels with copies and takes no part in comparisons.
struct Preserved {
    std::shared_ptr<const FileForm> form;

    bool operator==(const Preserved& /*other*/) const { return true; }
};

} // namespace tileweld
