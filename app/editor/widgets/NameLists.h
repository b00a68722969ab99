#pragma once

#include <QStringList>

#include <string>
#include <vector>

namespace tileweld {

inline QStringList toQtNames(const std::vector<std::string>& names)
{
    QStringList list;
    for (const std::string& name : names) {
        list.append(QString::fromStdString(name));
    }
    return list;
}

inline std::vector<std::string> fromQtNames(const QStringList& list)
{
    std::vector<std::string> names;
    names.reserve(static_cast<std::size_t>(list.size()));
    for (const QString& name : list) {
        names.push_back(name.toStdString());
    }
    return names;
}

} // namespace tileweld
