#pragma once

#include <QString>

// Users' names and paths must not be taken for markup.
namespace tileweld {

/// For a tooltip, which would otherwise guess at rich text.
inline QString plainToolTip(const QString& text)
{
    return "<p style='white-space:pre'>" + text.toHtmlEscaped() + "</p>";
}

/// For a menu, tab or button, where `&` would mark a mnemonic.
inline QString plainLabel(QString text)
{
    return text.replace('&', "&&").replace('\t', ' ').replace('\n', ' ');
}

} // namespace tileweld
