#pragma once

#include "tileweld/model/Map.h"

#include <QCoreApplication>
#include <QListWidget>

namespace tileweld {

class Editor;

/// What can be put on the current layer of an LDtk level: its values, or the entities that it takes.
class LayerPalette : public QListWidget {
    Q_DECLARE_TR_FUNCTIONS(LayerPalette)

public:
    explicit LayerPalette(Editor& editor);

    /// Null unless an entity is chosen.
    const PropertyType* chosenEntity() const;
    bool showsEntities() const { return m_showsEntities; }
    /// Brings the list in line with the current layer. False if that has nothing for it.
    bool follow();
    /// Makes the chosen value the stamp.
    void takeChosen();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Entry {
        int key; ///< A value's number, or a class's uid.
        QString text;
        QString color;

        bool operator==(const Entry&) const = default;
    };

    /// The IntGrid layer whose values are listed: the current one, or the one that it reads. May be null.
    const Layer* valueLayer() const;
    QIcon iconOf(const Entry& entry) const;

    Editor& m_editor;
    std::vector<Entry> m_entries;
    bool m_showsEntities = false;
};

} // namespace tileweld
