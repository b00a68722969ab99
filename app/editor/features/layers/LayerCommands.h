#pragma once

#include "tileweld/edit/layers/LayerTree.h"

#include <QCoreApplication>

namespace tileweld {

class Document;

/// What the user can do to a layer or several, each as one undo step. Menus, keys and the layer list all come
/// here.
class LayerCommands {
    Q_DECLARE_TR_FUNCTIONS(LayerCommands)

public:
    /// `id` may be 0 for add(), in a map without layers.
    LayerCommands(Document& document, int id) : m_document(document), m_id(id), m_ids{id} {}
    /// For the current layer. Those selected with it are duplicated, removed, moved, grouped, switched and
    /// faded too.
    explicit LayerCommands(Document& document);

    /// Above the layer, named `baseName` and a number. It becomes the current one.
    void add(Layer layer, const QString& baseName) const;
    /// A new layer with the selected tiles.
    void addFromSelection(bool cuts) const;
    void duplicate() const;
    void remove() const;
    void rename(const QString& name) const;
    bool canMoveTo(LayerPlace place) const;
    void moveTo(LayerPlace place) const;
    /// One place up or down the list.
    bool canStep(bool upwards) const;
    void step(bool upwards) const;
    void group() const;
    /// Dissolves a group, or lifts any other layer out of its group.
    void ungroup() const;
    void mergeDown() const;

    void toggleVisible() const;
    void toggleLocked() const;
    /// Hides or locks all the other layers or, if they all are, shows or unlocks them.
    void toggleOthersVisible() const;
    void toggleOthersLocked() const;
    void cycleCollision() const;
    void setOpacity(double opacity) const;

    /// And the only one selected.
    void makeCurrent() const;
    /// Makes the next one up or down the list current, round its ends.
    void selectNeighbour(bool upwards) const;

private:
    const Layer& layer() const;
    std::string unusedName(const QString& baseName) const;
    /// `change` returns the id of the layer that becomes current.
    void editAndSelect(const QString& text, const std::function<int(Map&)>& change) const;
    void toggle(bool Layer::* flag, const QString& text) const;
    void toggleOthers(bool Layer::* flag, bool usual, const QString& text) const;

    Document& m_document;
    int m_id;
    std::vector<int> m_ids; ///< Bottom first. A group stands for its members.
};

} // namespace tileweld
