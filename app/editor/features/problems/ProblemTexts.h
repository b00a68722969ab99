#pragma once

#include "tileweld/analysis/problems/Problems.h"

#include <QCoreApplication>

namespace tileweld {

struct ProblemTexts {
    Q_DECLARE_TR_FUNCTIONS(ProblemTexts)

public:
    static ProblemTexts of(ProblemKind kind);
    /// "2 problems, 1 note", or empty.
    static QString tally(std::span<const Problem> problems);

    QString title;
    QString advice; ///< Why it matters, and what to do by hand.
};

} // namespace tileweld
