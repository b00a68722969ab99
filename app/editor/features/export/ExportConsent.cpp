#include "editor/features/export/ExportConsent.h"

#include "editor/widgets/Dialogs.h"
#include "render/QtTypes.h"
#include "tileweld/base/Text.h"
#include "tileweld/export/Bake.h"

#include <QCryptographicHash>
#include <QPushButton>
#include <QSettings>

namespace tileweld {
namespace {

QString agreementKey(const ExportRoute& route)
{
    const std::string pair = toUtf8(route.map) + '\0' + toUtf8(withLinksFollowed(route.file));
    return "export/agreed/" +
           QCryptographicHash::hash(QByteArray::fromStdString(pair), QCryptographicHash::Sha256).toHex();
}

} // namespace

void ExportConsent::agreeTo(const ExportRoute& route)
{
    if (route.map.empty()) {
        m_agreedBeforeFirstSave.insert(route.file);
    } else {
        QSettings().setValue(agreementKey(route), true);
    }
}

void ExportConsent::adopt(const ExportRoute& route)
{
    if (!route.map.empty() && m_agreedBeforeFirstSave.erase(route.file) > 0) {
        agreeTo(route);
    }
}

bool ExportConsent::isAgreed(const ExportRoute& route) const
{
    return route.map.empty() ? m_agreedBeforeFirstSave.contains(route.file)
                             : QSettings().contains(agreementKey(route));
}

bool ExportConsent::obtain(QWidget& parent, const QString& subject, const std::vector<ExportRoute>& routes)
{
    QStringList replaced;
    QStringList created;
    for (const ExportRoute& route : routes) {
        if (std::error_code absent; !isAgreed(route)) {
            const QString name = toQt(inQuotes(toUtf8(withLinksFollowed(route.file))));
            if (std::filesystem::exists(route.file, absent)) {
                replaced << tr("Replace %1").arg(name);
            } else {
                created << tr("Create %1").arg(name);
            }
        }
    }
    const QStringList files = replaced + created;
    if (files.isEmpty()) {
        return true;
    }
    constexpr qsizetype mostShown = 12;
    QMessageBox question(&parent);
    question.setObjectName("exportQuestion");
    setMessage(
        question, QMessageBox::Question,
        tr("Let %1 export to these files, now and from now on?").arg(subject),
        files.mid(0, mostShown).join('\n') +
            (files.size() > mostShown ? '\n' + tr("The details list all %1.").arg(files.size()) : QString()));
    if (files.size() > mostShown) {
        question.setDetailedText(files.join('\n'));
    }
    question.addButton(QMessageBox::Cancel);
    const QPushButton* agree = question.addButton(tr("&Export"), QMessageBox::AcceptRole);
    question.setDefaultButton(QMessageBox::Cancel);
    question.exec();
    if (question.clickedButton() != agree) {
        return false;
    }
    std::ranges::for_each(routes, [this](const ExportRoute& route) { agreeTo(route); });
    return true;
}

} // namespace tileweld
