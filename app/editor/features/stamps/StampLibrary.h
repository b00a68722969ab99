#pragma once

#include "editor/session/LatestWork.h"
#include "tileweld/edit/cells/Stamp.h"

#include <QImage>
#include <QObject>

#include <functional>

namespace tileweld {

class Workbench;

/// The user's saved stamps: a map file each, in the user's data folder. They are read anew for each use, so
/// that a stamp never brings an outdated tileset into a map. What fails is shown as an error.
class StampLibrary : public QObject {
    Q_OBJECT

public:
    /// Stamps have the keys 1 to this.
    static constexpr int lastKey = 9;

    struct Variation {
        QImage picture;
        QSize size; ///< In cells.
        int layerCount = 1;
        double probability = 1;
    };
    struct Entry {
        QString id; ///< Its file's name.
        QString name;
        QString problem; ///< Why it cannot be used, or empty.
        std::vector<Variation> variations;
    };

    explicit StampLibrary(Workbench& workbench);

    /// By name. They are read in the background, after reload() and after each change.
    const std::vector<Entry>& entries() const { return m_entries; }
    void reload();

    /// Saves the present stamp, unless just that is saved already. Returns its id, or nothing if that failed.
    QString add();
    /// Adds the present stamp to a saved one.
    void addVariation(const QString& id);
    void rename(const QString& id, const QString& name);
    void setProbability(const QString& id, std::size_t variation, double probability);
    void remove(const QString& id);
    void removeVariation(const QString& id, std::size_t variation);
    /// Makes it the present stamp, with all its variations or as that one alone.
    void use(const QString& id, std::optional<std::size_t> variation = {});

    /// Empty if no stamp has that key.
    static QString idOfKey(int key);
    /// 0 if it has none.
    static int keyOf(const QString& id);
    /// Takes the key from any other stamp. 0 leaves this one without.
    void setKey(const QString& id, int key);

signals:
    void changed();

private:
    /// Runs `work` off the GUI thread. False if it was cancelled or failed.
    bool attempt(const QString& failure, const std::function<void()>& work);
    void change(const QString& id, const std::function<void(Map&)>& edit);

    Workbench& m_workbench;
    std::vector<Entry> m_entries;
    LatestWork<std::vector<Entry>> m_reading;
};

} // namespace tileweld
