#include "editor/shell/Features.h"

// Declares and calls a feature's `void installName(Editor&)`, so that a feature needs no header.
#define INSTALL(Name)                                                                                        \
    void install##Name(Editor&);                                                                             \
    install##Name(editor)

namespace tileweld {

// Within a menu's section, and among docks that share a place, things appear in this order.
void installFeatures(Editor& editor)
{
    // Files and history
    INSTALL(NewMap);
    INSTALL(FileActions);
    INSTALL(RecentFiles);
    INSTALL(Samples);
    INSTALL(Tabs);
    INSTALL(OutsideChanges);
    INSTALL(FileNotices);
    INSTALL(Autosave);
    INSTALL(MapResizing);

    // Painting, objects and layers
    INSTALL(TileTools);
    INSTALL(StoredStamps);
    INSTALL(Clipboard);
    INSTALL(SelectionActions);
    INSTALL(ObjectActions);
    INSTALL(ObjectTools);
    INSTALL(LayerActions);
    INSTALL(LayersPanel);
    INSTALL(ObjectList);
    INSTALL(PropertiesPanel);

    // Tilesets, terrain and collision shapes
    INSTALL(TileShapes);
    INSTALL(Tilesets);
    INSTALL(Terrain);
    INSTALL(CollisionSetup);
    INSTALL(Problems);

    // Trying the collision out
    INSTALL(MethodsPanel);
    INSTALL(DotOverlay);
    INSTALL(PlayTest);

    // Inspecting the collision
    INSTALL(Probes);
    INSTALL(Inspector);

    // Export
    INSTALL(Export);

    // The view and the window
    INSTALL(ViewActions);
    INSTALL(Hover);
    INSTALL(Animation);
    INSTALL(History);
    INSTALL(StatusBar);
    INSTALL(Minimap);
    INSTALL(ActionSearch);
    INSTALL(KeyBindings);
    INSTALL(Theme);
    INSTALL(Help);
    INSTALL(About);
    INSTALL(Welcome);
}

} // namespace tileweld
